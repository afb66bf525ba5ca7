"""Rating a recorded play by what its player could know."""

from enum import StrEnum
from heapq import nlargest
from itertools import count
from math import hypot
from typing import NamedTuple

from ...jazz.cards import PACK, Card
from ...jazz.hand import Hand
from ...jazz.seats import Seat
from .estimates import Estimate
from .reasons import Contrast, contrast
from .search import Search

# In score a hand. Turning one deal in ten from a win to a loss costs 0.3.
_LEAST_TO_MARK = 0.4
_ERRORS_OF_DOUBT = 3.5
# A marked play is put into words, so its figures must be good to about one deal in ten.
_DOUBT_WHEN_MARKED = 0.35

# Work is counted in cards played out, which takes about as long early in a hand as late.
_WORK_A_CARD_AT_A_GLANCE = 600
_WORK_A_CARD_IN_A_ROUND = 8000
_MOST_WORK = 600_000
_RIVALS_IN_A_ROUND = 2

# One tree favours some lines by chance, so a rating is the mean of several that explore widely.
_ROUNDS_A_TREE = 2
_CURIOSITY = 7.0


class Mark(StrEnum):
    MISTAKE = "mistake"
    GOOD_PLAY = "good_play"


class Rating(NamedTuple):
    position: int
    """How many cards were played before this one."""
    seat: Seat
    played: Card
    estimates: tuple[Estimate, ...]
    """One for every legal card, best first."""
    rival: Card | None
    """The best of the cards that were a real alternative."""
    work: int
    is_final: bool = False
    mark: Mark | None = None
    contrast: Contrast | None = None

    def estimate(self, card: Card) -> Estimate:
        return next(each for each in self.estimates if each.card == card)

    @property
    def cost(self) -> float:
        """How much more the rival was worth. Below zero if the best card was played."""
        return _gap(self.estimate(self.rival or self.played), self.estimate(self.played), self.seat)

    @property
    def doubt(self) -> float:
        return _doubt(self.estimate(self.rival or self.played), self.estimate(self.played))


def glance_at(hand: Hand, position: int) -> Rating:
    """Too rough to mark anything, but enough to tell which plays to rate first."""
    search = Search(hand.rewound(position).view, seed=0)
    search.compare(search.cards, _WORK_A_CARD_AT_A_GLANCE // _cards_left(search))
    return _rating(search, hand.table.plays[position])


def rate(hand: Hand, position: int, seed: int = 0, iterations: int | None = None) -> Rating:
    """Search in rounds, each with only the cards that could still change the mark.

    With `iterations` there is just one round, of that many deals.
    """
    search, played = Search(hand.rewound(position).view, seed), hand.table.plays[position]
    deals = iterations or _WORK_A_CARD_IN_A_ROUND // _cards_left(search)
    cards = list(search.cards)
    for rounds_done in count():
        if rounds_done % _ROUNDS_A_TREE == 0:
            search.plant_tree(_CURIOSITY)
        search.compare(cards, deals)
        rating = _rating(search, played)
        rivals = _still_in_question(search, rating)
        if iterations or not rivals or rating.work >= _MOST_WORK:
            break
        cards = [played, *rivals]
    rating = rating._replace(is_final=True)
    if rating.rival and rating.cost >= _LEAST_TO_MARK:
        return rating._replace(mark=Mark.MISTAKE, contrast=contrast(search, rating.rival, played))
    if rating.rival and _is_good_play(rating):
        return rating._replace(mark=Mark.GOOD_PLAY, contrast=contrast(search, played, rating.rival))
    return rating


def _still_in_question(search: Search, rating: Rating) -> list[Card]:
    is_sure_mistake = rating.cost - rating.doubt > _LEAST_TO_MARK
    if is_sure_mistake or _is_good_play(rating):
        if rating.doubt <= _DOUBT_WHEN_MARKED:
            return []
        to_beat = rating.cost
    else:
        to_beat = _LEAST_TO_MARK
    played = rating.estimate(rating.played)
    hopes = {
        each.card: _gap(each, played, rating.seat) + _doubt(each, played)
        for each in search.ranked(_alternatives(search, rating.played))
    }
    hopeful = nlargest(_RIVALS_IN_A_ROUND, hopes, key=hopes.__getitem__)
    return [card for card in hopeful if hopes[card] >= to_beat]


def _is_good_play(rating: Rating) -> bool:
    """Only when it is already clear: a doubtful case gets no more playouts."""
    return rating.cost + rating.doubt / 2 <= -_LEAST_TO_MARK


def _rating(search: Search, played: Card) -> Rating:
    alternatives = search.ranked(_alternatives(search, played))
    return Rating(
        position=len(search.view.table.plays),
        seat=search.seat,
        played=played,
        estimates=search.ranked(search.twin_of),
        rival=alternatives[0].card if alternatives else None,
        work=search.playouts * _cards_left(search),
    )


def _alternatives(search: Search, played: Card) -> list[Card]:
    return [card for card in search.cards if card != search.twin_of[played]]


def _cards_left(search: Search) -> int:
    return len(PACK) - len(search.view.table.plays)


def _gap(rival: Estimate, played: Estimate, seat: Seat) -> float:
    return rival.scores[seat] - played.scores[seat]


def _doubt(rival: Estimate, played: Estimate) -> float:
    return _ERRORS_OF_DOUBT * hypot(rival.error, played.error)
