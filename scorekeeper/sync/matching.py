"""Whether two copies are of one match, and which player in one is which in the other."""

from collections import Counter
from enum import IntEnum, auto
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from ..jazz.entries import tally_of
from ..jazz.match import Match
from ..jazz.names import differ_by_a_letter, name_key
from ..jazz.seats import Seating, spread
from . import fields
from .checking import size_of
from .hand_text import hand_from_text
from .reading import read
from .versions import Log, Source

# The evidence of one hand, roughly in bits: by chance, two hands have equal points once in 1,000
# and equal scores once in 3.
EQUAL_POINTS, EQUAL_SCORES, _UNEQUAL = 10.0, 1.7, -3.0
# Of a hand that was entered very often, the first few entries and the last few are compared.
_FEW = 4

Figures = tuple[int | None, ...]


class Count(NamedTuple):
    """Of one hand, by origin."""

    points: Figures | None
    scores: Figures

    def at(self, origins: Seating) -> "Count":
        points = self.points and tuple(self.points[each] for each in origins)
        return Count(points, tuple(self.scores[each] for each in origins))

    def evidence(self, other: "Count") -> float:
        if self.points and other.points:
            return EQUAL_POINTS * (self.points == other.points)
        return EQUAL_SCORES * (self.scores == other.scores)


class Copy:
    """One match with its history, from any source. Its figures are by origin."""

    def __init__(self, match_id: str, log: Log) -> None:
        self.id, self.log = match_id, log

    @classmethod
    def of(cls, match: Match, at: int = 0) -> "Copy":
        """For a match that has no history, as in a sheet."""
        copy = cls(match.id, Log())
        fields.write_changes(copy.log, None, match, Source.DERIVED, at)
        copy.match = match
        return copy

    @cached_property
    def match(self) -> Match:
        return read(self.id, self.log).match

    @property
    def kind(self) -> str:
        """With the number of players."""
        return self.log.of_field(fields.KIND)[0].value

    @cached_property
    def first_names(self) -> list[set[str]]:
        histories = map(self.log.of_field, fields.NAMES[: size_of(self.log)])
        return [{name_key(each.value) for each in names if not each.parents} for names in histories]

    @cached_property
    def names(self) -> list[set[str]]:
        """All that each player has been called."""
        histories = map(self.log.of_field, fields.NAMES[: size_of(self.log)])
        return [{name_key(each.value) for each in names} for names in histories]

    @cached_property
    def counts(self) -> list[list[Count]]:
        """What has been entered for each hand, also if it was taken back."""
        counts: list[list[Count]] = []
        while history := self.log.of_field(fields.hand_field(len(counts) + 1)):
            texts = [each.value for each in history if each.value]
            counts.append(list(map(self._count, texts[:_FEW] + texts[_FEW:][-_FEW:])))
        return counts

    def _count(self, text: str) -> Count:
        size = len(self.names)
        entry, rules = hand_from_text(text, tuple(range(size)))
        tally = tally_of(entry, rules=rules)
        points = spread(tally.points, entry.seats, size, None) if tally.verdict.condition else None
        return Count(points, spread(tally.verdict.scores, entry.seats, size, 0))


def line_up(ours: Copy, theirs: Copy) -> Seating:
    """For each of their players, that player's origin in our copy.

    Names decide, and then hands. But if another order loses no hand that agrees by the names, and
    gains several with equal points, the names were written over the wrong columns.
    """

    def in_common(own: list[set[str]], other: list[set[str]], order: Seating) -> int:
        return sum(not own[origin].isdisjoint(other[at]) for at, origin in enumerate(order))

    def fit(order: Seating) -> tuple[float, int]:
        first_names = in_common(ours.first_names, theirs.first_names, order)
        return sum(_evidence(ours, theirs, order)), first_names

    def gained(order: Seating) -> int:
        pairs = list(zip(by_hand, _evidence(ours, theirs, order), strict=True))
        return 0 if any(new < old for old, new in pairs) else pairs.count((0, EQUAL_POINTS))

    orders = permutations(range(len(ours.names)))
    named = {order: in_common(ours.names, theirs.names, order) for order in orders}
    most = max(named.values())
    by_name = max((order for order in named if named[order] == most), key=fit)
    by_hand = _evidence(ours, theirs, by_name)
    if by_hand.count(0) < 2:
        return by_name
    by_points = max(named, key=gained)
    return by_points if gained(by_points) > 1 else by_name


def _evidence(ours: Copy, theirs: Copy, origins: Seating) -> list[float]:
    """For each hand that both have. It is 0 where they differ."""
    return [
        max((own.at(origins).evidence(other) for own in owns for other in others), default=0)
        for owns, others in zip(ours.counts, theirs.counts, strict=False)
    ]


class Sameness(IntEnum):
    NO = 0
    MAYBE = auto()
    SURE = auto()


class Resemblance(NamedTuple):
    origins: Seating
    """As `line_up` gives them."""
    strangers: list[bool]
    """For each name of theirs that ours has never had: whether it is only spelt differently."""
    evidence: float
    shared: int
    """How many hands both have."""
    differing: int
    found: int
    """How many of their hands have the points of one of ours, whatever its number."""
    is_identical: bool

    def sameness(self, days_apart: int | None) -> Sameness:
        """`days_apart` is None if a date is not known."""
        if not all(self.strangers) and len(self.strangers) > 1:
            return Sameness.MAYBE if self.evidence >= 3 * EQUAL_POINTS else Sameness.NO
        # In hands with equal points.
        least, sure = 1.0, 2.0
        if all(self.strangers) and days_apart in (0, 1, None):
            least = 0.5 if days_apart else 0
            sure = 2 if days_apart != 0 else 0 if self.is_identical else 1
        if self.evidence <= 0 or self.evidence < least * EQUAL_POINTS:
            return Sameness.NO
        return Sameness.SURE if self.evidence >= sure * EQUAL_POINTS else Sameness.MAYBE


def compare(ours: Copy, theirs: Copy) -> Resemblance | None:
    """None if they differ in kind, or in the number of players."""
    if ours.kind != theirs.kind:
        return None
    origins, every_name = line_up(ours, theirs), set().union(*ours.names)
    strangers = [
        any(differ_by_a_letter(name, own) for name in names for own in ours.names[origin])
        for names, origin in zip(theirs.names, origins, strict=True)
        if names.isdisjoint(every_name)
    ]
    by_hand = _evidence(ours, theirs, origins)
    unclaimed = Counter(own.at(origins).points for owns in ours.counts for own in owns)
    is_found = []
    for others in theirs.counts:
        points = others[-1].points if others else None
        is_found.append(bool(points) and unclaimed[points] > 0)
        unclaimed[points] -= 1
    # A row that was added or removed has moved the hands after it.
    evidence = sum(
        in_place or (EQUAL_POINTS / 2 if elsewhere else _UNEQUAL)
        for in_place, elsewhere in zip(by_hand, is_found, strict=False)
    )
    differing = by_hand.count(0)
    is_identical = not differing and len(ours.counts) == len(theirs.counts)
    return Resemblance(
        origins, strangers, evidence, len(by_hand), differing, sum(is_found), is_identical
    )


def are_twins(ours: Copy, theirs: Copy) -> bool:
    """Whether they are surely one match, which two phones have kept apart from its start."""
    found = compare(ours, theirs)
    days_apart = abs(ours.match.date - theirs.match.date).days
    return found is not None and found.sameness(days_apart) is Sameness.SURE
