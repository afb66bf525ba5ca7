"""The review of a whole hand, made in short steps with the likeliest findings first."""

from dataclasses import dataclass

from ...jazz.cards import PACK
from ...jazz.hand import Hand
from .rating import Mark, Rating, glance_at, rate

# Stored ratings are kept under this number. Raise it with any change to what they would say.
VERSION = 2

_MOST_FINDINGS = 3
_WORK_A_STEP = 60_000


@dataclass(frozen=True)
class Review:
    hand: Hand
    ratings: tuple[Rating, ...] = ()
    """None at first, and then one for every play, though not all are final at once."""

    @property
    def final_ratings(self) -> list[Rating]:
        return [each for each in self.ratings if each.is_final]

    @property
    def is_finished(self) -> bool:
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

    def taken_further(self, *, iterations: int | None = None) -> "Review":
        """One step, which ends early at a mark. The order of steps never changes a rating."""
        ratings = list(self.ratings or (glance_at(self.hand, at) for at in range(len(PACK))))
        work = 0
        for rough in sorted((each for each in ratings if not each.is_final), key=_unlikeliness):
            ratings[rough.position] = rating = rate(
                self.hand, rough.position, iterations=iterations
            )
            work += rating.work
            if rating.mark or work >= _WORK_A_STEP:
                break
        return Review(self.hand, tuple(ratings))


def _unlikeliness(rough: Rating) -> float:
    """How unlikely the play is to be marked. Mistakes and clear gaps are likeliest."""
    return rough.doubt / 2 - max(rough.cost, -rough.cost / 2)
