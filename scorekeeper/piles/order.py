"""The play that the order of the cards in the piles tells of."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card, Trump
from ..jazz.seats import SEATS, Seat, Trio, trio, with_seat
from ..jazz.table import IllegalCardError, Table
from ..jazz.tally import Piles
from .footprints import Footprint
from .layouts import Layout
from .sightings import Sighting

Tricks = list[Sequence[Card]]

_WIDEST_STEP = 0.85
"""In card widths. Up to this, the next index in a line belongs to a card that overlaps."""
_SHARPEST_BEND = math.radians(30)


def piles_in_order(layout: Layout) -> Piles | None:
    """Each pile's cards from the bottom up, if every pile lies in one line."""
    piles = trio(_in_order(layout.read_in(pile)) for pile in SEATS)
    return piles if sum(map(len, piles)) == len(PACK) else None


def may_hide_a_pile(layout: Layout) -> bool:
    """Two piles that touch can pass for one, but not for one unbroken line."""
    return not all(_in_order(layout.read_in(pile)) for pile in layout.in_view)


def _in_order(cards: Mapping[Card, Footprint]) -> tuple[Card, ...]:
    """Empty unless one index of each card lies in a line."""
    if len(cards) < 2:
        return tuple(cards)
    fewest = min(cards, key=lambda card: len(cards[card].corners))
    for start in cards[fewest].corners:
        if len(line := _line_from(fewest, start, cards)) == len(cards):
            one, other = max(combinations(line.values(), 2), key=lambda p: abs(p[0].at - p[1].at))
            # Two-index cards are spread to the right or downward.
            way = other.at - one.at
            local = way / (one.down + other.down or 1)
            way *= math.copysign(1, local.real - local.imag)
            order = sorted(line, key=lambda card: (line[card].at / way).real)
            if all(_are_neighbours(line[a], line[b], cards[a]) for a, b in pairwise(order)):
                # Other packs can be spread either way. The top card shows the most indices.
                is_reversed = len(cards[order[0]].corners) > len(cards[order[-1]].corners)
                return tuple(reversed(order) if is_reversed else order)
    return ()


def _line_from(
    first: Card, start: Sighting, cards: Mapping[Card, Footprint]
) -> dict[Card, Sighting]:
    """The indices that can be reached from neighbour to neighbour, one for each card."""
    line, waiting = {first: start}, [start]
    while waiting:
        last = waiting.pop(0)
        for card in [each for each in cards if each not in line]:
            near = [e for e in cards[card].corners if _are_neighbours(last, e, cards[card])]
            if near:
                line[card] = min(near, key=lambda each: abs(each.at - last.at))
                waiting.append(line[card])
    return line


def _are_neighbours(first: Sighting, second: Sighting, card: Footprint) -> bool:
    is_aligned = abs(cmath.phase(second.down / first.down)) < _SHARPEST_BEND
    return is_aligned and abs(second.at - first.at) < _WIDEST_STEP * card.card_width


def only_play(piles: Piles, leader: Seat, trump: Trump) -> Table | None:
    """The one legal play, if the three have stacked their tricks in the same way.

    Were each allowed a way of their own, about half of all hands would have several plays.
    """
    found = {
        table
        for tricks_way, cards_way in product((1, -1), repeat=2)
        for table in _plays(
            Table(leader), trio(_tricks(pile, tricks_way, cards_way) for pile in piles)
        )
        if table.final_trump == trump
    }
    return found.pop() if len(found) == 1 else None


def _tricks(pile: Sequence[Card], tricks_way: int, cards_way: int) -> Tricks:
    starts = range(0, len(pile), CARDS_IN_TRICK)[::tricks_way]
    return [pile[start : start + CARDS_IN_TRICK][::cards_way] for start in starts]


def _plays(table: Table, left: Trio[Tricks]) -> Iterator[Table]:
    if table.is_over:
        yield table
    for seat in (each for each in SEATS if left[each]):
        after = table
        try:
            for card in left[seat][0]:
                after = after.play(card)
        except IllegalCardError:
            continue
        if after.leader == seat:
            yield from _plays(after, with_seat(left, seat, left[seat][1:]))
