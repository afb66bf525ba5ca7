"""Combining copies with the stored matches: planned with no lock, written under a short one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from sqlite_utils import Database

from ...formats.facts import spellings
from ...jazz.errors import MalformedError
from ...jazz.match import Match
from ...store import facts, matches, saving, versions
from ...store.connection import write_transaction
from ...sync import fields
from ...sync.deletions import Deletion
from ...sync.fields import JOINED
from ...sync.history import differences
from ...sync.matching import Copy, relabelled
from ...sync.reading import ResolvedMatch, read
from ...sync.renaming import follow_merges
from ...sync.versions import Log, Version
from .. import changing
from ..players import follow_spellings
from .plan import ImportedMatch, ImportStatus, MatchPreview, Plan, Write, new_facts

MAX_SHOWN = 100
# These say what became of one copy, and not what happened at the table.
_NOT_PASSED_ON = (fields.JOINED, fields.DELETED, fields.TURN)


class Planner:
    """Use it within one transaction."""

    def __init__(self, db: Database) -> None:
        self._db, self.plan, self.now = db, Plan(), changing.now()
        self.spellings = facts.spellings(db)
        self.imported: dict[str, ImportedMatch] = {}
        self._joined: set[str] = set()

    def add_facts(self, offered: Log) -> None:
        """Before any match, whose players then get the names that these give them."""
        if offered:
            ours = facts.load(self._db)
            both = Log([*ours, *offered])
            self.plan.club, self.spellings = new_facts(ours, both), spellings(both)

    def is_known(self, copy: Copy) -> bool:
        """Whether all of it is stored. This is quick, and reads no match."""
        return bool(copy.log) and copy.log.by_id.keys() <= versions.ids_of(self._db, copy.id)

    def log_of(self, match_id: str) -> Log:
        """With what has been planned so far."""
        write = self.plan.writes.get(match_id)
        return Log(write.rows.log) if write else versions.load(self._db, match_id)

    def add(self, copy: Copy, *, is_lined_up: bool = False) -> ImportedMatch:
        """`is_lined_up` if its players are known to have the origins of the stored match."""
        item = self.item_for(copy.id)
        item.hands = sum(field in fields.HAND_NUMBERS for field in copy.log.by_field)
        if not self.is_known(copy):
            ours = Copy(copy.id, self.log_of(copy.id))
            self._require_one_kind(ours, copy)
            # Origins differ if one of the two began as an export after a change of seats.
            if ours.log and not is_lined_up and ours.founders != copy.founders:
                self._combine(ours, relabelled(copy.log, copy, ours))
            else:
                self._combine(ours, list(copy.log))
            if deletion := versions.find_deletion(self._db, copy.id):
                self.add_deletion(deletion)
        return item

    def add_deletion(self, deletion: Deletion) -> None:
        """After the copies. If its match is not here, it is kept until that may come."""
        match_id = deletion.match_id
        if not (log := self.log_of(match_id)):
            known = self.plan.deletions.get(match_id) or versions.find_deletion(self._db, match_id)
            if (both := known.combined(deletion) if known else deletion) != known:
                self.plan.deletions[match_id] = both
            return
        self.item_for(match_id)
        ours = Copy(match_id, log)
        is_settled = ours.match.deleted and fields.DELETED not in ours.match.disputes
        self._combine(
            ours, list(deletion.applied_to(log, self.now, is_settled_deletion=is_settled))
        )

    def finished(self) -> Plan:
        for whole, parts in parts_by_whole(self._joined, self.log_of).items():
            self._pass_on(parts, Copy(whole, self.log_of(whole)))
        plan = self.plan
        plan.imported = [each for each in self.imported.values() if not self._is_old_part(each)]
        ranked = sorted(
            plan.imported, key=lambda e: (not e.needs_a_look, e.status is ImportStatus.KNOWN)
        )
        plan.previews = list(map(self._in_full, ranked[:MAX_SHOWN]))
        plan.notes += [note for each in ranked[MAX_SHOWN:] for note in each.notes]
        return plan

    def item_for(self, match_id: str) -> ImportedMatch:
        if match_id not in self.imported:
            is_deleted = (state := matches.state(self._db, match_id)) and state.deleted
            status = ImportStatus.STAYS_DELETED if is_deleted else ImportStatus.KNOWN
            self.imported[match_id] = ImportedMatch(match_id, status)
        return self.imported[match_id]

    def _is_old_part(self, item: ImportedMatch) -> bool:
        """Of a match that it was joined with, so that the player has no match to be told of."""
        if item.status not in (ImportStatus.STAYS_DELETED, ImportStatus.COMES_DELETED):
            return False
        return bool(self.log_of(item.match_id).of_field(fields.JOINED))

    def _pass_on(self, part_ids: list[str], whole: Copy) -> None:
        """What still arrives for a match that was joined goes on to the one that it became."""
        offered: list[Version] = []
        for part in (Copy(each, self.log_of(each)) for each in part_ids):
            self._require_one_kind(whole, part)
            of_table = (each for each in part.log if each.field not in _NOT_PASSED_ON)
            offered += relabelled(of_table, part, whole)
        self._combine(whole, offered)

    def _require_one_kind(self, ours: Copy, theirs: Copy) -> None:
        if not ours.log or ours.kind == theirs.kind:
            return
        if stored := self._stored(ours.id):
            names = ", ".join(stored.players)
            raise MalformedError("handover_other_match", date=stored.date, names=names)
        raise MalformedError("handover_damaged")

    def _combine(self, ours: Copy, offered: list[Version]) -> None:
        match_id, before = ours.id, self._stored(ours.id)
        planned = self.plan.writes.get(match_id)
        stored = len(ours.log) - (len(planned.rows.revisions) if planned else 0)
        if not ours.log.add(offered):
            return
        follow_merges(ours.log, self.spellings.new_names, self.spellings.known, self.now)
        reading = saving.resolve_with_revisions(match_id, before, ours.log, list(ours.log)[stored:])
        rows = saving.rows_for(before, ours.log, len(ours.log) - stored, reading)
        state = matches.state(self._db, match_id)
        self.plan.writes[match_id] = Write(state and state.version, rows)
        item, after = self.item_for(match_id), reading.match
        item.status, item.is_disputed = _status(before, reading), bool(after.disputes)
        gained = len(after.hands) - len(before.hands if before else ())
        item.new_hands = (
            max(gained, 0) if item.status in (ImportStatus.NEW, ImportStatus.CHANGED) else 0
        )
        if reading.joined:
            self._joined.add(match_id)

    def _stored(self, match_id: str) -> Match | None:
        return matches.find_even_joined(self._db, match_id)

    def _in_full(self, item: ImportedMatch) -> MatchPreview:
        before = self._stored(item.match_id)
        after = read(item.match_id, self.log_of(item.match_id))
        changes = (
            differences(before, after) if before and item.status is ImportStatus.CHANGED else []
        )
        twin = self._stored(item.twin_id) if item.twin_id else None
        match = replace(after.match, deleted=after.match.deleted or bool(after.joined))
        return MatchPreview(item, before, match, changes + list(item.kept), twin)


def _status(before: Match | None, after: ResolvedMatch) -> ImportStatus:
    if not (after.match.deleted or after.joined):
        return ImportStatus.CHANGED if before else ImportStatus.NEW
    if not before:
        return ImportStatus.COMES_DELETED
    if before.deleted:
        return ImportStatus.STAYS_DELETED
    return ImportStatus.JOINED if after.joined else ImportStatus.DELETED


# Phones that are apart may each join one match with a different other.
_MAX_WHOLES = 4


def parts_by_whole(parts: Collection[str], log_of: Callable[[str], Log]) -> dict[str, list[str]]:
    """Each part goes straight to the end of its chain, so that a long chain costs no more."""
    joins: dict[str, set[str]] = {}
    wholes: dict[str, list[str]] = {}
    waiting = list(parts)
    while waiting:
        if (match_id := waiting.pop()) not in joins:
            log = log_of(match_id)
            joins[match_id] = {version.value for version in log.heads(JOINED)}
            wholes[match_id] = [match_id] if log else []
            waiting += joins[match_id]
    # A match only joins one whose id sorts before its own.
    for match_id in sorted(filter(joins.get, joins)):
        reached = {whole for into in joins[match_id] for whole in wholes[into]}
        wholes[match_id] = sorted(reached)[:_MAX_WHOLES]
    found = defaultdict(list)
    for part in sorted(parts, reverse=True):
        if not wholes[part]:
            raise MalformedError("handover_damaged")
        for whole in wholes[part]:
            found[whole].append(part)
    return found


def apply(db: Database, plan: Plan) -> None:
    """A match that has changed since the plan was made is planned again."""
    with write_transaction(db):
        overtaken, earlier = [], facts.spellings(db).new_names
        facts.add(db, plan.club.versions)
        for match_id, (seen, rows) in plan.writes.items():
            state = matches.state(db, match_id)
            if seen == (state and state.version):
                saving.write(db, rows)
            else:
                overtaken.append(Copy(match_id, Log(rows.log)))
        if overtaken:
            import_copies(db, overtaken)
        versions.save_deletions(db, plan.deletions.values())
        if plan.club.has_names:
            follow_spellings(db, earlier)


def import_copies(db: Database, copies: Iterable[Copy], club: Log | None = None) -> None:
    """Plan and write in one transaction, where no other writer waits long."""
    with write_transaction(db):
        planner = Planner(db)
        planner.add_facts(club or Log())
        for copy in copies:
            planner.add(copy)
        apply(db, planner.finished())
