"""Score, replay and play hands of Jazz.

The names here are the whole public API. Every module below this one is private.
"""

from .api import (
    Hand,
    Result,
    Rules,
    choose_card,
    deal,
    draw_first_dealer,
    replay,
    score_captured,
    score_totals,
)
from .jazz.cards import Card
from .jazz.errors import JazzError, MalformedError, RuleError
from .jazz.table import IllegalCardError

__all__ = [
    "Card",
    "Hand",
    "IllegalCardError",
    "JazzError",
    "MalformedError",
    "Result",
    "RuleError",
    "Rules",
    "choose_card",
    "deal",
    "draw_first_dealer",
    "replay",
    "score_captured",
    "score_totals",
]
