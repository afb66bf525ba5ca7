"""The versions of each match. Every other table that holds a match is derived from them."""

import sys
from collections.abc import Sequence

from sqlite_utils import Database

from ..jazz.match import Match
from ..sync.fields import HAND_NUMBERS, hand_field
from ..sync.hand_text import TAKEN_BACK
from ..sync.versions import Log, Version

_OF_MATCH = "FROM versions WHERE match = (SELECT seq FROM matches WHERE id = ?)"


def load(db: Database, match_id: str, revision: int = sys.maxsize) -> Log:
    """All of them, or those that this database had at one of its revisions."""
    query = f"""SELECT id, field, value, parents, salt, at {_OF_MATCH}
        AND (revision <= ? OR parents = '' AND field NOT LIKE 'hand%') ORDER BY position"""
    rows = db.conn.execute(query, [match_id, revision])
    return Log(
        Version(version_id, field, value, tuple(parents.split()), salt, at)
        for version_id, field, value, parents, salt, at in rows
    )


def append(db: Database, seq: int, first: int, added: Sequence[Version], match: Match) -> None:
    """`first` is the number of versions stored so far."""

    def revision(version: Version) -> int:
        number = HAND_NUMBERS.get(version.field, 0)
        return match.hands[number - 1].revision if match.has_hand(number) else match.last_revision

    rows = [row_of(seq, at, each, revision(each)) for at, each in enumerate(added, start=first)]
    insert(db, rows)


def row_of(seq: int, position: int, version: Version, revision: int) -> tuple[object, ...]:
    version_id, field, value, parents, salt, at = version
    return seq, position, version_id, field, value, " ".join(parents), salt, at, revision


def insert(db: Database, rows: list[tuple[object, ...]]) -> None:
    db.conn.executemany("INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def was_taken_back_since(db: Database, match_id: str, number: int, revision: int) -> bool:
    query = f"SELECT 1 {_OF_MATCH} AND field = ? AND value = ? AND revision > ?"
    values = [match_id, hand_field(number), TAKEN_BACK, revision]
    return bool(db.conn.execute(query, values).fetchone())
