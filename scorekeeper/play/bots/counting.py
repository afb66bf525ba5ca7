"""Points and scores for the fast engine, built from `jazz` for a table's rules.

Points depend on a trump that may be set later. So a pile is one integer, with a byte for its points
under each trump and its number of cards above them, and piles are joined by adding.
"""

from collections.abc import Sequence
from functools import cache

from ...jazz.cards import NO_TRUMP, PACK, Card, Suit, Trump, points_of
from ...jazz.rules import Rules
from ...jazz.scoring import judge
from ...jazz.seats import Seat, Trio
from .bits import NOT_SET
from .endings import Ending

# Until trump is set a pile is read as if some suit will be, for nearly always one is.
_BYTES: tuple[Trump | None, ...] = (*Suit, None, NO_TRUMP)
_NO_TRUMP_SHIFT = 8 * _BYTES.index(NO_TRUMP)
CARD_COUNT_SHIFT = 8 * len(_BYTES)


class Counting:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.pile_of_card = [self.pile_of([card]) for card in PACK]
        self._last_trick = int.from_bytes(bytes([rules.last_trick] * len(_BYTES)), "little")
        self._ending = cache(self._judged)

    def pile_of(self, cards: Sequence[Card]) -> int:
        counts = [*(points_of(cards, trump, self._rules) for trump in _BYTES), len(cards)]
        return int.from_bytes(bytes(counts), "little")

    def ending(self, piles: list[int], trump: int, last_taker: Seat) -> Ending:
        piles[last_taker] += self._last_trick
        first, second, third = piles
        shift = _NO_TRUMP_SHIFT if trump == NOT_SET else 8 * trump
        points = first >> shift & 255, second >> shift & 255, third >> shift & 255
        return self._ending(points, (first > 0, second > 0, third > 0))

    def _judged(self, points: Trio[int], took_trick: Trio[bool]) -> Ending:
        return Ending(judge(points, took_trick, self._rules), points.index(max(points)))


counting_for = cache(Counting)
