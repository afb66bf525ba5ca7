"""Whether two copies are of one match, and which player in one is which in the other."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from ..jazz.entries import tally_of
from ..jazz.lineups import origin_for
from ..jazz.match import Match
from ..jazz.names import name_key
from ..jazz.seats import MAX_PLAYERS, Lineup, Origin, Seating, spread
from . import fields
from .checking import size_at_start
from .hand_text import hand_from_text, hand_to_text, origins_of
from .reading import read
from .versions import Log, Source, Version

# For lining players up, in bits: by chance two hands have equal points once in 1,000, and equal
# scores once in 3.
_EQUAL_POINTS, _EQUAL_SCORES = 10.0, 1.7
# With so many hands, scores alone seldom agree by chance.
_MANY_HANDS = 8
# Of a hand that was entered very often, the first few entries and the last few are compared.
_FEW = 4

Figures = tuple[int | None, ...]
Order = tuple[int, ...]
"""For each of their players, the index of one of ours, or beyond those for someone we lack."""


class Count(NamedTuple):
    """Of one hand, with an item for each of its copy's `origins`."""

    points: Figures | None
    scores: Figures

    def at(self, order: Order) -> "Count":
        size = len(self.scores)
        points = self.points and tuple(self.points[at] if at < size else None for at in order)
        return Count(points, tuple(self.scores[at] if at < size else 0 for at in order))

    def evidence(self, other: "Count") -> float:
        if self.points and other.points:
            return _EQUAL_POINTS * (self.points == other.points)
        return _EQUAL_SCORES * (self.scores == other.scores)


class Copy:
    """One match with its history, from any source."""

    def __init__(self, match_id: str, log: Log) -> None:
        self.id, self.log = match_id, log

    @classmethod
    def of(cls, match: Match, at: int = 0) -> "Copy":
        """For a match that has no history, as in a sheet."""
        copy = cls(match.id, Log())
        fields.append_versions(copy.log, None, match, Source.DERIVED, at)
        copy.match = match
        return copy

    @cached_property
    def match(self) -> Match:
        return read(self.id, self.log).match

    @property
    def kind(self) -> str:
        return self.log.of_field(fields.KIND)[0].value.split()[0]

    @cached_property
    def origins(self) -> Seating:
        return tuple(fields.origins_in(self.log)[:MAX_PLAYERS])

    @cached_property
    def first_names(self) -> list[set[str]]:
        histories = map(self.log.of_field, map(fields.name_field, self.origins))
        return [{name_key(each.value) for each in names if not each.parents} for names in histories]

    @property
    def founders(self) -> list[set[str]]:
        """Two copies that agree on these give everyone the same origin."""
        return self.first_names[: size_at_start(self.log)]

    @cached_property
    def names(self) -> list[set[str]]:
        """All that each player has been called."""
        histories = map(self.log.of_field, map(fields.name_field, self.origins))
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
        entry, rules = hand_from_text(text, self.origins)
        tally = tally_of(entry, rules=rules)
        points = spread(tally.points, entry.seats, size, None) if tally.verdict.condition else None
        return Count(points, spread(tally.verdict.scores, entry.seats, size, 0))


def line_up(ours: Copy, theirs: Copy) -> dict[Origin, Origin]:
    """Each of their players' origin in our copy. Someone whom we lack gets a new one."""
    return _origins_for(ours, theirs, _best_order(ours, theirs))


def _origins_for(ours: Copy, theirs: Copy, order: Order) -> dict[Origin, Origin]:
    pairs = zip(theirs.origins, order, strict=True)
    origins = {origin: ours.origins[at] for origin, at in pairs if at < len(ours.origins)}
    taken = set(ours.origins)
    for origin, name in sorted(fields.names_in(theirs.log).items()):
        if origin not in origins:
            origins[origin] = origin_for(name, taken)
            taken.add(origins[origin])
    return origins


def _best_order(ours: Copy, theirs: Copy) -> Order:
    """Names decide, and then hands. But if another order loses no hand that agrees by the names,
    and gains several with equal points, the names were written over the wrong columns."""

    def in_common(own: list[set[str]], other: list[set[str]], order: Order) -> int:
        pairs = zip(order, other, strict=True)
        return sum(at < len(own) and not own[at].isdisjoint(names) for at, names in pairs)

    def fit(order: Order) -> tuple[float, int]:
        first_names = in_common(ours.first_names, theirs.first_names, order)
        return sum(_evidence(ours, theirs, order)), first_names

    def gained(order: Order) -> int:
        pairs = list(zip(by_hand, _evidence(ours, theirs, order), strict=True))
        return 0 if any(new < old for old, new in pairs) else pairs.count((0, _EQUAL_POINTS))

    orders = permutations(range(max(len(ours.names), len(theirs.names))), len(theirs.names))
    named = {order: in_common(ours.names, theirs.names, order) for order in orders}
    most = max(named.values())
    by_name = max((order for order in named if named[order] == most), key=fit)
    by_hand = _evidence(ours, theirs, by_name)
    if by_hand.count(0) < 2:
        return by_name
    by_points = max(named, key=gained)
    return by_points if gained(by_points) > 1 else by_name


def _evidence(ours: Copy, theirs: Copy, order: Order) -> list[float]:
    """For each hand that both have. It is 0 where they differ."""
    return [
        max((own.at(order).evidence(other) for own in owns for other in others), default=0)
        for owns, others in zip(ours.counts, theirs.counts, strict=False)
    ]


class Likeness(NamedTuple):
    """What two copies have in common. It only ever leads to a question."""

    origins: Seating
    """For each of their `origins`, ours."""
    strangers: int
    """How many of their names ours has never had."""
    shared: int
    """How many hands both have."""
    equal: int
    """How many of those agree, also where a row that was added or removed has moved them."""
    equal_points: int
    """How many agree in their points, and not only in their scores."""

    @property
    def nearly_all_agree(self) -> bool:
        return self.equal > 0 and self.shared - self.equal <= max(1, self.shared // 4)

    def may_be_one_match(self, days_apart: int | None) -> bool:
        """Generous. `days_apart` is None if a date is not known."""
        half_agree = self.equal_points > 0 and 2 * self.equal >= self.shared
        if self.strangers > 1:
            by_scores = self.nearly_all_agree and self.shared >= _MANY_HANDS
            return by_scores or (half_agree and self.equal_points > 1)
        if days_apart == 0:
            is_too_short_to_tell = self.shared == 1 and not self.strangers
            return self.equal_points > 0 or self.nearly_all_agree or is_too_short_to_tell
        return half_agree or (self.nearly_all_agree and (days_apart is None or self.equal > 2))


def compare(ours: Copy, theirs: Copy) -> Likeness | None:
    """None if one was played at a table, and the other on the screen."""
    if ours.kind != theirs.kind:
        return None
    order, every_name = _best_order(ours, theirs), set().union(*ours.names)
    strangers = sum(names.isdisjoint(every_name) for names in theirs.names)
    unclaimed = Counter(own.at(order).points for owns in ours.counts for own in owns)
    by_hand, equal, equal_points = _evidence(ours, theirs, order), 0, 0
    for in_place, others in zip(by_hand, theirs.counts, strict=False):
        points = others[-1].points if others else None
        has_points = in_place == _EQUAL_POINTS or (bool(points) and unclaimed[points] > 0)
        unclaimed[points] -= 1
        equal, equal_points = equal + bool(in_place or has_points), equal_points + has_points
    origins = tuple(map(_origins_for(ours, theirs, order).__getitem__, theirs.origins))
    return Likeness(origins, strangers, len(by_hand), equal, equal_points)


def are_twins(ours: Copy, theirs: Copy) -> bool:
    """Whether two phones seem to have kept one match apart from its start. A join cannot be
    undone, so this asks for more than `may_be_one_match` does."""
    found = compare(ours, theirs)
    if not found or found.strangers > 1 or 2 * found.equal <= found.shared:
        return False
    if found.equal_points > 1 or (found.nearly_all_agree and found.shared >= _MANY_HANDS):
        return True
    is_identical = found.equal == len(ours.counts) == len(theirs.counts)
    is_same_table = not found.strangers and ours.match.date == theirs.match.date
    return is_same_table and (found.equal_points > 0 or is_identical)


def relabelled(versions: Iterable[Version], theirs: Copy, ours: Copy) -> list[Version]:
    """Versions of their copy, with each player given the origin that they have in ours."""
    origins, kind = line_up(ours, theirs), ours.log.of_field(fields.KIND)[0].value
    made: dict[str, Version] = {}
    for version in versions:
        field, value = _relabelled_value(version.field, version.value, origins)
        value = kind if field == fields.KIND else value
        parents = (made[parent].id for parent in version.parents)
        made[version.id] = Version.of(field, value, parents, version.salt, version.at)
    return list(made.values())


def _relabelled_value(field: str, value: str, origins: Mapping[Origin, Origin]) -> tuple[str, str]:
    ours = origins.__getitem__
    if fields.is_name(field):
        return fields.name_field(ours(fields.origin_named(field))), value
    if field == fields.DEALER:
        return field, str(ours(int(value)))
    if field == fields.SEATING:
        seating, left = fields.lineup_from_text(value)
        return field, fields.lineup_to_text(
            Lineup(tuple(map(ours, seating)), frozenset(map(ours, left)))
        )
    if field in fields.HAND_NUMBERS and value:
        entry, rules = hand_from_text(value, seating := origins_of(value))
        return field, hand_to_text(entry, tuple(map(ours, seating)), rules)
    return field, value
