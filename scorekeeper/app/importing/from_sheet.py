"""Planning a score sheet: each of its matches becomes versions, of a new match or a stored one."""

import datetime
from collections import defaultdict
from dataclasses import replace

from sqlite_utils import Database

from ...club.accounts import stake_on
from ...formats.ids import id_from_content
from ...formats.text_files import Location, Note, Progress
from ...jazz.match import MatchKind
from ...jazz.names import name_key
from ...sheets.findings import Answers, Findings
from ...sheets.new_names import respellings
from ...sheets.reader import FileMatch, read_matches
from ...store import matches, results
from ...store.connection import read_transaction
from ...sync import fields
from ...sync.matching import Copy
from ...sync.versions import Source
from ..accounts import stakes_in_force
from .pairing import Pair, Pairing
from .plan import ImportedMatch, Plan
from .planner import Planner

_SHARE_OF_READING = 0.6


def plan_sheet(
    db: Database,
    data: bytes,
    today: datetime.date,
    answers: Answers,
    progress: Progress = lambda share: None,
) -> Plan:
    """Raises `FileRefusedError`, with its problems and questions, unless all of it can go in."""
    findings = Findings(answers)
    found = read_matches(data, today, findings, lambda share: progress(share * _SHARE_OF_READING))
    with read_transaction(db):
        sheet, count = _Sheet(db, found, findings), len(found)
        found.reverse()
        for at in range(count):  # Each match is let go, so that a long file is not held twice.
            progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * at / count)
            sheet.add(at, found.pop())
        return sheet.finished()


class _Sheet:
    def __init__(self, db: Database, found: list[FileMatch], findings: Findings) -> None:
        self._db, self._planner = db, Planner(db)
        self._pairing = Pairing(db, found, self._planner.spellings.new_names)
        self._pairs = self._pairing.pairs(findings)
        new = [each for at, each in enumerate(found) if at not in self._pairs]
        known = results.everyone(db) | self._planner.spellings.new_names if new else {}
        self._respelt = respellings(new, known, findings)
        self._date = _date_for_undated(db, new, findings)
        findings.require_none_open()
        self._turns = _turns(found)
        self._notes: dict[Location, list[Note]] = defaultdict(list)
        for note in findings.notes:
            self._notes[note.place].append(note)
        self._planner.plan.is_of_sheet = True
        self._planner.plan.notes_left_out = findings.left_out

    def add(self, at: int, offer: FileMatch) -> None:
        if at in self._pairs:
            item = self._add_to_stored(offer, self._pairs[at])
        else:
            item = self._add_new(offer, self._turns[at])
        item.place, item.hands = offer.places[0], len(offer.match.hands)
        item.notes += tuple(note for each in offer.places for note in self._notes.pop(each, ()))

    def finished(self) -> Plan:
        plan = self._planner.plan
        plan.notes = [note for place in sorted(self._notes) for note in self._notes[place]]
        return self._planner.finished()

    def _add_new(self, offer: FileMatch, turn: str) -> ImportedMatch:
        planner, match_id = self._planner, offer.match.id
        # Another match may have begun in the same way.
        while match_id in planner.imported or matches.state(self._db, match_id):
            match_id = id_from_content(match_id)
        players = tuple(self._respelt.get(name_key(name), name) for name in offer.match.players)
        if self._date and not offer.has_date:
            offer = offer._replace(match=replace(offer.match, date=self._date), has_date=True)
        copy = Copy.of(replace(offer.match, id=match_id, players=players), planner.now)
        if turn:
            copy.log.write(fields.TURN, turn, Source.DERIVED, planner.now)
        planner.plan.assumptions.update(offer.assumptions)
        return planner.add(copy)

    def _add_to_stored(self, offer: FileMatch, pair: Pair) -> ImportedMatch:
        planner = self._planner
        if pair.is_unchanged:
            return planner.item_for(pair.stored_id)
        comparison = self._pairing.comparison(offer, pair)
        if comparison.stored.deleted and not pair.is_replaced:
            return planner.item_for(pair.stored_id)
        log = (comparison.replaced if pair.is_replaced else comparison.merged)(planner.now)
        item = planner.add(Copy(pair.stored_id, log), is_lined_up=True)
        item.kept += tuple(comparison.outdated)
        return item


def _date_for_undated(
    db: Database, new: list[FileMatch], findings: Findings
) -> datetime.date | None:
    """They are dated today, unless that would make debts."""
    undated = [each for each in new if not each.has_date and each.match.kind is MatchKind.TABLE]
    is_owed_for = undated and stake_on(stakes_in_force(db), undated[0].match.date)
    if is_owed_for or (undated and "date" in findings.answers):
        return findings.ask_date(undated[0].places[0], "date_missing")
    return None


def _turns(found: list[FileMatch]) -> list[str]:
    """Ids that are made from content say nothing of the order in which matches were played."""
    by_date = defaultdict(list)
    for at, each in enumerate(found):
        by_date[each.match.date].append(at)
    turns = [""] * len(found)
    for places in by_date.values():
        needed = fields.turns_for([found[at].match.id for at in places])
        for position, (at, turn) in enumerate(zip(places, needed, strict=True)):
            turns[at] = turn if found[at].is_exported else f"{position:05}"
    return turns
