"""Telling whether two records are of one match, and which player in one is which in the other."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import permutations

from ..jazz.agreement import combined
from ..jazz.entries import reseated, tally_of
from ..jazz.errors import RuleError
from ..jazz.match import Match, Row
from ..jazz.names import name_key
from ..jazz.seats import Seating, spread
from . import fields
from .hand_text import hand_from_text, hand_to_text, seating_of
from .versions import Log, Version

# Roughly the logarithm of how much likelier each is in one match kept twice than in two matches.
# Equal scores come by chance in one hand of three.
_EQUAL_POINTS, _EQUAL_SCORES, _UNEQUAL = 6, 1, -3
LIKELY_TWINS, SURE_TWINS = 6, 12


def origins_in(ours: Log, theirs: Log, size: int, *, kept_apart: bool = False) -> Seating:
    """For each of their players, that player's origin in our copy.

    Origins differ when the copies were `kept_apart` from the start, or one began as an export
    after seats had been swapped. Where names have changed places, the hands tell who is who.
    """
    own, other = (_names(log, size) for log in (ours, theirs))
    if not kept_apart and [first for first, _ in own] == [first for first, _ in other]:
        return tuple(range(size))
    own_scores, other_scores = (_scores(log, size) for log in (ours, theirs))

    def fit(order: Seating) -> tuple[int, int, int]:
        pairs = [(own[origin], other[at]) for at, origin in enumerate(order)]
        moved = {(field, tuple(scores[at] for at in order)) for field, scores in own_scores}
        first_names, any_names = (sum(bool(a[n] & b[n]) for a, b in pairs) for n in (0, 1))
        return any_names, len(moved & other_scores), first_names

    return max(permutations(range(size)), key=fit)


def relabelled(versions: Iterable[Version], origins: Seating) -> list[Version]:
    """The same history, with the player of origin `n` given the origin `origins[n]`."""
    if origins == tuple(sorted(origins)):
        return list(versions)
    made: dict[str, Version] = {}
    for version in versions:
        field, value = _relabelled(version.field, version.value, origins)
        parents = (made[parent].id for parent in version.parents)
        made[version.id] = Version.of(field, value, parents, version.salt, version.at)
    return list(made.values())


def likeness(first: Match, second: Match) -> int:
    """How strongly the hands that both have suggest one match that was kept twice."""
    order = seats_by_name(first.players, second.players)
    if order is None or first.kind is not second.kind:
        return 0

    def of_hand(ours: Row, theirs: Row) -> int:
        with suppress(RuleError):  # They may count by other rules.
            if combined(ours.entry, reseated(theirs.entry, order), ours.dealer, first.rules):
                is_counted = ours.verdict.condition and theirs.verdict.condition
                return _EQUAL_POINTS if is_counted else _EQUAL_SCORES
        return _UNEQUAL

    return sum(map(of_hand, first.rows, second.rows))


def seats_by_name(ours: Sequence[str], theirs: Sequence[str]) -> Seating | None:
    """Their seat for each of our players. One name may be spelt differently."""
    own, other = ([name_key(name) for name in names] for names in (ours, theirs))
    spare = [seat for seat, key in enumerate(other) if key not in own]
    if len(own) != len(other) or len(spare) > 1:
        return None
    return tuple(other.index(key) if key in other else spare[0] for key in own)


def _names(log: Log, size: int) -> list[tuple[set[str], set[str]]]:
    """By origin: the names that the player began with, and all that they have had."""
    histories = (log.of_field(field) for field in fields.NAMES[:size])
    return [
        (
            {name_key(each.value) for each in history if not each.parents},
            {name_key(each.value) for each in history},
        )
        for history in histories
    ]


def _scores(log: Log, size: int) -> set[tuple[str, tuple[int, ...]]]:
    """Every entry's field, and its scores by origin."""
    found = set()
    for version in log:
        if version.field in fields.HAND_NUMBERS and version.value:
            entry, rules = hand_from_text(version.value, tuple(range(size)))
            scores = tally_of(entry, rules=rules).verdict.scores
            found.add((version.field, spread(scores, entry.seats, size, 0)))
    return found


def _relabelled(field: str, value: str, origins: Seating) -> tuple[str, str]:
    if field in fields.NAMES:
        return fields.NAMES[origins[fields.NAMES.index(field)]], value
    if field in (fields.SEATING, fields.DEALER):
        return field, fields.seating_to_text(tuple(origins[int(each)] for each in value))
    if field in fields.HAND_NUMBERS and value:
        seating = seating_of(value, len(origins))
        entry, rules = hand_from_text(value, seating)
        return field, hand_to_text(entry, tuple(origins[each] for each in seating), rules)
    return field, value
