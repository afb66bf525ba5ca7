"""The review of a whole hand, made in short steps with the likeliest findings first."""

from collections.abc import Callable
from dataclasses import dataclass

from ...jazz.cards import PACK
from ...jazz.hand import Hand
from .rating import Mark, Rating, rate, sift

# Stored ratings are kept under this number. Raise it with any change to what they would say.
VERSION = 4

_MOST_FINDINGS = 3
_WORK_A_STEP = 60_000


@dataclass(frozen=True)
class Review:
    hand: Hand
    ratings: tuple[Rating, ...] = ()
    """In the order played. Those that sifting has left unmarked are rough, and not final."""

    @property
    def final_ratings(self) -> list[Rating]:
        return [each for each in self.ratings if each.is_final]

    @property
    def is_finished(self) -> bool:
        """Whether every play has been sifted."""
        return len(self.ratings) == len(PACK)

    @property
    def has_rated_all(self) -> bool:
        return len(self.final_ratings) == len(PACK)

    @property
    def findings(self) -> list[Rating]:
        """The marked plays that did most to decide the hand, in the order played."""
        scores = self.hand.table.tally().verdict.scores

        def weight(rating: Rating) -> tuple[bool, bool, float]:
            is_mistake = rating.mark == Mark.MISTAKE
            told_in_the_end = is_mistake == (scores[rating.seat] < 0)
            return is_mistake, told_in_the_end, abs(rating.cost)

        marked = sorted((each for each in self.ratings if each.mark), key=weight, reverse=True)
        return sorted(marked[:_MOST_FINDINGS], key=lambda each: each.position)

    def taken_further(self) -> "Review":
        """One step toward the findings. The loser's plays come first, and the latest of those."""
        table = self.hand.table
        scores, done = table.tally().verdict.scores, {each.position for each in self.ratings}
        left = [at for at in reversed(range(len(PACK))) if at not in done]
        return self._after_step(sift, sorted(left, key=lambda at: scores[table.seat_of(at)]))

    def rated_further(self) -> "Review":
        """One step toward a final rating of every play, for a review that is finished."""
        return self._after_step(rate, [each.position for each in self.ratings if not each.is_final])

    def _after_step(self, weigh: Callable[[Hand, int], Rating], positions: list[int]) -> "Review":
        """A step ends early at a mark."""
        ratings, work = {each.position: each for each in self.ratings}, 0
        for position in positions:
            ratings[position] = rating = weigh(self.hand, position)
            work += rating.work
            if rating.mark or work >= _WORK_A_STEP:
                break
        return Review(self.hand, tuple(ratings[each] for each in sorted(ratings)))
