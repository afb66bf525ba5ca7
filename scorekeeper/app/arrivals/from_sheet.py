"""Planning a score sheet: each of its matches becomes versions, of a new match or a stored one."""

import datetime
from collections import defaultdict
from dataclasses import replace

from sqlite_utils import Database

from ...formats.ids import id_from_content
from ...formats.problems import Note, Place
from ...formats.text_files import Progress
from ...jazz.match import Match
from ...jazz.names import name_key
from ...sheets.findings import Answers, Findings
from ...sheets.mending import Mending, is_typed
from ...sheets.new_names import respellings
from ...sheets.reader import FileMatch, read_matches
from ...store import matches, results
from ...store.connection import reading
from ...sync import fields
from ...sync.matching import Copy, compare
from ...sync.versions import Source
from .pairing import Pair, Pairing
from .plan import Arrival, Fate, Plan
from .planning import Planner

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
    with reading(db):
        sheet, count = _Sheet(db, found, findings), len(found)
        found.reverse()
        for at in range(count):  # Each match is let go, so that a long file is not held twice.
            progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * at / count)
            sheet.add(at, found.pop(), found[-1].match if found else None)
        return sheet.finished()


class _Sheet:
    def __init__(self, db: Database, found: list[FileMatch], findings: Findings) -> None:
        self._db, self._planner = db, Planner(db)
        self._pairing = Pairing(db, found, self._planner.spellings.new_names)
        self._pairs = self._pairing.pairs(findings)
        new = [each for at, each in enumerate(found) if at not in self._pairs]
        known = results.everyone(db) | self._planner.spellings.new_names if new else {}
        self._respelt = respellings(new, known, self._renamed(found, known), findings)
        findings.require_none_open()
        self._turns = _turns(found)
        self._mended: list[FileMatch] = []
        self._notes: dict[Place, list[Note]] = defaultdict(list)
        for note in findings.notes:
            self._notes[note.place].append(note)
        self._planner.plan.is_of_sheet = True
        self._planner.plan.notes_left_out = findings.left_out

    def add(self, at: int, offer: FileMatch, following: Match | None) -> None:
        if at in self._pairs:
            arrival = self._mend(offer, self._pairs[at], following)
        else:
            arrival = self._add_new(offer, self._turns[at])
        arrival.place, arrival.hands = offer.places[0], len(offer.match.hands)
        arrival.notes += tuple(note for each in offer.places for note in self._notes.pop(each, ()))
        if self._pairs and not offer.is_exported and arrival.fate in (Fate.NEW, Fate.CHANGED):
            self._mended.append(offer)

    def finished(self) -> Plan:
        self._delete_leftovers()
        plan = self._planner.plan
        plan.notes = [note for place in sorted(self._notes) for note in self._notes[place]]
        return self._planner.finished()

    def _add_new(self, offer: FileMatch, turn: str) -> Arrival:
        planner, match_id = self._planner, offer.match.id
        # Another match may have begun in the same way.
        while match_id in planner.arrivals or matches.state(self._db, match_id):
            match_id = id_from_content(match_id)
        players = tuple(self._respelt.get(name_key(name), name) for name in offer.match.players)
        copy = Copy.of(replace(offer.match, id=match_id, players=players), planner.now)
        if turn:
            copy.log.write(fields.TURN, turn, Source.DERIVED, planner.now)
        planner.plan.assumptions.update(offer.assumptions)
        return planner.add(copy)

    def _mend(self, offer: FileMatch, pair: Pair, following: Match | None) -> Arrival:
        if pair.is_unchanged:
            return self._planner.arrival(pair.stored_id)
        planner, stored = self._planner, self._stored(pair)
        log = planner.log_of(stored.id)
        mending = Mending(offer, stored, log, pair.origins, planner.now)
        if not stored.deleted:
            mending.mend(planner.spellings.new_names, following)
        arrival = planner.add(Copy(stored.id, log), is_lined_up=True)
        arrival.kept += tuple(mending.kept)
        return arrival

    def _delete_leftovers(self) -> None:
        """An earlier reading of the sheet may have split a match. A part goes if all its hands are
        in the matches that are now mended, and no player has changed it."""
        stored, wholes = self._pairing.stored, defaultdict(list)
        for each in self._mended:
            for match_id in {*each.former_ids, *stored.ids_near(each.match.date)}:
                wholes[match_id].append(each)
        spared = self._pairing.taken | self._pairing.declined
        for match_id, offers in sorted(wholes.items()):
            part = stored.find(match_id)
            if not part or part.id in spared or not _is_as_imported(part, offers):
                continue
            compared = (compare(self._pairing.copy_of(each.match), part) for each in offers)
            found = sum(each.found for each in compared if each and len(each.strangers) < 2)
            if found >= len(part.match.hands) > 0:
                log, deleted = self._planner.log_of(part.id), replace(part.match, deleted=True)
                fields.write_changes(log, part.match, deleted, Source.DERIVED, self._planner.now)
                self._planner.add(Copy(part.id, log)).hands = 0

    def _renamed(self, found: list[FileMatch], known: dict[str, str]) -> dict[str, str]:
        """A merge that release 1.0 made has left no record but the matches that it renamed."""
        renamed = {}
        for at, pair in self._pairs.items() if known else ():
            match = found[at].match
            if match.id == pair.stored_id and not known.keys() >= {*map(name_key, match.players)}:
                stored = self._stored(pair)
                for name, origin in zip(match.players, pair.origins, strict=True):
                    renamed[name_key(name)] = stored.players[stored.seating.index(origin)]
        return renamed

    def _stored(self, pair: Pair) -> Match:
        return matches.load(self._db, pair.stored_id, even_deleted=True)


def _is_as_imported(copy: Copy, offers: list[FileMatch]) -> bool:
    return not copy.match.deleted and any(
        not any(is_typed(version, copy.id, offer) for version in copy.log) for offer in offers
    )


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
