"""Choosing and reviewing cards, from only what the player to move can know. Private."""

from .estimates import Estimate, estimate
from .levels import Level, choose
from .review import Rating, rate

__all__ = ["Estimate", "Level", "Rating", "choose", "estimate", "rate"]
