"""A hint, and why one card is better than another. `wording` makes the sentences."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from ...jazz.cards import Card
from ...jazz.hand import View
from ...jazz.seats import Seat
from ...jazz.table import Table, winning_card
from .engine import Endings, Fate, fate_of
from .search import Budget, Search

DEALS_SPOKEN_OF = 10
_PLAIN_WIN = 1
# A way of winning that comes off more seldom than this is no plan to recommend.
_MIN_SHARE_FOR_AIM = 0.3


class Effect(StrEnum):
    """What a card is certain to do to the open trick."""

    SETS_TRUMP = "sets_trump"
    TAKES = "takes"
    DUCKS = "ducks"
    OPEN = "open"


class Aim(NamedTuple):
    fate: Fate
    loser: Seat | None


class Contrast(NamedTuple):
    """In how many of ten deals the hand ends in `fate`, after each of two cards."""

    fate: Fate | None
    """None stands for all the ways of losing together."""
    better: Card
    after_better: int
    worse: Card
    after_worse: int


def effect_of(table: Table, card: Card) -> Effect:
    after = table.play(card)
    if after.trump != table.trump:
        return Effect.SETS_TRUMP
    if winning_card((*table.open_trick, card), after.trump) != card:
        return Effect.DUCKS
    return Effect.OPEN if after.open_trick else Effect.TAKES


def aim_of(search: Search, card: Card) -> Aim | None:
    """How the player most often wins after `card`."""
    endings, seat = search.endings(card), search.seat
    wins: Counter[Aim] = Counter()
    for ending, times in endings.items():
        if ending.verdict.scores[seat] > 0:
            fate = fate_of(ending, seat)
            is_about_other = fate in (Fate.OTHER_OVER_LIMIT, Fate.OTHER_WITHOUT_TRICK)
            wins[Aim(fate, ending.verdict.seat if is_about_other else None)] += times
    often = (
        aim for aim, times in wins.most_common(1) if times >= _MIN_SHARE_FOR_AIM * endings.total()
    )
    return next(often, None)


def contrast(search: Search, better: Card, worse: Card) -> Contrast | None:
    """By the fate that explains most of the difference, if that shows in ten deals."""
    seat, good, bad = search.seat, search.endings(better), search.endings(worse)
    explained: dict[Fate, float] = dict.fromkeys(Fate, 0.0)
    for endings, sign in ((good, 1), (bad, -1)):
        for ending, times in endings.items():
            gain = ending.verdict.scores[seat] - _PLAIN_WIN
            explained[fate_of(ending, seat)] += sign * gain * times / endings.total()
    chief = max(explained, key=explained.__getitem__)
    if explained[chief] <= 0:
        return None
    found = Contrast(chief, better, _often(good, seat, chief), worse, _often(bad, seat, chief))
    if found.after_better != found.after_worse:
        return found
    found = Contrast(None, better, _often(good, seat, None), worse, _often(bad, seat, None))
    return found if found.after_better < found.after_worse else None


def _often(endings: Endings, seat: Seat, fate: Fate | None) -> int:
    met = sum(
        times
        for ending, times in endings.items()
        if (fate_of(ending, seat) == fate if fate else ending.verdict.scores[seat] < 0)
    )
    return round(DEALS_SPOKEN_OF * met / endings.total())


_PLAYOUTS = 3000
# Poor cards need playouts too, since the hint compares with them.
_DEALS_FOR_EVERY_CARD = 120
# In score a hand. Turning one deal in ten from a win to a loss costs 0.3.
_MIN_THAT_MATTERS = 0.2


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
    enough = search.estimate(card).scores[search.seat] - _MIN_THAT_MATTERS
    contrasts = (
        contrast(search, card, each.card)
        for each in search.ranked(search.cards)
        if each.scores[search.seat] + each.error < enough
    )
    return Advice(view, card, aim_of(search, card), next(filter(None, contrasts), None))
