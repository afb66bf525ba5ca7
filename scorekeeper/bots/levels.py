"""The three levels of play."""

from enum import StrEnum

from ..jazz.cards import Card
from ..jazz.hand import View
from .estimates import estimate

_ITERATIONS = {"easy": 0, "medium": 100}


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
    work = 0 if len(view.legal_cards) == 1 else _ITERATIONS.get(level, iterations)
    return estimate(view, seconds=seconds, iterations=work, seed=seed)[0].card
