"""Choosing and reviewing cards, from only what the player to move can know. Private."""

from .advice import Advice, advise
from .estimates import Estimate
from .levels import Level, choose
from .rating import Mark, Rating, rate, sift
from .review import Review

__all__ = [
    "Advice",
    "Estimate",
    "Level",
    "Mark",
    "Rating",
    "Review",
    "advise",
    "choose",
    "rate",
    "sift",
]
