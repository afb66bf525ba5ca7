"""What the camera's tab shows: the pictures with their heaps, and the frames of a live camera."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from ...formats.notation import format_cards
from ...jazz.cards import CARDS_IN_TRICK, Card
from ...jazz.errors import JazzError, RuleError
from ...jazz.seats import SEATS, Seat, left_of
from ...piles.counting import as_piles, certain_places, points_by_trump
from ...piles.heaps import Heap
from ...piles.layouts import Layout
from ...piles.sightings import Picture
from ...piles.view import TableView
from ...wording.camera import wanted
from .photo_form import PhotoForm


class ShownHeap(NamedTuple):
    number: int
    heap: Heap
    owner: Seat | None
    """A place in the hand."""
    tricks: int
    """0 unless the heap is a whole pile."""

    @property
    def outline(self) -> str:
        """An SVG path round each of its cards."""
        cards = (each.area.outline for each in self.heap.cards)
        return "".join(
            f"M{' '.join(f'{at.real:.0f},{at.imag:.0f}' for at in card)}Z" for card in cards
        )


class ShownPicture(NamedTuple):
    number: int
    """Among those that the form was sent."""
    picture: Picture
    heaps: list[ShownHeap]


class Photo:
    def __init__(self, form: PhotoForm) -> None:
        self._form = form
        self.view: TableView | None = None
        self.layout: Layout | None = None
        # As much as can be worked out. The preview reports the refusal.
        with suppress(JazzError):
            self.view = form.view
            self.layout = form.possible[0]

    @property
    def pictures(self) -> Iterator[ShownPicture]:
        """Those in use or, if there are none, the one that was refused."""
        sent = self._form.pictures.value
        for picture in self._form.used_pictures or sent[-1:]:
            heaps = [each for each in self._heaps() if each.heap.picture is picture]
            yield ShownPicture(sent.index(picture), picture, heaps)

    def _heaps(self) -> Iterator[ShownHeap]:
        if not self.view:
            return
        for at, heap in enumerate(self.view.heaps):
            owner = self._form.owner_of.get(heap)
            if not self.view.as_piles:
                size = 0
            elif self.layout and owner is not None:
                size = self.layout.sizes[owner]
            else:
                size = self.view.as_piles.sizes[at]
            yield ShownHeap(at, heap, owner, size // CARDS_IN_TRICK)

    @property
    def cards_seen(self) -> int:
        return len((self.layout.naming if self.layout else self._form.view.namings[0]).cards)

    @property
    def with_tricks(self) -> list[Seat]:
        return [place for place in SEATS if self._form.possible[0].sizes[place]]

    def may_have(self, card: Card) -> list[Seat]:
        return sorted({pile for layout in self._form.possible for pile in layout.piles_of(card)})

    def giving(self, number: int, place: Seat | None = None) -> str:
        """The fields that give a heap to `place`, or else to the next player.

        Where each heap is a pile, two players swap piles.
        """
        form, heap = self._form, self._form.view.heaps[number]
        now: dict[Heap, Seat | None] = dict(form.owner_of)
        was = now.get(heap)
        if place is None:
            place = min(set(SEATS) - set(now.values()), default=0) if was is None else left_of(was)
        if form.view.as_piles:
            now = {each: was if owner == place else owner for each, owner in now.items()}
        said = (
            {
                each.cards[0].card: form.seats[owner]
                for each, owner in (now | {heap: place}).items()
                if owner is not None and each.picture is picture
            }
            for picture in form.pictures.value
        )
        return urlencode({"owners": "*".join(map(_as_text, said)), "told": ""})

    def telling(self, card: Card, place: Seat) -> str:
        return urlencode(
            {"told": _as_text(self._form.told.value | {card: self._form.seats[place]})}
        )

    @property
    def mending(self) -> str:
        """The card grid's fields, with all that is certain. Empty until the piles have owners."""
        if not self.layout:
            return ""
        form, certain = self._form, certain_places(self._form.possible)
        piles = dict(zip(form.seats, as_piles(certain), strict=True))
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
        if len(form.used_pictures) == 1:
            # Of a player's heaps, the largest comes last, and holds.
            owned = reversed(list(self._heaps()))
            lay |= {form.origins[e.owner]: e.heap.place for e in owned if e.owner is not None}
        return " ".join(
            f"{origin}:{at.real * 100:.0f},{at.imag * 100:.0f}" for origin, at in lay.items()
        )


class LiveFrame:
    """One frame of the live camera. It is certain only if it shows every pile."""

    def __init__(self, form: PhotoForm) -> None:
        self.photo, self.result = Photo(form), ""
        self.hiding: int | None = None
        """The heap that hides a card."""
        try:
            self.result = self._certain_result(form)
            self.wanted = wanted(None, form.names)
        except RuleError as error:
            self.wanted = wanted(error, form.names)

    def _certain_result(self, form: PhotoForm) -> str:
        view = form.view
        if not (best := view.as_piles):
            raise RuleError("piles_too_close")
        if best.out_of_view:
            raise RuleError("next_picture_needed")
        form.refuse_earlier_hand(best)
        if not (points := points_by_trump(view.possible(SEATS, {}), form.rules)):
            if not best.hidden:
                raise RuleError("many_in_doubt")
            self.hiding = max(best.in_view, key=best.room.__getitem__)
            hiding = view.heaps[self.hiding]
            owner = {"seat": form.owner_of[hiding]} if hiding in form.owner_of else {}
            raise RuleError("card_hidden", **owner)
        owners = [form.owner_of.get(heap) for heap in view.heaps] + [None] * len(SEATS)
        piles = zip(owners, best.sizes, *points, strict=False)
        return " ".join(sorted(map(str, piles)))


def _as_text(seats: Mapping[Card, Seat]) -> str:
    return " ".join(f"{card}:{seat}" for card, seat in seats.items())
