"""The playout policy: a quick guess at a good card, learned by self-play."""

from bisect import bisect
from math import exp

from ...jazz.seats import Seat
from .bits import Holding
from .playout import ROLLS, Cards
from .traits import traits_of
from .weights import WEIGHTS

# Rounded, so that a seed gives the same card whatever the last digit of this machine's exp().
_ODDS = [round(exp(int(tenths) / 10), 8) for tenths in WEIGHTS.split()]


def likely_card(
    roll: int,
    cards: Cards,
    seat: Seat,
    hands: list[Holding],
    piles: list[int],
    trump: int,
    trick: int,
    led: int,
    best: int,
) -> int:
    """A `Chooser` that draws each card with the product of the odds of its traits."""
    if len(cards) == 1:
        return cards[0]
    total, bounds = 0.0, []
    for first, second, third in traits_of(cards, seat, hands, piles, trump, trick, led, best):
        total += _ODDS[first] * _ODDS[second] * _ODDS[third]
        bounds.append(total)
    return cards[bisect(bounds, total * roll / ROLLS)]
