"""How much a match in a sheet looks like a stored one, and who in it is who."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from ...jazz.entries import tally_of
from ...jazz.match import Match
from ...jazz.names import name_key
from ...jazz.seats import Seating, spread
from ...sync import fields
from ...sync.hand_text import hand_from_text
from ...sync.versions import Log

# Roughly in bits: by chance two hands have equal points once in 1,000, equal scores once in 3.
OF_POINTS, _OF_SCORES, _OF_A_DIFFERENCE = 10.0, 1.7, -3.0

Figures = tuple[int | None, ...]


class Count(NamedTuple):
    """Of one hand, by seat."""

    points: Figures | None
    scores: Figures

    def at(self, seats: Seating) -> "Count":
        points = self.points and tuple(self.points[seat] for seat in seats)
        return Count(points, tuple(self.scores[seat] for seat in seats))

    def likeness(self, other: "Count") -> float:
        if self.points and other.points:
            return OF_POINTS * (self.points == other.points)
        return _OF_SCORES * (self.scores == other.scores)


def counts_of(match: Match) -> list[Count]:
    return [Count(row.points if row.verdict.condition else None, row.scores) for row in match.rows]


class Stored:
    """A stored match, with what it has been."""

    def __init__(self, match: Match, log: Log) -> None:
        self.match, self.log = match, log

    @cached_property
    def names(self) -> list[set[str]]:
        """By seat, the key of every name that the player has had in it."""
        histories = (self.log.of_field(fields.NAMES[origin]) for origin in self.match.seating)
        return [{name_key(each.value) for each in history} for history in histories]

    @cached_property
    def counts(self) -> list[list[Count]]:
        """By hand, all that has been entered, also of hands that were taken back."""
        counts: list[list[Count]] = []
        while history := self.log.of_field(fields.hand_field(len(counts) + 1)):
            counts.append([self._count(each.value) for each in history if each.value])
        return counts

    def _count(self, text: str) -> Count:
        entry, rules = hand_from_text(text, self.match.seating)
        tally, size = tally_of(entry, rules=rules), self.match.size
        points = spread(tally.points, entry.seats, size, None) if tally.verdict.condition else None
        return Count(points, spread(tally.verdict.scores, entry.seats, size, 0))


class Likeness(NamedTuple):
    seats: Seating
    """For each seat in the file, that player's seat in the stored match."""
    strangers: tuple[tuple[str, str], ...]
    """The keys of the names that the stored match has never had, with those that it has."""
    weight: float
    shared: int
    """How many hands both have."""
    differing: int


def compare(match: Match, keys: Sequence[set[str]], stored: Stored) -> Likeness:
    """`keys` has, by seat, each spelling that the file's name may stand for."""
    now = list(map(name_key, stored.match.players))
    counts = counts_of(match)

    def by_name(seats: Seating) -> tuple[int, int]:
        pairs = list(zip(keys, seats, strict=True))
        known = sum(not own.isdisjoint(stored.names[seat]) for own, seat in pairs)
        return known, sum(now[seat] in own for own, seat in pairs)

    def by_points(seats: Seating) -> int:
        pairs = zip(counts, stored.counts, strict=False)
        return sum(any(own.points == old.at(seats).points for old in olds) for own, olds in pairs)

    orders = sorted(permutations(match.seats), key=by_name, reverse=True)
    seats = orders[0]
    # Names may have been written over the wrong columns, and mended.
    if counts and all(count.points for count in counts) and not by_points(seats):
        best = max(orders, key=by_points)
        seats = best if by_points(best) > 1 else seats
    every_name = set().union(*stored.names)
    strangers = tuple(
        (name_key(name), now[seat])
        for name, own, seat in zip(match.players, keys, seats, strict=True)
        if own.isdisjoint(every_name)
    )
    theirs = [[count.at(seats) for count in olds] for olds in stored.counts]
    return Likeness(seats, strangers, *_weighed(counts, theirs))


def _weighed(counts: list[Count], theirs: list[list[Count]]) -> tuple[float, int, int]:
    """A row that was added or removed has moved the hands after it, so points count anywhere."""
    elsewhere = Counter(old.points for olds in theirs for old in olds)
    weight, shared, differing = 0.0, min(len(counts), len(theirs)), 0
    for own, olds in zip(counts, theirs, strict=False):
        likeness = max(map(own.likeness, olds))
        differing += not likeness
        if not likeness and own.points and elsewhere[own.points] > 0:
            likeness = OF_POINTS / 2
        elsewhere[own.points] -= 1
        weight += likeness or _OF_A_DIFFERENCE
    return weight, shared, differing
