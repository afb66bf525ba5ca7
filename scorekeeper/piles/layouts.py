"""Whole answers to where the pack lies: each card is in one pile, and a pile is whole tricks.

Piles are numbered here, and have no owners yet. Those that no picture shows come last.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import TypeAlias

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card
from ..jazz.seats import SEATS, Trio, picked, trio
from .fans import Fan
from .groupings import Grouping
from .namings import DOUBT, Naming

Pile: TypeAlias = int

HIDDEN = 2.5
"""The cost of a card that lies in a pile in view, with no index to be seen."""
_NO_TRICK = 3.4


@dataclass(frozen=True)
class Layout:
    cost: float
    fans: Trio[tuple[Fan, ...]]
    naming: Naming
    placed: dict[Card, Pile]
    room: Trio[int]
    """How many of the cards that are not placed lie in each pile."""

    @property
    def in_view(self) -> list[Pile]:
        return [pile for pile in SEATS if self.fans[pile]]

    @property
    def unplaced(self) -> list[Card]:
        return [card for card in PACK if card not in self.placed]

    @property
    def sizes(self) -> Trio[int]:
        counts = Counter(self.placed.values())
        return trio(counts[pile] + self.room[pile] for pile in SEATS)

    def piles_of(self, card: Card) -> set[Pile]:
        if card in self.placed:
            return {self.placed[card]}
        return {pile for pile in SEATS if self.room[pile]}


def layouts(
    groupings: Sequence[Grouping],
    namings: Sequence[Naming],
    told: Mapping[Card, Pile],
    like: Layout | None = None,
) -> list[Layout]:
    """All that are possible, the likeliest first. Piles are numbered as they are in `like`."""
    found: list[Layout] = []
    limit = math.inf
    for grouping in groupings:
        if grouping.cost + namings[0].cost > limit:
            break
        fans = _numbered(grouping, like)
        for naming in namings:
            if grouping.cost + naming.cost > limit:
                break
            for layout in _filled(grouping.cost + naming.cost, fans, naming, told):
                found.append(layout)
                limit = min(limit, layout.cost + DOUBT)
    return sorted((each for each in found if each.cost <= limit), key=lambda each: each.cost)


def _numbered(grouping: Grouping, like: Layout | None) -> Trio[tuple[Fan, ...]]:
    fans = trio([*grouping.piles, (), ()][: len(SEATS)])
    if not like:
        return fans

    def kept_in_place(order: Trio[tuple[Fan, ...]]) -> int:
        pairs = zip(order, like.fans, strict=True)
        return sum(len(fan.sightings) for now, was in pairs for fan in now if fan in was)

    return max((picked(fans, trio(order)) for order in permutations(SEATS)), key=kept_in_place)


def _filled(
    cost: float, fans: Trio[tuple[Fan, ...]], naming: Naming, told: Mapping[Card, Pile]
) -> Iterator[Layout]:
    """Each way to fill the piles up to whole tricks with the cards that were not read."""
    pile_of = {each: pile for pile in SEATS for fan in fans[pile] for each in fan.sightings}
    read = {card: pile_of[sighting] for card, sighting in naming.cards.items()}
    if any(read.get(card, pile) != pile for card, pile in told.items()):
        return
    placed = read | dict(told)
    known = Counter(placed.values())
    seen = Counter([*read.values(), *map(pile_of.__getitem__, naming.unread)])

    def sizes_of(pile: Pile) -> range:
        least = -(-max(known[pile], seen[pile]) // CARDS_IN_TRICK) * CARDS_IN_TRICK
        most = known[pile] + len(PACK) - len(placed)
        return range(least, most + 1, CARDS_IN_TRICK)

    for first, second in product(sizes_of(0), sizes_of(1)):
        sizes = first, second, len(PACK) - first - second
        if sizes[2] in sizes_of(2):
            hidden = sum(sizes[pile] - seen[pile] for pile in SEATS if fans[pile])
            total = cost + HIDDEN * hidden + _NO_TRICK * sizes.count(0)
            room = trio(sizes[pile] - known[pile] for pile in SEATS)
            yield Layout(total, fans, naming, placed, room)
