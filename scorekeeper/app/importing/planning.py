"""Working out what the matches of a file add to those that are stored."""

from collections import Counter, defaultdict
from dataclasses import replace

from sqlite_utils import Database

from ...formats.ids import id_from_content
from ...formats.problems import Note, Place
from ...formats.sheets.findings import Findings
from ...formats.sheets.grids import Progress
from ...formats.sheets.reader import FileMatch
from ...jazz.match import Match, Status
from ...jazz.names import name_key
from ...store import batches, candidates, matches, roster, versions
from ...sync import fields
from ...sync.reading import read
from ...sync.versions import DERIVED, Log
from .. import changing
from .likeness import Stored
from .merging import Merging
from .pairing import Pair, Pairing
from .pieces import leftover_pieces
from .plan import Assumption, Fate, Item, Plan, Winner
from .spellings import respellings

MOST_ITEMS = 100


def plan_import(
    db: Database, found: list[FileMatch], findings: Findings, progress: Progress
) -> Plan:
    """Empties `found` as it goes, so that a long file is not held twice."""
    planner = _Planner(db, found, findings)
    findings.require_none_open()
    count = len(found)
    found.reverse()
    while found:
        at = count - len(found)
        progress(at / count)
        planner.add(at, found.pop(), found[-1].match if found else None)
    return planner.finished()


class _Planner:
    def __init__(self, db: Database, found: list[FileMatch], findings: Findings) -> None:
        self._db, self._plan, self._now = db, Plan(), changing.now()
        self._merged = roster.merged_spellings(db)
        self._pairs = Pairing(db, found, self._merged).pairs(findings)
        new = [each for at, each in enumerate(found) if at not in self._pairs]
        known = candidates.players(db) | self._merged if new else {}
        self._respelt = respellings(new, known, self._renamed(found, known), findings)
        self._turns = _turns(found)
        self._ids: set[str] = set()
        self._mended: list[FileMatch] = []
        self._listed: Counter[bool] = Counter()
        self._notes: dict[Place, list[Note]] = defaultdict(list)
        for note in findings.notes:
            self._notes[note.place].append(note)
        self._plan.notes_left_out = findings.left_out

    def add(self, at: int, offer: FileMatch, following: Match | None) -> None:
        if at in self._pairs:
            item = self._merged_item(offer, self._pairs[at], following)
        else:
            item = self._new_item(offer, self._turns[at])
        plan = self._plan
        plan.fates[item.fate] += 1
        plan.new_hands += item.new_hands
        plan.disputes += any(each.winner is Winner.NEITHER for each in item.differences)
        item = item._replace(notes=[n for at in offer.places for n in self._notes.get(at, ())])
        self._listed[item.needs_a_look] += 1
        if self._listed[item.needs_a_look] <= MOST_ITEMS:
            plan.items.append(item)
            for place in offer.places:
                self._notes.pop(place, None)

    def finished(self) -> Plan:
        plan, paired = self._plan, {pair.stored_id for pair in self._pairs.values()}
        plan.notes = [note for place in sorted(self._notes) for note in self._notes[place]]
        plan.pieces = leftover_pieces(self._db, self._mended, paired)
        for piece in plan.pieces:
            log = versions.load(self._db, piece.id)
            deleted = replace(piece, deleted=True)
            plan.additions[piece.id] = fields.write_changes(log, piece, deleted, DERIVED, self._now)
        return plan

    def _renamed(self, found: list[FileMatch], known: dict[str, str]) -> dict[str, str]:
        """A merge that release 1.0 made has left no record but the matches that it renamed."""
        renamed = {}
        for at, pair in self._pairs.items() if known else ():
            match = found[at].match
            if match.id == pair.stored_id and not known.keys() >= {*map(name_key, match.players)}:
                stored = matches.load(self._db, pair.stored_id, even_deleted=True)
                for name, seat in zip(match.players, pair.seats, strict=True):
                    renamed[name_key(name)] = stored.players[seat]
        return renamed

    def _new_item(self, offer: FileMatch, turn: str) -> Item:
        match, log = offer.match, Log()
        players = tuple(self._respelt.get(name_key(name), name) for name in match.players)
        match = replace(match, id=self._free_id(match.id), players=players)
        added = fields.write_changes(log, None, match, DERIVED, self._now)
        if turn:
            added.append(log.write(fields.TURN, turn, DERIVED, self._now))
        self._plan.packed.append(batches.pack(changing.prepare(match.id, None, log, added)))
        self._plan.assumptions.update(_assumptions(offer))
        shown = tuple(self._merged.get(name_key(name), name) for name in players)
        if shown != players:
            self._plan.with_merged_names.append(match.id)
            if len(set(map(name_key, shown))) == match.size:
                match = replace(match, players=shown)
        if self._pairs and not offer.is_exported:
            self._mended.append(offer)
        return Item(match, offer.places, Fate.NEW, len(match.hands), [])

    def _free_id(self, match_id: str) -> str:
        """Another match may have begun in the same way."""
        while match_id in self._ids or candidates.find(self._db, match_id):
            match_id = id_from_content(match_id)
        self._ids.add(match_id)
        return match_id

    def _merged_item(self, offer: FileMatch, pair: Pair, following: Match | None) -> Item:
        stored = matches.load(self._db, pair.stored_id, even_deleted=True)
        item = Item(offer.match, offer.places, Fate.UNCHANGED, 0, [], stored)
        if stored.deleted:
            return item._replace(fate=Fate.STAYS_DELETED)
        log = versions.load(self._db, stored.id)
        earlier = self._plan.additions.get(stored.id, [])  # Two joined copies may both be in it.
        log.add(earlier)
        merging = Merging(offer, Stored(stored, log), pair.seats, self._now)
        merging.merge(self._merged, following)
        item = item._replace(differences=tuple(merging.differences))
        if not merging.added:
            return item
        self._plan.additions[stored.id] = earlier + merging.added
        if not offer.is_exported:
            self._mended.append(offer)
        gained = len(read(stored.id, log).match.hands) - len(stored.hands)
        return item._replace(fate=Fate.UPDATED, new_hands=max(gained, 0))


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


def _assumptions(offer: FileMatch) -> list[Assumption]:
    status = offer.match.status
    holds = {
        Assumption.TODAY: not offer.has_date,
        Assumption.FIRST_SEAT_DEALS: not offer.has_dealer,
        Assumption.ENDED_EARLY: offer.status is None and status is Status.ENDED,
        Assumption.LEFT_OPEN: offer.status is Status.FINISHED and status is Status.OPEN,
    }
    return [assumption for assumption, held in holds.items() if held]
