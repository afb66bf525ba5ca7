"""What each legal card is worth to the player to move."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from ..jazz.cards import Card
from ..jazz.scoring import STAKES, Condition
from ..jazz.seats import SEATS, Seat, Trio, trio
from .endings import Endings

_WIDEST_STAKE = max(abs(own) for own, _ in STAKES.values())


class Estimate(NamedTuple):
    card: Card
    scores: Trio[float]
    """Each seat's expected score for the hand if `card` is played."""
    error: float
    """The standard error of the expected score of the player to move."""
    risk: Condition | None
    """How that player most often loses points, if losing is more likely than not."""


def summed_up(card: Card, endings: Endings, seat: Seat) -> Estimate:
    playouts, counts = endings.total(), [(each.verdict, times) for each, times in endings.items()]
    scores = trio(
        sum(verdict.scores[each] * times for verdict, times in counts) / playouts for each in SEATS
    )
    squares = sum((verdict.scores[seat] - scores[seat]) ** 2 * times for verdict, times in counts)
    # One imagined surprise keeps a few playouts that happen to agree from looking certain.
    error = sqrt(squares + _WIDEST_STAKE**2) / playouts
    losses: Counter[Condition] = Counter()
    for verdict, times in counts:
        if verdict.scores[seat] < 0:
            losses[verdict.condition] += times
    risk = losses.most_common(1)[0][0] if 2 * losses.total() > playouts else None
    return Estimate(card, scores, error, risk)
