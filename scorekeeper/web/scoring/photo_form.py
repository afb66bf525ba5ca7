"""The form of the camera's tab. It is sent the indices seen, never a picture."""

import re
from functools import cached_property, lru_cache, partial

from ...formats.notation import parse_cards
from ...formats.sightings import parse_pictures
from ...jazz.cards import Card
from ...jazz.entries import Captured, Entry, Plays, Totals
from ...jazz.errors import MalformedError, RuleError
from ...jazz.seats import SEATS, Seat, Trio, first_to_lead, trio
from ...piles.counting import counted, is_same_as
from ...piles.heaps import Heap
from ...piles.layouts import Layout, Pile
from ...piles.order import may_hide_a_pile, only_play, piles_in_order
from ...piles.owners import owners
from ...piles.sightings import Picture, in_use
from ...piles.view import TableView
from ..forms import ParsedField, optional, parse_seat
from .entry_forms import CountedForm

_PLACE = re.compile(r"(\d{1,6}):(-?\d{1,3}),(-?\d{1,3})")

# Each tap asks for a verdict on the same pictures.
_pictures = lru_cache(maxsize=16)(parse_pictures)
_view = lru_cache(maxsize=16)(TableView)


def _seats_by_card(text: str) -> dict[Card, Seat]:
    """As in `10H:0 QS:2`."""
    pairs = [word.partition(":") for word in text.split()]
    cards = parse_cards([card for card, _, _ in pairs])
    return {card: parse_seat(number) for card, (_, _, number) in zip(cards, pairs, strict=True)}


def _owners_by_picture(text: str) -> list[dict[Card, Seat]]:
    return list(map(_seats_by_card, text.split("*")))


def _places(text: str) -> dict[int, complex]:
    """As in `0:25,70`, in hundredths of the picture. Of two for one player, the later holds."""
    found = [_PLACE.fullmatch(word) for word in text.split()]
    if not all(found):
        raise MalformedError("bad_form")
    return {int(each[1]): complex(int(each[2]), int(each[3])) / 100 for each in found if each}


class PhotoForm(CountedForm):
    tab = "photo"

    pictures = ParsedField(_pictures)
    owners = ParsedField(_owners_by_picture)
    """For each picture, a card from each heap that the player has named an owner for."""
    told = ParsedField(_seats_by_card)
    """The answers to who has a card."""
    three_piles = ParsedField(bool)
    """The player has said that everyone took a trick."""
    same_piles = ParsedField(bool)
    """The player has said that an earlier hand really had the same piles."""
    places = ParsedField(_places)
    """Where each player's pile last lay, by the player's origin."""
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
        return _view(self.used_pictures, self.three_piles.value)

    @cached_property
    def origins(self) -> Trio[Seat]:
        return trio(self.seating.value.seating[each] for each in self.seats)

    @cached_property
    def owner_of(self) -> dict[Heap, Seat]:
        """By place in the hand, as far as it is known."""
        lay = self.places.value
        places = {place: lay[origin] for place, origin in enumerate(self.origins) if origin in lay}
        said = zip(self.pictures.value, map(self._by_place, self.owners.value), strict=False)
        return owners(self.view, dict(said), places)

    @cached_property
    def pile_of_heap(self) -> list[Pile]:
        """From here on, a pile's number is its owner's place in the hand."""
        for at, heap in enumerate(self.view.heaps):
            if heap not in self.owner_of:
                code = "pile_owner_needed" if self.view.as_piles else "heap_owner_needed"
                raise RuleError(code, heap=at)
        return [self.owner_of[heap] for heap in self.view.heaps]

    @cached_property
    def possible(self) -> list[Layout]:
        found = self.view.possible(self.pile_of_heap, self._by_place(self.told.value))
        if found[0].wants_another_picture:
            raise RuleError("next_picture_needed")
        return found

    def refuse_earlier_hand(self, layout: Layout) -> None:
        """The last hand's picture is easily chosen again, or its cards still lie on the table."""
        for row in () if self.same_piles.value else reversed(self.match.rows):
            if row.number != self.number and is_same_as(row.entry, layout, self.rules):
                raise RuleError("same_piles_again", number=row.number)

    def asked_about_tricks(self) -> list[Seat]:
        """The pictures give the tricks."""
        return []

    def bare_entry(self) -> Entry:
        best = self.possible[0]
        self.refuse_earlier_hand(best)
        for place in SEATS if 0 in best.sizes and may_hide_a_pile(best) else ():
            if not best.sizes[place] and self.tricks.at(self.seats[place]) != 0:
                raise RuleError("confirm_no_trick", seat=place)
        if (trump := self.chosen_trump) is None:
            raise RuleError("trump_needed")
        last = self.place_of(self.last_trick.value) if self.rules.last_trick else None
        possible_if = partial(self.view.possible, self.pile_of_heap)
        told = self._by_place(self.told.value)
        return self._with_play(counted(possible_if, told, trump, self.rules, last))

    def _with_play(self, entry: Captured | Totals) -> Entry:
        """The order of the piles may add the play to a count, but never changes it."""
        if not isinstance(entry, Captured) or not entry.is_whole_pack:
            return entry
        piles, dealer = piles_in_order(self.possible[0]), self.dealer.value
        table = piles and only_play(piles, first_to_lead(self.seats, dealer), entry.trump)
        if table and (not self.rules.last_trick or entry.last_trick == table.leader):
            return Plays(table.plays, dealer=dealer, from_piles=True)
        return entry

    def _by_place(self, seats: dict[Card, Seat]) -> dict[Card, Seat]:
        return {card: self.seats.index(each) for card, each in seats.items() if each in self.seats}
