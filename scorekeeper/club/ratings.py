"""Ratings: openskill, folded over the matches that are over, in the order played."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

FEW_MATCHES = 10
_START = 25.0
_START_DOUBT = _START / 3
# How openskill's figure is shown: everyone starts at 1500.
_SHOWN_AT_START, _SHOWN_PER_UNIT = 1500, 20


class Rating(NamedTuple):
    skill: float
    doubt: float
    matches: int

    @property
    def value(self) -> int:
        return round(_SHOWN_AT_START + (self.skill - _START) * _SHOWN_PER_UNIT)

    @property
    def is_provisional(self) -> bool:
        return self.matches < FEW_MATCHES


UNRATED = Rating(_START, _START_DOUBT, 0)


class MatchResult(NamedTuple):
    date: str
    players: tuple[str, ...]
    places: tuple[int, ...]


Step = tuple[MatchResult, tuple[Rating, ...]]
"""A match, and its players' ratings after it."""


def fold(results: Sequence[MatchResult], earlier: Sequence[Step] = ()) -> list[Step]:
    """`earlier` is a former fold. It is used as far as its matches are still the same."""
    steps: list[Step] = []
    ratings: dict[str, Rating] = {}
    is_same = True
    for at, result in enumerate(results):
        is_same = is_same and at < len(earlier) and earlier[at][0] == result
        before = [ratings.get(player, UNRATED) for player in result.players]
        steps.append(earlier[at] if is_same else (result, _after(before, result.places)))
        ratings.update(zip(result.players, steps[-1][1], strict=True))
    return steps


def as_of(steps: Sequence[Step], last_day: str) -> dict[str, Rating]:
    ratings: dict[str, Rating] = {}
    for result, after in steps:
        if result.date <= last_day:
            ratings.update(zip(result.players, after, strict=True))
    return ratings


def over_time(steps: Sequence[Step], player: str) -> list[tuple[str, Rating]]:
    return [
        (result.date, after[result.players.index(player)])
        for result, after in steps
        if player in result.players
    ]


def _after(before: list[Rating], places: tuple[int, ...]) -> tuple[Rating, ...]:
    model = _model()
    teams = [[model.rating(each.skill, each.doubt)] for each in before]
    rated = model.rate(teams, ranks=list(places))
    return tuple(
        Rating(new.mu, new.sigma, old.matches + 1) for old, [new] in zip(before, rated, strict=True)
    )


@cache
def _model() -> "BradleyTerryFull":
    # Plackett-Luce can rate two who share a win below the third.
    # Imported late: keeping a score does not need it.
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(mu=_START, sigma=_START_DOUBT)
