"""Telling whether two records are of one match, and which player in one is which in the other."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from ..jazz.agreement import combined
from ..jazz.entries import reseated
from ..jazz.errors import RuleError
from ..jazz.match import Match
from ..jazz.names import name_key
from ..jazz.seats import Seating
from . import fields
from .hand_text import hand_from_text, hand_to_text, seating_of
from .versions import Log, Version

# One equal count is too often chance, and equal scores say less still.
_LEAST_LIKENESS = 4
_LIKENESS_OF_POINTS, _LIKENESS_OF_SCORES = 2, 1


def origins_in(ours: Log, theirs: Log, size: int) -> Seating:
    """For each of their players, that player's origin in our copy.

    Origins differ when one copy began as an export, after seats had been swapped.
    """
    own, other = (_names(log, size) for log in (ours, theirs))
    if [first for first, _ in own] == [first for first, _ in other]:
        return tuple(range(size))

    def fit(order: Seating) -> tuple[int, int]:
        pairs = [(own[origin], other[at]) for at, origin in enumerate(order)]
        return sum(bool(a[0] & b[0]) for a, b in pairs), sum(bool(a[1] & b[1]) for a, b in pairs)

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


def are_twins(first: Match, second: Match) -> bool:
    """Whether they look like one match that was kept twice: most hands that both have agree."""
    order = _seats_by_name(first.players, second.players)
    if order is None or first.kind is not second.kind:
        return False
    both = list(zip(first.rows, second.rows, strict=False))
    likeness = agreeing = 0
    for ours, theirs in both:
        try:
            agreed = combined(ours.entry, reseated(theirs.entry, order), ours.dealer, first.rules)
        except RuleError:
            return False
        is_counted = ours.verdict.condition and theirs.verdict.condition
        agreeing += agreed is not None
        likeness += bool(agreed) * (_LIKENESS_OF_POINTS if is_counted else _LIKENESS_OF_SCORES)
    is_all_there_is = agreeing == len(both) and likeness == _LIKENESS_OF_POINTS * agreeing > 0
    return is_all_there_is or (likeness >= _LEAST_LIKENESS and 3 * agreeing >= 2 * len(both))


def _seats_by_name(ours: Sequence[str], theirs: Sequence[str]) -> Seating | None:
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
