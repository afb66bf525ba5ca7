"""The tab that takes photographs of the piles. It is sent the indices seen, never a picture."""

import re
from functools import cached_property, lru_cache

from ...formats.notation import parse_cards
from ...formats.sightings import parse_pictures
from ...jazz.cards import Card
from ...jazz.entries import Captured, Entry, Plays, Totals
from ...jazz.errors import MalformedError, RuleError
from ...jazz.seats import SEATS, Seat, Trio, first_to_lead, trio
from ...piles.counting import counted
from ...piles.layouts import Layout, Pile
from ...piles.order import may_hide_a_pile, only_play, piles_in_order
from ...piles.owners import owners
from ...piles.sightings import Picture, in_use
from ...piles.view import TableView
from .entry import CountedForm
from .fields import Parsed, optional, seat

_PLACE = re.compile(r"(\d):(-?\d{1,3}),(-?\d{1,3})")

# Each tap asks for a verdict on the same pictures.
_pictures = lru_cache(maxsize=16)(parse_pictures)
_view = lru_cache(maxsize=16)(TableView)


def _seats_by_card(text: str) -> dict[Card, Seat]:
    """As in `10H:0 QS:2`."""
    pairs = [word.partition(":") for word in text.split()]
    cards = parse_cards([card for card, _, _ in pairs])
    return {card: seat(number) for card, (_, _, number) in zip(cards, pairs, strict=True)}


def _places(text: str) -> dict[int, complex]:
    """As in `0:25,70`, in hundredths of the picture. Of two for one player, the later holds."""
    found = [_PLACE.fullmatch(word) for word in text.split()]
    if not all(found):
        raise MalformedError("bad_form")
    return {int(each[1]): complex(int(each[2]), int(each[3])) / 100 for each in found if each}


class PhotoForm(CountedForm):
    tab = "photo"

    pictures = Parsed(_pictures)
    owners = Parsed(_seats_by_card)
    """A card from each pile that the player has named an owner for."""
    told = Parsed(_seats_by_card)
    """The answers to who has a card."""
    places = Parsed(_places)
    """Where each player's pile last lay, by the seat that they began the match in."""
    last_trick = Parsed(optional(seat))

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

    def count(self) -> Entry:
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
