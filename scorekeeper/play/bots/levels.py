"""The three levels of play."""

from enum import StrEnum

from ...jazz.cards import Card
from ...jazz.hand import View
from .budget import Budget
from .search import Search
from .simple_rules import simple_card

_MEDIUM_PLAYOUTS = 100


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


def choose(
    view: View,
    level: Level,
    *,
    seconds: float = 0.25,
    iterations: int | None = None,
    seed: int | None = None,
) -> Card:
    """`seconds` caps the thinking time, unless `iterations` fixes the number of playouts."""
    budget, is_medium = Budget.of(seconds, iterations), level == Level.MEDIUM
    # Made first, since it refuses a view that no deal fits.
    search = Search(view, seed, policy=None) if is_medium else Search(view, seed)
    if level == Level.EASY:
        return simple_card(view)
    if len(search.cards) == 1:
        return search.cards[0]
    return search.seek_best(budget.at_most(_MEDIUM_PLAYOUTS) if is_medium else budget)
