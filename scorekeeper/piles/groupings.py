"""The ways in which fans may make up piles. A cost is the logarithm of how unlikely one is."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..jazz.errors import RuleError
from ..jazz.seats import SEATS
from .fans import SIDE_BY_SIDE, Fan

_MAX_FANS = 8
_MAX_GROUPINGS = 30
_FAR_FETCHED = 7
"""Beyond this, piles that lie well apart would be joined only to make whole tricks."""
_FAR_CORNER = 1.4
"""How far a card's other corner may lie from its fan, in card widths."""


class Grouping(NamedTuple):
    cost: float
    piles: tuple[tuple[Fan, ...], ...]
    """The one to three piles in view."""


def groupings(fans: Sequence[Fan]) -> list[Grouping]:
    """The likeliest first."""
    if len(fans) > _MAX_FANS:
        raise RuleError("cards_scattered")
    joining, parting = cache(_cost_of_joining), cache(_cost_of_parting)

    @cache
    def cost_of(pile: tuple[Fan, ...]) -> float:
        """The cheapest links that hold it together, and its nearness to the fans outside it."""
        linked, cost = {pile[0]}, 0.0
        while left := [fan for fan in pile if fan not in linked]:
            link, at = min((joining(one, fan), at) for one in linked for at, fan in enumerate(left))
            linked.add(left[at])
            cost += link
        return cost + sum(parting(one, fan) for one in pile for fan in fans if fan not in pile) / 2

    found = (Grouping(sum(map(cost_of, piles)), piles) for piles in _partitions(fans))
    possible = sorted((each for each in found if each.cost < math.inf), key=lambda each: each.cost)
    if not possible:
        raise RuleError("cards_scattered")
    limit = possible[0].cost + _FAR_FETCHED
    return [each for each in possible[:_MAX_GROUPINGS] if each.cost < limit]


def _partitions(fans: Sequence[Fan]) -> Iterator[tuple[tuple[Fan, ...], ...]]:
    if not fans:
        yield ()
        return
    *earlier, last = fans
    for piles in _partitions(earlier):
        for at, pile in enumerate(piles):
            yield (*piles[:at], (*pile, last), *piles[at + 1 :])
        if len(piles) < len(SEATS):
            yield (*piles, (last,))


def _cost_of_joining(first: Fan, second: Fan) -> float:
    if first.picture is not second.picture:
        return math.inf
    cost = 10 * max(0, first.gap_to(second) - SIDE_BY_SIDE)
    if _is_lone(first) or _is_lone(second):
        return min(cost, 2 + 4 * max(0, first.distance_to(second) - _FAR_CORNER), 8)
    return cost


def _cost_of_parting(first: Fan, second: Fan) -> float:
    """Cards whose indices are less than a card apart lie on each other."""
    if first.picture is not second.picture or _is_lone(first) or _is_lone(second):
        return 0
    return 14 * max(0, 0.95 - first.gap_to(second))


def _is_lone(fan: Fan) -> bool:
    return len(fan.sightings) == 1
