"""Choosing and reviewing cards, from only what the player to move can know. Private."""

from .advice import Advice, advise
from .levels import Level, choose
from .review import Mark, PlayRating, Review, rate, sift
from .search import Estimate

__all__ = [
    "Advice",
    "Estimate",
    "Level",
    "Mark",
    "PlayRating",
    "Review",
    "advise",
    "choose",
    "rate",
    "sift",
]
