"""Whose heap is whose: as the player has said, or by where each one's pile lay before."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from ..jazz.cards import Card
from ..jazz.seats import SEATS, Seat
from .heaps import Heap
from .sightings import Picture
from .view import TableView

# In shares of the picture.
_NEAR = 0.3
_CLEARLY_NEARER = 0.15


def owners(
    view: TableView, said: Mapping[Picture, Mapping[Card, Seat]], places: Mapping[Seat, complex]
) -> dict[Heap, Seat]:
    """As far as it is known. For each picture, `said` names the owner of a card in each heap."""
    known = {
        heap: owner
        for heap in view.heaps
        for card, owner in said.get(heap.picture, {}).items()
        if any(each.card == card for each in heap.cards)
    }
    if not view.as_piles:
        return known
    known = {heap: owner for owner, heap in {owner: heap for heap, owner in known.items()}.items()}
    if not known and len(view.pictures) == 1 and len(view.heaps) > 1:
        known = _by_place(view.heaps, places)
    if len(known) == len(SEATS) - 1:
        [left] = set(SEATS) - set(known.values())
        known = dict.fromkeys(view.heaps, left) | known
    return known


def _by_place(heaps: Sequence[Heap], places: Mapping[Seat, complex]) -> dict[Heap, Seat]:
    """Nothing, unless one way is clearly the nearest."""

    def distance(way: dict[Heap, Seat]) -> float:
        return sum(
            abs(heap.place - places[seat]) if seat in places else _NEAR
            for heap, seat in way.items()
        )

    ways = (dict(zip(heaps, order, strict=True)) for order in permutations(SEATS, len(heaps)))
    best, second, *_ = sorted(ways, key=distance)
    is_clear = distance(second) - distance(best) > _CLEARLY_NEARER
    return best if is_clear and distance(best) < _NEAR * len(heaps) else {}
