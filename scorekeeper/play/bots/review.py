"""The review of a hand: each play is rated by what its player could know, in short steps."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from heapq import nlargest
from itertools import count
from math import hypot
from typing import NamedTuple

from ...jazz.cards import PACK, Card
from ...jazz.hand import Hand
from ...jazz.seats import Seat
from .advice import Contrast, contrast
from .search import Estimate, Search

# In score a hand. Turning one deal in ten from a win to a loss costs 0.3.
_MIN_TO_MARK = 0.4
# One deal in five. Well above what the first search looks for, so that few mistakes slip by it.
_MIN_MISTAKE = 0.6
_ERRORS_OF_DOUBT = 3.5
# A marked play is put into words, so its figures must be good to about one deal in ten.
_DOUBT_WHEN_MARKED = 0.35

# Work is counted in cards played out, which takes about as long early in a hand as late.
_WORK_A_CARD_IN_A_ROUND = 8000
_MAX_WORK = 600_000
_RIVALS_IN_A_ROUND = 2

# Sifting gives up sooner, and so leaves the closest calls unmarked.
_WORK_A_CARD_IN_A_SIFTING = 1000
_WORK_FOR_THE_CHART = 3000
_MAX_WORK_IN_SIFTING = 300_000
_MIN_SIFTINGS = 3
_MIN_TO_PURSUE = 0.42
_SHARE_OF_DOUBT_TO_HOPE = 0.55
_SHARE_OF_DOUBT_TO_MARK = 0.5

_MAX_TREES_TO_CONFIRM = 12
_SHARE_OF_DOUBT_TO_CONFIRM = 0.7

# One tree favours some lines by chance, so a rating is the mean of several that explore widely.
_ROUNDS_A_TREE = 2
_SIFTINGS_A_TREE = 16
_CURIOSITY = 7.0


class Mark(StrEnum):
    MISTAKE = "mistake"
    GOOD_PLAY = "good_play"


class PlayRating(NamedTuple):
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


def sift(hand: Hand, position: int, seed: int = 0) -> PlayRating:
    """Rate a play only as far as it promises a mark. It is final only if it gets one."""
    search, played = Search(hand.rewound(position).view, seed), hand.table.plays[position]
    cards, left = list(search.cards), _cards_left(search)
    for rounds_done in count():
        if rounds_done % _SIFTINGS_A_TREE == 0:
            search.plant_tree(_CURIOSITY)
        search.compare(cards, _WORK_A_CARD_IN_A_SIFTING // left)
        rating = _rating(search, played)
        is_precise = rounds_done >= _MIN_SIFTINGS and rating.doubt <= _DOUBT_WHEN_MARKED
        if is_precise and _is_good_play(rating):
            return _final(search, rating)
        rivals = _promising(search, rating)
        if not rivals:
            break
        # One whole tree tells whether a costly play is worth a second search.
        is_sifted = rating.cost > 0 and rounds_done + 1 >= _SIFTINGS_A_TREE
        if is_sifted or rating.work >= _MAX_WORK_IN_SIFTING:
            if _is_suspect(rating):
                return _rated_afresh(search, rating, seed)
            break
        cards = [played, *rivals]
    # The chart shows what the played card was worth.
    search.compare([played], _WORK_FOR_THE_CHART // left - search.endings(played).total())
    return _rating(search, played)


def _promising(search: Search, rating: PlayRating) -> list[Card]:
    """The cards that may well be clearly better; or all, if all may well be clearly worse."""
    played = rating.estimate(rating.played)
    gaps = {
        each.card: (_gap(each, played, rating.seat), _doubt(each, played) * _SHARE_OF_DOUBT_TO_HOPE)
        for each in search.ranked(_alternatives(search, rating.played))
    }
    if all(gap <= -_MIN_TO_MARK for gap, _ in gaps.values()):
        return list(gaps)
    hopeful = [card for card, (gap, hope) in gaps.items() if gap + hope >= _MIN_TO_PURSUE]
    return hopeful[: _RIVALS_IN_A_ROUND + 1]


def rate(hand: Hand, position: int, seed: int = 0) -> PlayRating:
    """Search in rounds, each with only the cards that could still change the mark."""
    search, played = Search(hand.rewound(position).view, seed), hand.table.plays[position]
    deals = _WORK_A_CARD_IN_A_ROUND // _cards_left(search)
    cards = list(search.cards)
    for rounds_done in count():
        if rounds_done % _ROUNDS_A_TREE == 0:
            search.plant_tree(_CURIOSITY)
        search.compare(cards, deals)
        rating = _rating(search, played)
        rivals = _still_in_question(search, rating)
        if not rivals or rating.work >= _MAX_WORK:
            break
        cards = [played, *rivals]
    if _is_suspect(rating):
        return _rated_afresh(search, rating, seed)._replace(is_final=True)
    return _final(search, rating)


def _is_suspect(rating: PlayRating) -> bool:
    most = rating.cost + rating.doubt * _SHARE_OF_DOUBT_TO_HOPE
    return rating.rival is not None and most >= _MIN_MISTAKE


def _rated_afresh(first: Search, suspect: PlayRating, seed: int) -> PlayRating:
    """Only this search calls a play a mistake.

    It has deals of its own, since the luck that made the play a suspect would count against the
    play again. It judges only by whole trees, since a young tree can misjudge a card every time.
    """
    # Far from any seed that a first search is given.
    search, played = Search(first.view, seed + 2**32), suspect.played
    deals = _ROUNDS_A_TREE * _WORK_A_CARD_IN_A_ROUND // _cards_left(search)
    rivals = _alternatives(search, played)
    for _ in range(_MAX_TREES_TO_CONFIRM):
        search.plant_tree(_CURIOSITY)
        search.compare([played, *rivals], deals)
        rating = _rating(search, played)
        rivals = _hopeful(search, rating, _MIN_MISTAKE, _SHARE_OF_DOUBT_TO_CONFIRM)
        if not rivals or rating.cost - rating.doubt * _SHARE_OF_DOUBT_TO_CONFIRM >= _MIN_MISTAKE:
            break
    rating = rating._replace(work=suspect.work + rating.work)
    if rating.rival and rating.cost >= _MIN_MISTAKE:
        reason = contrast(search, rating.rival, played)
        return rating._replace(is_final=True, mark=Mark.MISTAKE, contrast=reason)
    return rating


def _final(search: Search, rating: PlayRating) -> PlayRating:
    rating, played = rating._replace(is_final=True), rating.played
    if rating.rival and _is_good_play(rating):
        return rating._replace(mark=Mark.GOOD_PLAY, contrast=contrast(search, played, rating.rival))
    return rating


def _still_in_question(search: Search, rating: PlayRating) -> list[Card]:
    is_sure_mistake = rating.cost - rating.doubt > _MIN_TO_MARK
    if is_sure_mistake or _is_good_play(rating):
        if rating.doubt <= _DOUBT_WHEN_MARKED:
            return []
        return _hopeful(search, rating, rating.cost)
    return _hopeful(search, rating, _MIN_TO_MARK)


def _hopeful(
    search: Search, rating: PlayRating, to_beat: float, share_of_doubt: float = 1
) -> list[Card]:
    """The cards that are likeliest to be worth `to_beat` more than the played one, if any can."""
    played = rating.estimate(rating.played)
    hopes = {
        each.card: _gap(each, played, rating.seat) + _doubt(each, played) * share_of_doubt
        for each in search.ranked(_alternatives(search, rating.played))
    }
    hopeful = nlargest(_RIVALS_IN_A_ROUND, hopes, key=hopes.__getitem__)
    return [card for card in hopeful if hopes[card] >= to_beat]


def _is_good_play(rating: PlayRating) -> bool:
    return rating.cost + rating.doubt * _SHARE_OF_DOUBT_TO_MARK <= -_MIN_TO_MARK


def _rating(search: Search, played: Card) -> PlayRating:
    alternatives = search.ranked(_alternatives(search, played))
    return PlayRating(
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


# Stored ratings are kept under this number. Raise it with any change to what they would say.
VERSION = 4

_MAX_FINDINGS = 3
_WORK_A_STEP = 60_000


@dataclass(frozen=True)
class Review:
    hand: Hand
    ratings: tuple[PlayRating, ...] = ()
    """In the order played. Those that sifting has left unmarked are rough, and not final."""

    @property
    def final_ratings(self) -> list[PlayRating]:
        return [each for each in self.ratings if each.is_final]

    @property
    def is_finished(self) -> bool:
        """Whether every play has been sifted."""
        return len(self.ratings) == len(PACK)

    @property
    def has_rated_all(self) -> bool:
        return len(self.final_ratings) == len(PACK)

    @property
    def findings(self) -> list[PlayRating]:
        """The marked plays that did most to decide the hand, in the order played."""
        scores = self.hand.table.tally().verdict.scores

        def weight(rating: PlayRating) -> tuple[bool, bool, float]:
            is_mistake = rating.mark == Mark.MISTAKE
            told_in_the_end = is_mistake == (scores[rating.seat] < 0)
            return is_mistake, told_in_the_end, abs(rating.cost)

        marked = sorted((each for each in self.ratings if each.mark), key=weight, reverse=True)
        return sorted(marked[:_MAX_FINDINGS], key=lambda each: each.position)

    def taken_further(self) -> "Review":
        """One step toward the findings. The loser's plays come first, and the latest of those."""
        table = self.hand.table
        scores, done = table.tally().verdict.scores, {each.position for each in self.ratings}
        left = [at for at in reversed(range(len(PACK))) if at not in done]
        return self._after_step(sift, sorted(left, key=lambda at: scores[table.seat_of(at)]))

    def rated_further(self) -> "Review":
        """One step toward a final rating of every play, for a review that is finished."""
        return self._after_step(rate, [each.position for each in self.ratings if not each.is_final])

    def _after_step(
        self, weigh: Callable[[Hand, int], PlayRating], positions: list[int]
    ) -> "Review":
        """A step ends early at a mark."""
        ratings, work = {each.position: each for each in self.ratings}, 0
        for position in positions:
            ratings[position] = rating = weigh(self.hand, position)
            work += rating.work
            if rating.mark or work >= _WORK_A_STEP:
                break
        return Review(self.hand, tuple(ratings[each] for each in sorted(ratings)))
