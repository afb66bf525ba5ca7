"""Whose pile is whose: as the player has said, or by where each one's pile lay before."""

from collections.abc import Mapping
from itertools import permutations

from ..jazz.cards import Card
from ..jazz.seats import SEATS, Seat
from .layouts import Pile
from .view import TableView

# In shares of the picture.
_NEAR = 0.3
_CLEARLY_NEARER = 0.15


def owners(
    view: TableView, said: Mapping[Card, Seat], places: Mapping[Seat, complex]
) -> dict[Pile, Seat]:
    """As far as it is known. `said` names the owner of the pile that a card lies in."""
    known: dict[Pile, Seat] = {}
    for card, owner in said.items():
        if (pile := view.best.placed.get(card)) is not None:
            known = {each: seat for each, seat in known.items() if seat != owner} | {pile: owner}
    if not known and len(view.pictures) == 1 and len(view.best.in_view) > 1:
        known = _by_place(view, places)
    if len(known) == len(SEATS) - 1:
        known[min(set(SEATS) - known.keys())] = min(set(SEATS) - set(known.values()))
    return known


def _by_place(view: TableView, places: Mapping[Seat, complex]) -> dict[Pile, Seat]:
    """Nothing, unless one way is clearly the nearest."""
    lying = {pile: view.place_of(pile) for pile in view.best.in_view}

    def distance(way: dict[Pile, Seat]) -> float:
        return sum(
            abs(lying[pile] - places[way[pile]]) if way[pile] in places else _NEAR for pile in way
        )

    ways = (dict(zip(lying, order, strict=True)) for order in permutations(SEATS, len(lying)))
    best, second, *_ = sorted(ways, key=distance)
    is_clear = distance(second) - distance(best) > _CLEARLY_NEARER
    return best if is_clear and distance(best) < _NEAR * len(lying) else {}
