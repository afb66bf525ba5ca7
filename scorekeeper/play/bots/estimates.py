"""What a card is worth to the player to move."""

from math import sqrt
from typing import NamedTuple

from ...jazz.cards import Card
from ...jazz.scoring import STAKES
from ...jazz.seats import SEATS, Seat, Trio, trio
from .endings import Endings

_WIDEST_STAKE = max(abs(own) for own, _ in STAKES.values())


class Estimate(NamedTuple):
    card: Card
    scores: Trio[float]
    """Each seat's expected score for the hand if `card` is played."""
    error: float
    """The standard error of the expected score of the player to move."""


def summed_up(card: Card, endings: Endings, seat: Seat) -> Estimate:
    playouts = endings.total()
    counts = [(ending.verdict.scores, times) for ending, times in endings.items()]
    means = trio(sum(scores[each] * times for scores, times in counts) / playouts for each in SEATS)
    squares = sum((scores[seat] - means[seat]) ** 2 * times for scores, times in counts)
    # One outlier is added, so that a few playouts that happen to agree do not look certain.
    return Estimate(card, means, sqrt(squares + _WIDEST_STAKE**2) / playouts)
