"""Checking the database, and deriving every stored hand afresh."""

from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from ..formats.facts import check
from ..jazz.errors import JazzError
from ..jazz.match import Match, SavedHand
from ..sync.reading import read
from . import facts, results, versions
from .connection import StorageError, read_transaction
from .matches import SELECT, from_row


class Fault(NamedTuple):
    match_id: str | None
    error: JazzError


class Audit(NamedTuple):
    matches: int
    hands: int
    faults: list[Fault]


def audit(db: Database) -> Audit:
    with read_transaction(db):
        is_sound = db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        if not is_sound or db.execute("PRAGMA foreign_key_check").fetchone():
            return Audit(0, 0, [Fault(None, StorageError("database_damaged"))])
        matches, hands, faults = 0, 0, _faults_in_facts(db)
        for row in db.execute(f"{SELECT} WHERE deleted = 0"):
            seq, match_id = row[:2]
            matches += 1
            try:
                match = from_row(db, row)
                hands += len(match.rows)
                numbers = db.execute("SELECT number FROM hands WHERE match = ? ORDER BY 1", [seq])
                if [number for (number,) in numbers] != [each.number for each in match.rows]:
                    raise StorageError("hands_not_in_order")
                stored = db.execute("SELECT * FROM results WHERE match = ? ORDER BY seat", [seq])
                if [each[1:] for each in stored] != results.rows_for(match):
                    raise StorageError("results_differ")
                if read(match_id, versions.load(db, match_id)).match != _without_revisions(match):
                    raise StorageError("versions_differ")
            except JazzError as error:
                faults.append(Fault(match_id, error))
            except (ValueError, TypeError, LookupError):
                faults.append(Fault(match_id, StorageError("match_unreadable")))
    return Audit(matches, hands, faults)


def _faults_in_facts(db: Database) -> list[Fault]:
    try:
        check(facts.load(db))
    except (JazzError, ValueError, TypeError, LookupError):
        return [Fault(None, StorageError("database_damaged"))]
    return []


def _without_revisions(match: Match) -> Match:
    hands = tuple(SavedHand(entry, 0) for entry, _ in match.hands)
    return replace(match, hands=hands, last_revision=0)
