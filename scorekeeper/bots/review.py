"""Rating a recorded play by what its player could know."""

from math import hypot
from typing import NamedTuple

from ..jazz.cards import Card
from ..jazz.hand import Hand
from ..jazz.seats import Seat
from .budget import Budget
from .estimates import Estimate
from .search import Search

# A mistake costs at least this much, even after this many standard errors are taken off.
_LEAST_MISTAKE = 0.3
_ERRORS_OF_DOUBT = 2

# At most 33 plays of a hand are choices, so a whole review takes under 32 times `seconds`.
_TIME_FOR_CHOICE = 0.9
_TIME_FOR_FORCED_PLAY = 0.2


class Rating(NamedTuple):
    position: int
    """How many cards were played before this one."""
    seat: Seat
    played: Card
    estimates: tuple[Estimate, ...]
    """One for every legal card, best first."""
    cost: float
    """The best card's expected score less that of the card played."""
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
    share = _TIME_FOR_CHOICE if len(view.legal_cards) > 1 else _TIME_FOR_FORCED_PLAY
    # A poor card needs as sure a figure as a good one, since it is the one that gets marked.
    budget, search = Budget.of(seconds * share, iterations), Search(view, seed)
    search.compare(search.cards, deals=1)
    for done in budget.rounds(done=search.playouts):
        search.compare([search.cards[done % len(search.cards)]], deals=1)
    seat, estimates = search.seat, search.ranked(search.twin_of)
    best, actual = estimates[0], next(each for each in estimates if each.card == played)
    cost = best.scores[seat] - actual.scores[seat]
    doubt = _ERRORS_OF_DOUBT * hypot(best.error, actual.error)
    return Rating(position, seat, played, estimates, cost, cost - doubt >= _LEAST_MISTAKE)
