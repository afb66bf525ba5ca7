"""One match that two phones have kept apart from its start, and joining the two."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from sqlite_utils import Database

from ...formats.ids import made_at
from ...jazz.errors import ConflictError
from ...jazz.match import Match, MatchKind, Status
from ...jazz.names import name_key
from ...jazz.rules import JAZZ
from ...store import group, matches, versions
from ...store.connection import write_transaction
from ...sync import fields
from ...sync.matching import Copy, are_twins
from ...sync.versions import Source
from ..changing import now
from .plan import Plan
from .planner import import_copies

_SECONDS_APART_AT_ONCE = 10 * 60


class StoredCopies:
    """Keeps those that were last asked for, since a file's matches have neighbours in common."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.find = lru_cache(maxsize=256)(self._find)
        self.ids_near = lru_cache(maxsize=16)(lambda date: matches.ids_near(db, date))

    def _find(self, match_id: str) -> Copy | None:
        """Also a deleted one. One that was joined leads to the match that it became."""
        while (state := matches.state(self._db, match_id)) and state.joined:
            match_id = state.joined
        if not state:
            return None
        copy = Copy(match_id, versions.load(self._db, match_id))
        copy.match = matches.load(self._db, match_id, even_deleted=True)
        return copy

    def twins_of(self, copy: Copy, ids: list[str]) -> Iterator[Copy]:
        others = filter(None, (self.find(each) for each in ids if each != copy.id))
        return (each for each in others if not each.match.deleted and are_twins(each, copy))


def twin_of(db: Database, match: Match) -> Match | None:
    stored = StoredCopies(db)
    copy = stored.find(match.id)
    twins = stored.twins_of(copy, stored.ids_near(match.date)) if copy else ()
    return next((each.match for each in twins), None)


def same_table(db: Database, match: Match) -> Match | None:
    """In a group: another match that the same players started at the same time."""
    if group.is_watched(db) or not group.holds(db, match.id):
        return None
    near = (each for each in matches.ids_near(db, match.date) if _are_close(match.id, each))
    found = filter(None, (matches.find(db, each) for each in near))
    at_once = (each for each in found if _started_at_once(match, each) and _is_likely(match, each))
    return next((each for each in at_once if _may_be_joined(db, match, each)), None)


def _are_close(one_id: str, other_id: str) -> bool:
    return one_id != other_id and abs(made_at(one_id) - made_at(other_id)) < _SECONDS_APART_AT_ONCE


def _started_at_once(one: Match, other: Match) -> bool:
    return (
        _are_close(one.id, other.id)
        and one.kind is other.kind is MatchKind.TABLE
        and one.date == other.date
        and set(map(name_key, one.players)) == set(map(name_key, other.players))
    )


def _is_likely(one: Match, other: Match) -> bool:
    """Spares a page the full comparison of every match that was typed in from paper."""
    return one.status is other.status is Status.OPEN or _first_points(one) == _first_points(other)


def _first_points(match: Match) -> set[int | None]:
    return {*match.row(1).points} if match.hands else set()


def _may_be_joined(db: Database, one: Match, other: Match) -> bool:
    """Nobody sits at two tables, so two open matches need no hand in common."""
    if one.status is other.status is Status.OPEN and _started_at_once(one, other):
        return True
    ours, theirs = (Copy(each.id, versions.load(db, each.id)) for each in (one, other))
    return one.id != other.id and (are_twins(ours, theirs) or are_twins(theirs, ours))


def join(db: Database, *ids: str) -> Match:
    """Make one match of two. Every copy keeps the same one of them: the one whose id is first."""
    kept, other = sorted(ids)
    with write_transaction(db):
        theirs = Copy(other, versions.load(db, other))
        if kept not in (each.value for each in theirs.log.heads(fields.JOINED)):
            both = [matches.load(db, each) for each in ids]
            rules = {each.rules for each in both}
            if not _may_be_joined(db, *both):
                raise ConflictError("not_twins")
            if len(rules) > 1 and JAZZ in rules:
                # Plain Jazz has no version of its own, and would give way unasked.
                plain = fields.UNWRITTEN[fields.RULES]
                theirs.log.write(fields.RULES, plain, Source.PLAYER, now(), replacing=())
            theirs.log.write(fields.JOINED, kept, Source.DERIVED, now())
            import_copies(db, [theirs])
        return matches.load(db, kept)


def join_twins(db: Database, plan: Plan, chosen: Collection[str]) -> str | None:
    """After `plan` has been applied. Gives the id of its match, if it had just one."""
    only = plan.only_match
    for each in plan.imported:
        if each.match_id in chosen and each.twin_id and matches.find(db, each.twin_id):
            joined = join(db, each.match_id, each.twin_id)
            only = only and joined.id
    return only
