"""Combining the matches that another copy of the app has sent with those that are here."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from sqlite_utils import Database

from ..formats import handover
from ..formats.handover import Copy
from ..jazz.errors import ConflictError, MalformedError
from ..jazz.match import Match
from ..jazz.rules import JAZZ
from ..store import copies, matches, versions
from ..store.connection import reading, writing
from ..store.matches import Update
from ..sync import fields
from ..sync.alignment import (
    LIKELY_TWINS,
    SURE_TWINS,
    likeness,
    origins_in,
    relabelled,
    seats_by_name,
)
from ..sync.checking import size_of
from ..sync.versions import DERIVED, MIGRATED, Log, Version
from . import players
from .changing import bring_in, now, prepare

# These say what became of one copy, and not what happened at the table.
_NOT_PASSED_ON = (fields.JOINED, fields.DELETED, fields.TURN)


class News(NamedTuple):
    before: Match | None
    after: Match
    twin: Match | None
    """A match here that looks like the same one, kept separately."""

    @property
    def is_sure_of_twin(self) -> bool:
        return self.twin is not None and likeness(self.after, self.twin) >= SURE_TWINS


class Receipt(NamedTuple):
    news: list[News]
    unchanged: int
    ids: list[str]
    """The matches that can be opened afterwards."""


def preview(db: Database, data: bytes) -> Receipt:
    sent = list(handover.read(data))
    with reading(db):
        return _receipt(db, list(_updates(db, sent)))


def receive(db: Database, data: bytes, joining: Collection[str] = ()) -> Receipt:
    """All of it, or nothing. `joining` names the new matches to join with their twins."""
    sent = list(handover.read(data))
    with writing(db):
        updates = list(_updates(db, sent))
        receipt = _receipt(db, updates)
        for update in updates:
            if update.added:
                bring_in(db, update)
        players.apply_merges(db, [each.after for each in receipt.news if not each.before])
        joined = {
            after.id: join(db, after.id, twin.id).id
            for _, after, twin in receipt.news
            if twin and after.id in joining and matches.find(db, twin.id)
        }
    return receipt._replace(ids=[joined.get(each, each) for each in receipt.ids])


def twin_of(match: Match, neighbours: Iterable[Match]) -> Match | None:
    others = (each for each in neighbours if each.id != match.id and not match.deleted)
    likest = max(others, key=partial(likeness, match), default=None)
    return likest if likest and likeness(match, likest) >= LIKELY_TWINS else None


def join(db: Database, *ids: str) -> Match:
    """Make one match of two. Every copy keeps the same one of them: the one whose id is first."""
    kept, other = sorted(ids)
    with writing(db):
        log = versions.load(db, other)
        if kept not in (each.value for each in log.live(fields.JOINED)):
            ours, theirs = matches.load(db, kept), matches.load(db, other)
            _require_twins(ours, theirs, versions.load(db, kept), log)
            if ours.rules != theirs.rules and JAZZ in (ours.rules, theirs.rules):
                # Plain Jazz has no version of its own, and would give way unasked.
                log.add([Version.of(fields.RULES, fields.UNWRITTEN[fields.RULES], (), MIGRATED, 0)])
            log.write(fields.JOINED, kept, DERIVED, now())
            for update in list(_updates(db, [Copy(other, log)])):
                bring_in(db, update)
        return matches.load(db, kept)


def _require_twins(ours: Match, theirs: Match, our_log: Log, their_log: Log) -> None:
    """The histories must pair the players as their names now do."""
    order = seats_by_name(ours.players, theirs.players)
    if order and (twin_of(ours, [theirs]) or twin_of(theirs, [ours])):
        origins = origins_in(our_log, their_log, ours.size, kept_apart=True)
        if ours.seating == tuple(origins[theirs.seating[seat]] for seat in order):
            return
    raise ConflictError("not_twins")


def _updates(db: Database, sent: list[Copy]) -> Iterator[Update]:
    pending: dict[str, tuple[Match | None, Log, list[Version]]] = {}

    def combine(match_id: str, theirs: Log, leaving_out: Collection[str] = ()) -> None:
        if match_id not in pending:
            pending[match_id] = matches.find_any(db, match_id), versions.load(db, match_id), []
        before, ours, added = pending[match_id]
        offered = [each for each in theirs if each.field not in leaving_out]
        if ours:
            if ours.of_field(fields.KIND)[0].value != theirs.of_field(fields.KIND)[0].value:
                raise _another_match(before)
            origins = origins_in(ours, theirs, size_of(ours), kept_apart=bool(leaving_out))
            offered = relabelled(offered, origins)
        elif leaving_out or before:
            raise _another_match(before)
        added += ours.add(offered)

    for copy in sent:
        combine(*copy)
    # What still arrives for a match that was joined goes on to the one that it became.
    joined = sorted(each for each, (_, log, _) in pending.items() if log.of_field(fields.JOINED))
    while joined:
        log = pending[joined.pop()][1]
        for into in sorted({version.value for version in log.live(fields.JOINED)}):
            combine(into, log, _NOT_PASSED_ON)
            if pending[into][1].of_field(fields.JOINED):
                joined = sorted({*joined, into})
    return (prepare(match_id, *state) for match_id, state in pending.items())


def _another_match(stored: Match | None) -> MalformedError:
    if stored is None:
        return MalformedError("handover_damaged")
    return MalformedError("handover_other_match", date=stored.date, names=", ".join(stored.players))


def _receipt(db: Database, updates: list[Update]) -> Receipt:
    sent = {update.after.id for update in updates}
    # A match that the other copy has too is one that it has chosen to keep apart.
    near = cache(lambda date: [each for each in copies.neighbours(db, date) if each.id not in sent])
    standing = [update for update in updates if not update.reading.joined]
    news = [
        News(before, after, None if before else twin_of(after, near(after.date)))
        for before, after in ((each.before, each.after) for each in standing if each.added)
    ]
    ids = [update.after.id for update in standing if not update.after.deleted]
    return Receipt(news, len(standing) - len(news), ids)
