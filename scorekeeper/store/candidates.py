"""The stored matches that a match in a score sheet may be, and the players that it may name."""

import datetime
import json
from collections.abc import Collection, Iterator

from sqlite_utils import Database

from ..jazz.match import Match
from .matches import GONE
from .rows import SELECT_MATCHES, read_match

_MOST_OF_A_DAY = 60


def find(db: Database, match_id: str) -> Match | None:
    """Deleted or not. A copy that has become a part of another match leads to that one."""
    query = "SELECT joined FROM matches WHERE id = ?"
    while (found := db.conn.execute(query, [match_id]).fetchone()) and found[0]:
        match_id = found[0]
    row = db.conn.execute(f"{SELECT_MATCHES} WHERE id = ?", [match_id]).fetchone()
    return read_match(db, row) if row else None


def ids_on(db: Database, date: datetime.date) -> list[str]:
    query = "SELECT id FROM matches WHERE deleted IN (0, 1) AND date = ? LIMIT ?"
    return [each for (each,) in db.conn.execute(query, [date.isoformat(), _MOST_OF_A_DAY])]


def with_any_of(db: Database, keys: Collection[str]) -> Iterator[Match]:
    """Those in which one of these players sat, and all that are deleted. The latest made first."""
    query = f"""{SELECT_MATCHES} WHERE deleted < {GONE} AND (deleted OR seq IN (
        SELECT match FROM results WHERE player IN (SELECT value FROM json_each(?))))
        ORDER BY seq DESC"""
    return (read_match(db, row) for row in db.conn.execute(query, [json.dumps(list(keys))]))


def players(db: Database) -> dict[str, str]:
    """By key, everyone who is in a match."""
    return dict(db.conn.execute("SELECT player, min(name) FROM results GROUP BY player"))
