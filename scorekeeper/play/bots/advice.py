"""A hint: the expert's card, and what speaks for it."""

from typing import NamedTuple

from ...jazz.cards import Card
from ...jazz.hand import View
from .budget import Budget
from .reasons import Aim, Contrast, aim_of, contrast
from .search import Search

_PLAYOUTS = 3000
# Poor cards need playouts too, since the hint compares with them.
_DEALS_FOR_EVERY_CARD = 120
# In score a hand. Turning one deal in ten from a win to a loss costs 0.3.
_LEAST_THAT_MATTERS = 0.2


class Advice(NamedTuple):
    view: View
    card: Card
    aim: Aim | None = None
    contrast: Contrast | None = None
    """With the best of the clearly worse cards. None if the choice hardly matters."""


def advise(view: View, *, iterations: int = _PLAYOUTS, seed: int = 0) -> Advice:
    """The work is fixed, so asking again gives the same advice."""
    search = Search(view, seed)
    if len(search.cards) == 1:
        return Advice(view, search.cards[0])
    search.compare(search.cards, _DEALS_FOR_EVERY_CARD)
    card = search.seek_best(Budget(None, iterations))
    enough = search.estimate(card).scores[search.seat] - _LEAST_THAT_MATTERS
    contrasts = (
        contrast(search, card, each.card)
        for each in search.ranked(search.cards)
        if each.scores[search.seat] + each.error < enough
    )
    return Advice(view, card, aim_of(search, card), next(filter(None, contrasts), None))
