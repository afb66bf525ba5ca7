"""Conditions A to E: from points and tricks to scores."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from .seats import SEATS, Seat, Trio, trio

MOST_POINTS_ALLOWED = 100


class Condition(StrEnum):
    ALL_TRICKS = "A"
    NO_TRICK = "B"
    OVER_100 = "C"
    EQUAL_POINTS = "D"
    MIDDLE = "E"


# What the player who stands apart scores, and what each of the other two does.
STAKES = {
    Condition.ALL_TRICKS: (+2, -1),
    Condition.NO_TRICK: (-2, +1),
    Condition.OVER_100: (-2, +1),
    Condition.EQUAL_POINTS: (+2, -1),
    Condition.MIDDLE: (-2, +1),
}


class Verdict(NamedTuple):
    condition: Condition
    seat: Seat | None
    """The player who stands apart; None when all three have equal points."""
    scores: Trio[int]
    outranked: tuple[Condition, ...]
    """Later conditions that also hold."""


def judge(points: Trio[int], took_trick: Trio[bool]) -> Verdict:
    """Apply the first condition that holds."""
    holding = list(_conditions_that_hold(points, took_trick))
    if not holding:
        holding = [(Condition.MIDDLE, sorted(SEATS, key=points.__getitem__)[1])]
    (condition, seat), *later = holding
    own, others = (0, 0) if seat is None else STAKES[condition]
    scores = trio(own if each == seat else others for each in SEATS)
    return Verdict(condition, seat, scores, tuple(each for each, _ in later))


def _conditions_that_hold(
    points: Trio[int], took_trick: Trio[bool]
) -> Iterator[tuple[Condition, Seat | None]]:
    if took_trick.count(True) == 1:
        yield Condition.ALL_TRICKS, took_trick.index(True)
    if took_trick.count(False) == 1:
        yield Condition.NO_TRICK, took_trick.index(False)
    if max(points) > MOST_POINTS_ALLOWED:
        yield Condition.OVER_100, points.index(max(points))
    if len(set(points)) < len(SEATS):
        apart = (seat for seat in SEATS if points.count(points[seat]) == 1)
        yield Condition.EQUAL_POINTS, next(apart, None)
