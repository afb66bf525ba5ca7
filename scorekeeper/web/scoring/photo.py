"""The camera's tab: its form, and what it shows. It is sent the indices seen, never a picture."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from ...formats.notation import format_cards, parse_cards
from ...formats.sightings import parse_pictures
from ...jazz.cards import CARDS_IN_TRICK, Card
from ...jazz.entries import Captured, Entry, Plays, Totals
from ...jazz.errors import JazzError, MalformedError, RuleError
from ...jazz.seats import SEATS, Seat, Trio, first_to_lead, left_of, trio
from ...piles.counting import certain_places, counted, piles_by_player
from ...piles.layouts import Layout, Pile
from ...piles.order import may_hide_a_pile, only_play, piles_in_order
from ...piles.owners import owners
from ...piles.sightings import Picture, Sighting, in_use
from ...piles.view import TableView
from ..forms import ParsedField, optional, parse_seat
from .entry_forms import CountedForm

_PLACE = re.compile(r"(\d):(-?\d{1,3}),(-?\d{1,3})")

# Each tap asks for a verdict on the same pictures.
_pictures = lru_cache(maxsize=16)(parse_pictures)
_view = lru_cache(maxsize=16)(TableView)


def _seats_by_card(text: str) -> dict[Card, Seat]:
    """As in `10H:0 QS:2`."""
    pairs = [word.partition(":") for word in text.split()]
    cards = parse_cards([card for card, _, _ in pairs])
    return {card: parse_seat(number) for card, (_, _, number) in zip(cards, pairs, strict=True)}


def _places(text: str) -> dict[int, complex]:
    """As in `0:25,70`, in hundredths of the picture. Of two for one player, the later holds."""
    found = [_PLACE.fullmatch(word) for word in text.split()]
    if not all(found):
        raise MalformedError("bad_form")
    return {int(each[1]): complex(int(each[2]), int(each[3])) / 100 for each in found if each}


class PhotoForm(CountedForm):
    tab = "photo"

    pictures = ParsedField(_pictures)
    owners = ParsedField(_seats_by_card)
    """A card from each pile that the player has named an owner for."""
    told = ParsedField(_seats_by_card)
    """The answers to who has a card."""
    places = ParsedField(_places)
    """Where each player's pile last lay, by the seat that they began the match in."""
    last_trick = ParsedField(optional(parse_seat))

    @cached_property
    def used_pictures(self) -> tuple[Picture, ...]:
        return tuple(in_use(self.pictures.value))

    @property
    def last_refusal(self) -> RuleError | None:
        return self.pictures.value[-1].refusal if self.pictures.value else None

    @property
    def view(self) -> TableView:
        if not self.used_pictures:
            raise self.last_refusal or RuleError("picture_needed")
        return _view(self.used_pictures)

    @cached_property
    def origins(self) -> Trio[Seat]:
        return trio(self.seating_in(self.match)[each] for each in self.seats)

    @cached_property
    def owner_of(self) -> dict[Pile, Seat]:
        """By place in the hand, as far as it is known."""
        lay = self.places.value
        places = {place: lay[origin] for place, origin in enumerate(self.origins) if origin in lay}
        return owners(self.view, self._by_place(self.owners.value), places)

    @cached_property
    def pile_of(self) -> Trio[Pile]:
        view, named = self.view, {place: pile for pile, place in self.owner_of.items()}
        for pile in view.best.in_view:
            if pile not in self.owner_of:
                raise RuleError("pile_owner_needed", pile=pile)
        if view.wants_another_picture:
            raise RuleError("next_picture_needed")
        empty = (pile for pile in SEATS if pile not in self.owner_of)
        return trio(named[place] if place in named else next(empty) for place in SEATS)

    @cached_property
    def possible(self) -> list[Layout]:
        told = self._by_place(self.told.value)
        return self.view.possible({card: self.pile_of[place] for card, place in told.items()})

    def asked_about_tricks(self) -> list[Seat]:
        """The pictures give the tricks."""
        return []

    def bare_entry(self) -> Entry:
        pile_of = self.pile_of
        if (trump := self.chosen_trump) is None:
            raise RuleError("trump_needed")
        for place in SEATS if may_hide_a_pile(self.possible[0]) else ():
            is_empty = not self.possible[0].sizes[pile_of[place]]
            if is_empty and self.tricks.at(self.seats[place]) != 0:
                raise RuleError("confirm_no_trick", seat=place)
        last = self.place_of(self.last_trick.value) if self.rules.last_trick else None
        return self._with_play(counted(self.possible, pile_of, trump, self.rules, last))

    def _with_play(self, entry: Captured | Totals) -> Entry:
        """The order of the piles may add the play to a count, but never changes it."""
        if not isinstance(entry, Captured) or not entry.is_whole_pack:
            return entry
        piles, dealer = piles_in_order(self.possible[0], self.pile_of), self.dealer.value
        table = piles and only_play(piles, first_to_lead(self.seats, dealer), entry.trump)
        if table and (not self.rules.last_trick or entry.last_trick == table.leader):
            return Plays(table.plays, dealer=dealer, from_piles=True)
        return entry

    def _by_place(self, seats: dict[Card, Seat]) -> dict[Card, Seat]:
        return {card: self.seats.index(each) for card, each in seats.items() if each in self.seats}


class ShownPile(NamedTuple):
    number: Pile
    owner: Seat | None
    """A place in the hand."""
    tricks: int
    place: complex
    sightings: list[Sighting]


class ShownPicture(NamedTuple):
    number: int
    """Among those that the form was sent."""
    picture: Picture
    piles: list[ShownPile]


class Photo:
    def __init__(self, form: PhotoForm) -> None:
        self._form, self.layout = form, None
        self.view: TableView | None = None
        # As much as can be worked out. The preview reports the refusal.
        with suppress(JazzError):
            self.view = form.view
            self.layout = form.view.best
            self.layout = form.possible[0]

    @property
    def pictures(self) -> Iterator[ShownPicture]:
        """Those in use or, if there are none, the one that was refused."""
        sent = self._form.pictures.value
        for picture in self._form.used_pictures or sent[-1:]:
            yield ShownPicture(sent.index(picture), picture, list(self._piles_in(picture)))

    def _piles_in(self, picture: Picture) -> Iterator[ShownPile]:
        if not (self.view and self.layout):
            return
        for pile in self.view.best.in_view:
            if self.view.picture_of(pile) is picture:
                owner, tricks = self._form.owner_of.get(pile), self.tricks_in(pile)
                place, sightings = self.view.place_of(pile), self.view.sightings_in(pile)
                yield ShownPile(pile, owner, tricks, place, sightings)

    def tricks_in(self, pile: Pile) -> int:
        return self.layout.sizes[pile] // CARDS_IN_TRICK if self.layout else 0

    @property
    def with_tricks(self) -> list[Seat]:
        return [place for place in SEATS if self.tricks_in(self._form.pile_of[place])]

    def may_have(self, card: Card) -> list[Seat]:
        piles = {pile for layout in self._form.possible for pile in layout.piles_of(card)}
        return [place for place in SEATS if self._form.pile_of[place] in piles]

    def giving(self, pile: Pile, place: Seat | None = None) -> str:
        """The pile goes to `place`, or to the next player. Whoever had theirs takes the other."""
        owner_of, view = self._form.owner_of, self._form.view
        was = owner_of.get(pile)
        if place is None:
            place = min(set(SEATS) - set(owner_of.values())) if was is None else left_of(was)
        now = {each: was if owner == place else owner for each, owner in owner_of.items()}
        said = {
            view.surest_card(each): self._form.seats[owner]
            for each, owner in (now | {pile: place}).items()
            if owner is not None and each in view.best.in_view
        }
        return urlencode({"owners": _as_text(said), "told": ""})

    def telling(self, card: Card, place: Seat) -> str:
        return urlencode(
            {"told": _as_text(self._form.told.value | {card: self._form.seats[place]})}
        )

    @property
    def mending(self) -> str:
        """The card grid's fields, with all that is certain. Empty until the piles have owners."""
        form = self._form
        try:
            certain, pile_of = certain_places(form.possible), form.pile_of
        except JazzError:
            return ""
        piles = dict(zip(form.seats, piles_by_player(certain, pile_of), strict=True))
        rest = max(piles, key=lambda seat: len(piles[seat]))
        tapped = {
            f"pile_{seat}": "" if seat == rest else format_cards(piles.get(seat, ()))
            for seat in form.match.seats
        }
        offered = format_cards(certain)
        return urlencode({**tapped, "rest": rest, "whole_pack": "on", "offered": offered})

    @property
    def places(self) -> str:
        """For the next hand's form, which proposes owners by them."""
        form, lay = self._form, dict(self._form.places.value)
        for shown in self.pictures if len(form.used_pictures) == 1 else ():
            lay |= {form.origins[p.owner]: p.place for p in shown.piles if p.owner is not None}
        return " ".join(
            f"{origin}:{at.real * 100:.0f},{at.imag * 100:.0f}" for origin, at in lay.items()
        )


def _as_text(seats: Mapping[Card, Seat]) -> str:
    return " ".join(f"{card}:{seat}" for card, seat in seats.items())
