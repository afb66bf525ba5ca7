"""What each legal card is worth to the player to move."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from ..jazz.cards import Card
from ..jazz.hand import View
from ..jazz.scoring import STAKES, Condition, Verdict
from ..jazz.seats import SEATS, Seat, Trio, trio
from .budget import Budget
from .search import search

_WIDEST_STAKE = max(abs(own) for own, _ in STAKES.values())


class Estimate(NamedTuple):
    card: Card
    scores: Trio[float]
    """Each seat's expected score for the hand if `card` is played."""
    error: float
    """The standard error of the expected score of the player to move."""
    risk: Condition | None
    """How that player most often loses points, if losing is more likely than not."""


def estimate(
    view: View, *, seconds: float = 0.25, iterations: int | None = None, seed: int | None = None
) -> tuple[Estimate, ...]:
    """One for every legal card, best first. The first is the card that the expert plays."""
    return ranked(search(view, Budget.of(seconds, iterations), seed), view.table.turn)


def ranked(endings: dict[Card, Counter[Verdict]], seat: Seat) -> tuple[Estimate, ...]:
    estimates = (_summed_up(card, verdicts, seat) for card, verdicts in endings.items())
    return tuple(sorted(estimates, key=lambda each: -each.scores[seat]))


def _summed_up(card: Card, verdicts: Counter[Verdict], seat: Seat) -> Estimate:
    playouts, counts = verdicts.total(), verdicts.items()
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
