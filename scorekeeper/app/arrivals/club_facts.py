"""Planning the club's facts that another copy has sent."""

from typing import NamedTuple

from ...club.accounts import Paid, noted_twice
from ...formats import facts
from ...formats.facts import Fact
from ...sync.versions import Log, Version
from ..accounts import with_todays_names

# The rest are offered under Standings.
_MOST_PAIRS_OFFERED = 20


class FactChange(NamedTuple):
    fact: Fact
    is_gone: bool


class ClubNews(NamedTuple):
    versions: tuple[Version, ...] = ()
    changes: tuple[FactChange, ...] = ()
    noted_twice: tuple[tuple[Paid, Paid], ...] = ()
    """Pairs of payments that these versions bring together."""

    @property
    def has_names(self) -> bool:
        return any(each.field.startswith(facts.Kind.NAME) for each in self.versions)


def news_in(ours: Log, both: Log) -> ClubNews:
    added = tuple(each for each in both if each.id not in ours.by_id)
    facts.require_room(len(both))
    known = _noted_twice(ours)
    twice = [pair for key, pair in _noted_twice(both).items() if key not in known]
    return ClubNews(added, tuple(changes_between(ours, both)), tuple(twice[:_MOST_PAIRS_OFFERED]))


def changes_between(before: Log, after: Log) -> list[FactChange]:
    """In the fields of which `after` has versions that `before` lacks."""
    changes = []
    for field in dict.fromkeys(each.field for each in after if each.id not in before.by_id):
        old, new = facts.standing(before, field), facts.standing(after, field)
        known = set(old)
        changes += [FactChange(each, False) for each in new if each not in known]
        changes += [FactChange(each, True) for each in old[:1] if not new]
    return changes


def _noted_twice(log: Log) -> dict[str, tuple[Paid, Paid]]:
    paid = with_todays_names(facts.payments(log), facts.spellings(log).player)
    return {f"{first.id} {second.id}": (first, second) for first, second in noted_twice(paid)}
