"""What the pictures show: heaps of cards, and whether each heap is surely one player's pile."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card, Suit
from ..jazz.errors import RuleError
from ..jazz.seats import SEATS, trio
from .footprints import Footprint, footprints
from .heaps import Grouping, Heap, groupings, nearly_touch
from .layouts import MAX_HIDDEN, Heaps, Layout, Pile, layouts
from .namings import DOUBT, HIDDEN, namings
from .sightings import SURE, Picture, Sighting

_MAX_HEAPS = 12
"""The player is asked about no more than these: one for each trick."""
_TOUCHING = 0.03
_WELL_APART = 0.6
_MAX_TWICE = 6
_MAX_MISREAD = 2
_MAX_UNSURE = 7
_MAX_STRAIN = 3
"""How much of what was seen may be overruled to make whole tricks."""
_MISREADINGS = ("too_few_seen", "many_in_doubt")


class Corner(NamedTuple):
    picture: Picture
    sighting: Sighting


class TableView:
    """Refuses pictures that a few questions could not make right.

    `has_three_piles` is the player's word that everyone took a trick.
    """

    def __init__(self, pictures: Sequence[Picture], has_three_piles: bool = False) -> None:
        self.pictures = pictures
        self.heaps: tuple[Heap, ...] = ()
        self.as_piles: Layout | None = None
        """With heap 0 as pile 0, and so on. None if the player must say whose each heap is."""
        self._are_well_apart = False
        self._found = [each for picture in pictures for each in footprints(picture)]
        self._unaided = cache(lambda heaps: layouts(heaps, self.namings, {}))
        try:
            _require_one_pack(self._found)
            levels = groupings(self._found, max(_MAX_HEAPS, len(pictures)))
            self.namings = namings([e for heap in levels[0].heaps for e in heap.cards + heap.marks])
            self._group(levels, has_three_piles)
        except RuleError as error:
            raise (error.code in _MISREADINGS and pictures[-1].flaw) or error from None

    def _group(self, levels: Sequence[Grouping], has_three_piles: bool) -> None:
        # Cards that overlap are never in two piles.
        apart = [each for each in levels if each.border > _TOUCHING]
        if has_three_piles and len(apart[-1].heaps) < len(SEATS):
            raise RuleError("piles_too_close")
        candidates = [each for each in apart if len(each.heaps) <= len(SEATS)]
        if sure := None if has_three_piles else self._sure_grouping(candidates):
            self.heaps, self._are_well_apart = sure.heaps, sure.border >= _WELL_APART
            self.as_piles = self.possible(range(len(sure.heaps)), {})[0]
        else:
            self.heaps = _worth_parting(apart).heaps
            self._require_few_in_doubt(self.namings[0].cards, is_whole_table=False)

    def _sure_grouping(self, candidates: Sequence[Grouping]) -> Grouping | None:
        """One that is likely in itself, and clearly likelier than its rivals.

        A rival with more piles may come closer, since a player with no trick is asked about anyway.
        """
        plain = next((each for each in candidates[::-1] if not each.cost()), None)
        fitting = {
            each: found[0]
            for each in candidates
            if not plain or each.cost() < DOUBT
            if (found := self._unaided(_by_pile(each.heaps, SEATS)))
        }
        if not fitting:  # If the grouping is plain, `possible` will say what else is wrong.
            return plain
        best = min(fitting, key=lambda each: each.cost() + fitting[each].cost)
        cost = best.cost() + fitting[best].cost
        if best.is_clear_cut and len(best.heaps) == len(SEATS) and not fitting[best].hidden:
            # A stray gap in a pile would fall between whole tricks only once in three times.
            cost -= math.log(CARDS_IN_TRICK)
        for rival, layout in fitting.items():
            is_asked_anyway = len(rival.heaps) > len(best.heaps) and not (
                layout.out_of_view or fitting[best].out_of_view
            )
            limit = cost + (DOUBT / 2 if is_asked_anyway else DOUBT)
            if (
                rival is not best
                and rival.cost(may_miss_a_card=layout.hidden > 0) + layout.cost < limit
            ):
                return None
        if best.border < min(2 * best.inner_gap, _WELL_APART):  # The cut could be elsewhere.
            return None
        # With cards hidden, almost any grouping can be made into whole tricks.
        return best if best.cost() + HIDDEN / 2 * fitting[best].hidden < DOUBT else None

    def possible(self, pile_of_heap: Sequence[Pile], told: Mapping[Card, Pile]) -> list[Layout]:
        """The layouts with each heap in the given pile, the likeliest first."""
        heaps = _by_pile(self.heaps, pile_of_heap)
        if not (found := self._unaided(heaps)):
            raise self._uneven(heaps)
        self._check(best := found[0])
        if told:
            found = layouts(heaps, self.namings, told)
            if not found or found[0].cost > best.cost + 2 * DOUBT:
                raise RuleError("answers_do_not_fit")
        return found

    def corner_of(self, card: Card) -> Corner | None:
        """The index that may be this card, if there is one."""
        like = [each for each in self._found if card in each.odds]
        best = max(like, key=lambda each: each.odds[card], default=None)
        return Corner(best.picture, best.corners[0]) if best else None

    def _check(self, best: Layout) -> None:
        # A club that is read as a spade does not shape its heap, so a gap may be no real one.
        is_clear = self._are_well_apart and not any(best.room)
        self._require_few_in_doubt(
            best.naming.cards, is_whole_table=not best.out_of_view, by_rank=is_clear
        )
        if best.out_of_view:
            # Whatever was missed would be counted with the pile that is out of view.
            if any(each.may_miss_a_pile for each in self.pictures):
                raise RuleError("many_in_doubt")
            if best.hidden and not best.wants_another_picture:
                raise self._uneven(best.heaps)
        elif best.naming.rank > self.namings[0].rank + _MAX_STRAIN:
            raise self._uneven(best.heaps)
        elif best.hidden and nearly_touch(best.heaps):
            # Whole tricks would place the hidden card so as to cover up one in the wrong pile.
            raise self._uneven(best.heaps)

    def _require_few_in_doubt(
        self, named: Mapping[Card, Footprint], is_whole_table: bool, by_rank: bool = False
    ) -> None:
        """A pack that the reader does not know shows as many doubts, or as one rank unread.

        In a soft picture, spades look like clubs. `by_rank` lets such doubts pass.
        """
        sure = {
            card
            for card, each in named.items()
            if (each.odds_of_rank(card) if by_rank else each.odds[card]) >= SURE
        }
        unsure = [card for card in (PACK if is_whole_table else named) if card not in sure]
        left_over = [each for each in self._found if each not in named.values()]
        # A card that is misread leaves another unread. Otherwise it is a card's own far corner.
        misread = min(sum(each.sureness >= SURE for each in left_over), len(unsure))
        is_rank_unread = len(Suit) in Counter(card.rank for card in unsure).values()
        if len(unsure) > _MAX_UNSURE or misread > _MAX_MISREAD or is_rank_unread:
            raise RuleError("many_in_doubt")

    def _uneven(self, piles: Sequence[Sequence[Heap]]) -> RuleError:
        named = set(self.namings[0].cards.values())
        sizes = [sum(len(named & {*heap.cards, *heap.marks}) for heap in pile) for pile in piles]
        uneven = [size for size in sizes if size % CARDS_IN_TRICK]
        if uneven and (not all(sizes) or len(named) + MAX_HIDDEN >= len(PACK)):
            return RuleError("pile_not_whole_tricks", count=uneven[0])
        return RuleError("too_few_seen", count=len(named))


def _by_pile(heaps: Sequence[Heap], piles: Sequence[Pile]) -> Heaps:
    pairs = list(zip(heaps, piles, strict=False))
    return trio(tuple(heap for heap, at in pairs if at == pile) for pile in SEATS)


def _worth_parting(levels: Sequence[Grouping]) -> Grouping:
    """Beyond three heaps, only where the gap is comparable to that between the three."""
    three = next((each for each in levels if len(each.heaps) >= len(SEATS)), levels[-1])
    return [each for each in levels if each.border >= min(three.border / 4, 0.1)][-1]


def _require_one_pack(found: Sequence[Footprint]) -> None:
    sure = Counter(each.card for each in found if each.sureness >= SURE)
    if sure.total() - len(sure) > _MAX_TWICE:
        raise RuleError("cards_twice")
