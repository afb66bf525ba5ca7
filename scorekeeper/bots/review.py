"""Rating a recorded play by what its player could know."""

from typing import NamedTuple

from ..jazz.cards import Card
from ..jazz.hand import Hand
from ..jazz.seats import Seat
from .estimates import Estimate, estimate


class Rating(NamedTuple):
    position: int
    seat: Seat
    played: Card
    estimates: tuple[Estimate, ...]
    cost: float
    is_mistake: bool


def rate(
    hand: Hand,
    position: int,
    *,
    seconds: float = 0.25,
    iterations: int | None = None,
    seed: int | None = None,
) -> Rating:
    view, played = hand.rewound(position).view, hand.table.plays[position]
    share = 0.1 if len(view.legal_cards) == 1 else 0.9
    estimates = estimate(view, seconds=seconds * share, iterations=iterations, seed=seed)
    seat, best = view.table.turn, estimates[0]
    actual = next(each for each in estimates if each.card == played)
    cost = best.scores[seat] - actual.scores[seat]
    return Rating(position, seat, played, estimates, cost, cost > 0.3 + best.error + actual.error)
