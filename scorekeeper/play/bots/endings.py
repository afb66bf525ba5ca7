"""How playouts end, and what that means to one player."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from ...jazz.scoring import Condition, Verdict
from ...jazz.seats import Seat


class Ending(NamedTuple):
    verdict: Verdict
    highest: Seat
    """Who has the most card points."""


Endings: TypeAlias = Counter[Ending]


class Fate(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"
    OTHER_OVER_LIMIT = "other_over_limit"
    OTHER_WITHOUT_TRICK = "other_without_trick"
    OTHERS_TIED = "others_tied"
    ALL_TRICKS = "all_tricks"
    MIDDLE = "middle"
    OVER_LIMIT = "over_limit"
    WITHOUT_TRICK = "without_trick"
    TIED = "tied"
    OTHER_HAS_ALL_TRICKS = "other_has_all_tricks"


# The fate of the player who stands apart, and that of the other two.
_FATES: dict[Condition | None, tuple[Fate, Fate]] = {
    Condition.ALL_TRICKS: (Fate.ALL_TRICKS, Fate.OTHER_HAS_ALL_TRICKS),
    Condition.NO_TRICK: (Fate.WITHOUT_TRICK, Fate.OTHER_WITHOUT_TRICK),
    Condition.OVER_100: (Fate.OVER_LIMIT, Fate.OTHER_OVER_LIMIT),
    Condition.EQUAL_POINTS: (Fate.OTHERS_TIED, Fate.TIED),
    Condition.MIDDLE: (Fate.MIDDLE, Fate.LOWEST),
}


def fate_of(ending: Ending, seat: Seat) -> Fate:
    apart, others = _FATES[ending.verdict.condition]
    if seat == ending.verdict.seat:
        return apart
    return Fate.HIGHEST if others == Fate.LOWEST and seat == ending.highest else others
