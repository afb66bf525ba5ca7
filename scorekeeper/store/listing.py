"""Many matches at a time."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.errors import MalformedError
from ..jazz.match import Match
from ..jazz.names import name_key
from ..sync.versions import DERIVED
from . import roster
from .connection import reading
from .rows import PLAYER_COLUMNS, SELECT_MATCHES, read_match

_OF_EVENING = "deleted = 0 AND kind = 'table' AND date = ?"
_NEWEST_FIRST = "ORDER BY date DESC, seq DESC"
_MATCHES_SEARCHED_FOR_NAMES = 40


class Page(NamedTuple):
    matches: list[Match]
    next: str | None
    """The match after which the next page starts."""


def page(db: Database, size: int, after: str | None = None, *, deleted: bool = False) -> Page:
    """Newest first. A page starts from a match, not a count, so late pages cost no more."""
    with reading(db):
        start = ("9999-99", 0)
        if after is not None:
            start = db.execute("SELECT date, seq FROM matches WHERE id = ?", [after]).fetchone()
            if start is None:
                raise MalformedError("bad_page")
        rows = db.execute(
            f"{SELECT_MATCHES} WHERE deleted = ? AND (date, seq) < (?, ?) {_NEWEST_FIRST} LIMIT ?",
            [deleted, *start, size + 1],
        ).fetchall()
        matches = [read_match(db, row) for row in rows[:size]]
    return Page(matches, matches[-1].id if len(rows) > size else None)


def in_progress(db: Database, limit: int) -> list[Match]:
    with reading(db):
        rows = db.execute(
            f"{SELECT_MATCHES} INDEXED BY open_matches"
            f" WHERE status = 'open' AND deleted = 0 {_NEWEST_FIRST} LIMIT ?",
            [limit],
        )
        return [read_match(db, row) for row in rows]


def oldest_first(db: Database) -> Iterator[Match]:
    """Every match, one at a time, all as they stood at one moment."""
    with reading(db):
        for row in db.execute(f"{SELECT_MATCHES} WHERE deleted = 0 ORDER BY date, seq"):
            yield read_match(db, row)


def has_deleted(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM matches WHERE deleted = 1 LIMIT 1").fetchone())


def recent_players(db: Database, limit: int) -> list[str]:
    rows = db.execute(
        f"SELECT {', '.join(PLAYER_COLUMNS)} FROM matches"
        f" WHERE deleted = 0 AND kind = 'table' {_NEWEST_FIRST} LIMIT ?",
        [_MATCHES_SEARCHED_FOR_NAMES],
    )
    names: dict[str, str] = {}
    for name in (name for row in rows for name in row if name):
        names.setdefault(name_key(name), name)
    return [roster.spelling(db, name) or name for name in list(names.values())[:limit]]


def last_hand_at(db: Database, date: datetime.date) -> int:
    """When a player last entered a hand in a table match of that date; 0 if never."""
    query = """SELECT max(at) FROM matches JOIN versions ON match = seq
        WHERE deleted = 0 AND date = ? AND kind = 'table' AND field LIKE 'hand%' AND salt != ?"""
    return db.execute(query, [date.isoformat(), DERIVED]).fetchone()[0] or 0


def is_empty(db: Database) -> bool:
    return not db.execute("SELECT 1 FROM matches LIMIT 1").fetchone()


def of_evening(db: Database, date: datetime.date, limit: int) -> list[Match]:
    """Newest first."""
    query = f"{SELECT_MATCHES} WHERE {_OF_EVENING} ORDER BY seq DESC LIMIT ?"
    return [read_match(db, row) for row in db.execute(query, [date.isoformat(), limit])]


def versions_of_evening(db: Database, date: datetime.date) -> str:
    """Differs after any change to a table match of that date."""
    query = f"SELECT group_concat(version) FROM matches WHERE {_OF_EVENING}"
    return db.conn.execute(query, [date.isoformat()]).fetchone()[0] or ""


def count_started(db: Database, date: datetime.date) -> int:
    return db.table("matches").count_where("deleted IN (0, 1, 2) AND date = ?", [date.isoformat()])


def tables_before(db: Database, date: datetime.date, limit: int) -> list[list[str]]:
    """Who sat together in the latest table matches before a date."""
    rows = db.execute(
        f"SELECT {', '.join(PLAYER_COLUMNS)} FROM matches"
        f" WHERE deleted = 0 AND kind = 'table' AND date < ? {_NEWEST_FIRST} LIMIT ?",
        [date.isoformat(), limit],
    )
    return [list(filter(None, row)) for row in rows]
