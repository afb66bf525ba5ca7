"""The three levels of play."""

from enum import StrEnum

from ..jazz.cards import Card
from ..jazz.hand import View
from .budget import Budget
from .deals import Deals
from .estimates import ranked
from .search import search
from .simple_rules import simple_card
from .twins import twins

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
    budget = Budget.of(seconds, iterations)
    Deals(view)  # Refuses a view that no deal fits, also when there is nothing to search.
    if level == Level.EASY:
        return simple_card(view)
    first, *others = dict.fromkeys(twins(view).values())
    if not others:
        return first
    if level == Level.MEDIUM:
        endings = search(view, budget.at_most(_MEDIUM_PLAYOUTS), seed, policy=None)
    else:
        endings = search(view, budget, seed)
    return ranked(endings, view.table.turn)[0].card
