"""What the photograph tab draws on its pictures, and what each of its buttons sets."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from ..formats.notation import format_cards
from ..jazz.cards import CARDS_IN_TRICK, Card
from ..jazz.errors import JazzError
from ..jazz.seats import SEATS, Seat, left_of
from ..piles.counting import certain_places, piles_by_player
from ..piles.layouts import Pile
from ..piles.sightings import Picture, Sighting
from ..piles.view import TableView
from .forms.photo import PhotoForm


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
