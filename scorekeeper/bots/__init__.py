"""Choosing and reviewing cards, from only what the player to move can know. Private."""

from .advice import Advice, advise
from .estimates import Estimate
from .levels import Level, choose, estimate
from .review import Rating, rate

__all__ = ["Advice", "Estimate", "Level", "Rating", "advise", "choose", "estimate", "rate"]
