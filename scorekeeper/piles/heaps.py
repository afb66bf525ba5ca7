"""Grouping cards by how near they lie (single-linkage clustering). Gaps are in card widths.

Here and in the rest of `piles`, a cost is the logarithm of how unlikely something is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from ..jazz.cards import PACK_INDEX
from ..jazz.errors import RuleError
from .footprints import Footprint
from .sightings import SURE, Picture

_LIKELY = 0.5
_MAX_MARKS = 14
_MARK_REACH = 0.8

_USUAL_GAP = 0.35
"""Rows, columns and tricks of one pile lie up to about this far apart."""
_LEAST_BORDER = 0.3
"""Piles lie at least this far apart, and more where their own parts lie apart."""
_UNREAD_WIDTH, _IN_THAT_GAP = 0.3, 2


@dataclass(frozen=True, eq=False)
class Heap:
    """Cards that lie together. A pile is one heap or several."""

    cards: tuple[Footprint, ...]
    marks: tuple[Footprint, ...] = ()
    """What may be more cards in it, but is too doubtful to shape it."""

    @property
    def picture(self) -> Picture:
        return self.cards[0].picture

    @property
    def place(self) -> complex:
        """The middle of its cards, in shares of its picture."""
        middle = sum(each.area.middle for each in self.cards) / len(self.cards)
        return complex(middle.real / self.picture.width, middle.imag / self.picture.height)


class Grouping(NamedTuple):
    heaps: tuple[Heap, ...]
    """The largest first."""
    inner_gap: float
    """The widest gap within a heap."""
    border: float
    """The narrowest gap between two heaps."""

    @property
    def is_clear_cut(self) -> bool:
        """The cards of each heap overlap, and the heaps lie well apart."""
        return self.inner_gap < 0 and self.border >= _LEAST_BORDER

    def cost(self, *, may_miss_a_card: bool = False) -> float:
        """Of taking each heap for a pile. A card that was not read may lie in the widest gap."""
        as_seen = self._cost_with(self.inner_gap)
        filled = _IN_THAT_GAP + self._cost_with(self.inner_gap - _UNREAD_WIDTH)
        return min(as_seen, filled) if may_miss_a_card else as_seen

    def _cost_with(self, inner_gap: float) -> float:
        wanted = _LEAST_BORDER + 1.3 * max(0, inner_gap)
        return 9 * max(0, inner_gap - _USUAL_GAP) + 14 * max(0, wanted - self.border)


def nearly_touch(piles: Sequence[Sequence[Heap]]) -> bool:
    """Whether two piles lie so close that a card of one may have been taken for the other's."""
    cards = [[card for heap in pile for card in heap.cards] for pile in piles]
    pairs = (pair for one, other in combinations(cards, 2) for pair in product(one, other))
    return any(a.picture is b.picture and a.gap_to(b) < _LEAST_BORDER for a, b in pairs)


def groupings(found: Sequence[Footprint], most: int) -> list[Grouping]:
    """Into one heap for each picture, then one heap more, and so on up to `most` heaps."""
    cards, marks = _cards_and_marks(found)
    if not cards:
        raise RuleError("many_in_doubt")
    links = sorted(
        (cards[one].gap_to(cards[two]), one, two)
        for one, two in combinations(range(len(cards)), 2)
        if cards[one].picture is cards[two].picture
    )
    heap_of = list(range(len(cards)))
    levels, inner_gap = [], -math.inf

    def note_level(border: float) -> None:
        if len(set(heap_of)) <= most:
            levels.append(Grouping(_heaps(cards, marks, heap_of), inner_gap, border))

    for gap, one, two in links:
        if (kept := heap_of[one]) != (joined := heap_of[two]):
            note_level(gap)
            heap_of, inner_gap = [kept if each == joined else each for each in heap_of], gap
    note_level(math.inf)
    return levels[::-1]


def _cards_and_marks(found: Sequence[Footprint]) -> tuple[list[Footprint], dict[Footprint, int]]:
    """The best reading of each card, and each other mark with the card that it lies nearest to."""
    best: dict[object, Footprint] = {}
    others = []
    for each in sorted(found, key=lambda each: -each.sureness):
        # A card that Jazz does not use is mostly a pip or a speck, misread.
        if (
            each.sureness < (_LIKELY if each.card in PACK_INDEX else SURE)
            or best.setdefault(each.card, each) is not each
        ):
            others.append(each)
    cards, marks = list(best.values()), {}
    for mark in [each for each in others if each.odds.keys() & PACK_INDEX.keys()][:_MAX_MARKS]:
        near = [
            (card.area.distance_to(mark.corners[0].at) / card.card_width, at)
            for at, card in enumerate(cards)
            if card.picture is mark.picture
        ]
        if near and min(near)[0] < _MARK_REACH:
            marks[mark] = min(near)[1]
    return cards, marks


def _heaps(
    cards: Sequence[Footprint], marks: dict[Footprint, int], heap_of: Sequence[int]
) -> tuple[Heap, ...]:
    heaps = (
        Heap(
            tuple(card for at, card in enumerate(cards) if heap_of[at] == number),
            tuple(mark for mark, at in marks.items() if heap_of[at] == number),
        )
        for number in dict.fromkeys(heap_of)
    )
    return tuple(sorted(heaps, key=lambda each: -len(each.cards)))
