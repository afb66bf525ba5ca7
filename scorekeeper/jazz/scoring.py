"""Conditions A to E: from points and tricks to scores."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from .rules import JAZZ, Rules
from .seats import SEATS, Seat, Trio, trio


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
    condition: Condition | None
    """None when only the scores were written down."""
    seat: Seat | None
    """The player who stands apart; None when all three have equal points."""
    scores: Trio[int]
    outranked: tuple[Condition, ...]
    """Later conditions that also hold."""


def judge(points: Trio[int], took_trick: Trio[bool], rules: Rules = JAZZ) -> Verdict:
    """Apply the first condition that holds."""
    holding = list(_conditions_that_hold(points, took_trick, rules))
    if not holding:
        holding = [(Condition.MIDDLE, sorted(SEATS, key=points.__getitem__)[1])]
    (condition, seat), *later = holding
    scores = LEVEL if seat is None else _scores(seat, STAKES[condition])
    return Verdict(condition, seat, scores, tuple(each for each, _ in later))


def _scores(apart: Seat, stakes: tuple[int, int]) -> Trio[int]:
    own, others = stakes
    return trio(own if seat == apart else others for seat in SEATS)


def bare_scores(apart: Seat, *, won: bool) -> Trio[int]:
    """The scores of a hand that one player won alone, or lost, whatever the condition."""
    return _scores(apart, STAKES[Condition.ALL_TRICKS if won else Condition.MIDDLE])


LEVEL: Trio[int] = (0, 0, 0)
# All that a hand can score, as verdicts that name no condition.
BARE_VERDICTS = {LEVEL: Verdict(None, None, LEVEL, ())} | {
    bare_scores(seat, won=won): Verdict(None, seat, bare_scores(seat, won=won), ())
    for won in (False, True)
    for seat in SEATS
}


def _conditions_that_hold(
    points: Trio[int], took_trick: Trio[bool], rules: Rules
) -> Iterator[tuple[Condition, Seat | None]]:
    if took_trick.count(True) == 1:
        yield Condition.ALL_TRICKS, took_trick.index(True)
    if took_trick.count(False) == 1:
        yield Condition.NO_TRICK, took_trick.index(False)
    if max(points) > rules.most_points:
        yield Condition.OVER_100, points.index(max(points))
    if len(set(points)) < len(SEATS):
        apart = (seat for seat in SEATS if points.count(points[seat]) == 1)
        yield Condition.EQUAL_POINTS, next(apart, None)
