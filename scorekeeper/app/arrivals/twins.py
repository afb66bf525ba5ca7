"""One match that two phones have kept apart from its start, and joining the two."""

from collections.abc import Iterator
from functools import lru_cache

from sqlite_utils import Database

from ...jazz.errors import ConflictError
from ...jazz.match import Match
from ...jazz.rules import JAZZ
from ...store import matches, versions
from ...store.connection import writing
from ...sync import fields
from ...sync.matching import Copy, are_twins
from ...sync.versions import Source
from ..changing import now
from .writing import bring_in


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


def join(db: Database, *ids: str) -> Match:
    """Make one match of two. Every copy keeps the same one of them: the one whose id is first."""
    kept, other = sorted(ids)
    with writing(db):
        ours, theirs = (Copy(each, versions.load(db, each)) for each in (kept, other))
        if kept not in (each.value for each in theirs.log.live(fields.JOINED)):
            rules = {matches.load(db, each).rules for each in ids}
            if kept == other or not (are_twins(ours, theirs) or are_twins(theirs, ours)):
                raise ConflictError("not_twins")
            if len(rules) > 1 and JAZZ in rules:
                # Plain Jazz has no version of its own, and would give way unasked.
                plain = fields.UNWRITTEN[fields.RULES]
                theirs.log.write(fields.RULES, plain, Source.PLAYER, now(), replacing=())
            theirs.log.write(fields.JOINED, kept, Source.DERIVED, now())
            bring_in(db, [theirs])
        return matches.load(db, kept)
