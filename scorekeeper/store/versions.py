"""The versions of each match. Every other table that holds a match is derived from them."""

import datetime
import json
import sys
from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from ..sync.deletions import Deletion
from ..sync.fields import hand_field
from ..sync.hand_text import TAKEN_BACK
from ..sync.versions import Log, Source, Version

_OF_MATCH = "match = (SELECT seq FROM matches WHERE id = ?)"


def load(db: Database, match_id: str, revision: int = sys.maxsize) -> Log:
    """All of them, or those that this database had at one of its revisions."""
    query = f"""SELECT id, field, value, parents, salt, at FROM versions WHERE {_OF_MATCH}
        AND (revision <= ? OR parents = '' AND field NOT LIKE 'hand%') ORDER BY position"""
    return log_from(db.conn.execute(query, [match_id, revision]))


def log_from(rows: Iterable[Any]) -> Log:
    return Log(
        Version(version_id, field, value, tuple(parents.split()), salt, at)
        for version_id, field, value, parents, salt, at in rows
    )


def ids_of(db: Database, match_id: str) -> set[str]:
    rows = db.conn.execute(f"SELECT id FROM versions WHERE {_OF_MATCH}", [match_id])
    return {each for (each,) in rows}


def columns_of(version: Version) -> tuple[object, ...]:
    version_id, field, value, parents, salt, at = version
    return version_id, field, value, " ".join(parents), salt, at


def row_of(position: int, version: Version, revision: int) -> tuple[object, ...]:
    return position, *columns_of(version), revision


def last_taken_back(db: Database, match_id: str, number: int) -> int:
    """The revision at which a hand was last taken back; 0 if never."""
    query = f"SELECT max(revision) FROM versions WHERE {_OF_MATCH} AND field = ? AND value = ?"
    return db.conn.execute(query, [match_id, hand_field(number), TAKEN_BACK]).fetchone()[0] or 0


def last_play_at(db: Database, date: datetime.date) -> int:
    """When a player last entered a hand in a table match of that date, or started one that has
    none yet; 0 if never."""
    query = """SELECT max(at) FROM matches JOIN versions ON match = seq
        WHERE deleted = 0 AND date = ? AND kind = 'table'
        AND (field LIKE 'hand%' AND salt != ? OR field = 'kind' AND last_revision = 0)"""
    return db.execute(query, [date.isoformat(), Source.DERIVED.salt()]).fetchone()[0] or 0


def was_entered(db: Database, name: str, by: int) -> bool:
    """Whether a match had been given this name by that time, other than through a merge."""
    where = "field LIKE 'name%' AND value = ? AND salt != ? AND at <= ?"
    return any(db.table("versions").rows_where(where, [name, Source.MERGE.salt(), by], limit=1))


def find_deletion(db: Database, match_id: str) -> Deletion | None:
    return next(
        map(_deletion_from_row, db.table("deletions").rows_where("id = ?", [match_id])), None
    )


def all_deletions(db: Database) -> list[Deletion]:
    return list(map(_deletion_from_row, db.table("deletions").rows))


def save_deletions(db: Database, deletions: Iterable[Deletion]) -> None:
    """Also drops those whose match has come."""
    db.table("deletions").insert_all(map(_deletion_row, deletions), replace=True)
    db.table("deletions").delete_where("id IN (SELECT id FROM matches)")


def _deletion_row(deletion: Deletion) -> dict[str, Any]:
    versions = json.dumps(list(map(columns_of, deletion.versions)))
    return {"id": deletion.match_id, "versions": versions, "seen": " ".join(deletion.seen)}


def _deletion_from_row(row: dict[str, Any]) -> Deletion:
    versions = tuple(log_from(json.loads(row["versions"])))
    return Deletion(row["id"], versions, frozenset(row["seen"].split()))
