"""Whole answers to where the pack lies: each card is in one pile, and a pile is whole tricks."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card
from ..jazz.seats import SEATS, Trio, trio
from .footprints import Footprint
from .heaps import Heap
from .namings import DOUBT, HIDDEN, Naming

Pile: TypeAlias = int
Heaps: TypeAlias = Trio[tuple[Heap, ...]]
"""Those of each pile. A pile with none is empty, or not in any picture."""

MAX_HIDDEN = 5
_NO_TRICK = 3.4
_OUT_OF_VIEW = 7


@dataclass(frozen=True)
class Layout:
    cost: float
    heaps: Heaps
    naming: Naming
    placed: dict[Card, Pile]
    room: Trio[int]
    """How many of the cards that are not placed lie in each pile."""

    @property
    def in_view(self) -> list[Pile]:
        return [pile for pile in SEATS if self.heaps[pile]]

    @property
    def hidden(self) -> int:
        return sum(self.room[pile] for pile in self.in_view)

    @property
    def out_of_view(self) -> int:
        return sum(self.room) - self.hidden

    @property
    def wants_another_picture(self) -> bool:
        return len(self.in_view) == 1 and self.out_of_view > 0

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

    def read_in(self, pile: Pile) -> dict[Card, Footprint]:
        return {card: each for card, each in self.naming.cards.items() if self.placed[card] == pile}


def layouts(heaps: Heaps, namings: Sequence[Naming], told: Mapping[Card, Pile]) -> list[Layout]:
    """All that are possible, the likeliest first. `told` is what the player has answered."""
    pile_of = {
        each: pile for pile in SEATS for heap in heaps[pile] for each in heap.cards + heap.marks
    }
    found: list[Layout] = []
    limit = math.inf
    for naming in (each for each in namings if each.cost <= limit):
        read = {card: pile_of[footprint] for card, footprint in naming.cards.items()}
        if all(read.get(card, pile) == pile for card, pile in told.items()):
            placed = read | dict(told)
            for cost, room in _fillings(heaps, Counter(read.values()), Counter(placed.values())):
                found.append(Layout(naming.cost + cost, heaps, naming, placed, room))
                limit = min(limit, found[-1].cost + DOUBT)
    return sorted((each for each in found if each.cost <= limit), key=lambda each: each.cost)


def _fillings(
    heaps: Heaps, read: Counter[Pile], placed: Counter[Pile]
) -> Iterator[tuple[float, Trio[int]]]:
    """Each way to fill the piles up to whole tricks, as its cost and each pile's room."""
    *others, last = sorted(SEATS, key=lambda pile: not heaps[pile])

    def sizes_of(pile: Pile) -> range:
        least = math.ceil(placed[pile] / CARDS_IN_TRICK) * CARDS_IN_TRICK
        most = read[pile] + MAX_HIDDEN if heaps[pile] else least
        return range(least, most + 1, CARDS_IN_TRICK)

    for chosen in product(*map(sizes_of, others)):
        sizes = dict(zip(others, chosen, strict=True)) | {last: len(PACK) - sum(chosen)}
        hidden = sum(sizes[pile] - read[pile] for pile in SEATS if heaps[pile])
        if sizes[last] >= placed[last] and hidden <= MAX_HIDDEN:
            unseen = [sizes[pile] for pile in SEATS if not heaps[pile]]
            # A pile of one trick is about as rare as none, and may be three hidden cards.
            has_few = sum(unseen) <= CARDS_IN_TRICK
            cost = _OUT_OF_VIEW * any(unseen) + _NO_TRICK * len(unseen) * has_few
            yield cost + HIDDEN * hidden, trio(sizes[pile] - placed[pile] for pile in SEATS)
