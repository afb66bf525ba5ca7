"""Finding the matches to send, and those that a received one may be a copy of."""

import datetime

from sqlite_utils import Database

from ..club.periods import Period
from ..jazz.match import Match
from .rows import SELECT_MATCHES, read_match

MOST_NEIGHBOURS = 40
_LAST_DAY = datetime.date.max.toordinal()


def ids_in(db: Database, period: Period) -> list[str]:
    """Oldest first, with those that are deleted."""
    query = "SELECT id FROM matches WHERE deleted IN (0, 1) AND date BETWEEN ? AND ?"
    return [each for (each,) in db.execute(f"{query} ORDER BY date, seq", period.as_text)]


def with_those_joined(db: Database, match_id: str) -> list[str]:
    """The match, and the copies that have become a part of it."""
    family = [match_id]
    for member in family:
        query = "SELECT id FROM matches WHERE joined = ? AND joined != ''"
        family += [each for (each,) in db.conn.execute(query, [member])]
    return family


def neighbours(db: Database, date: datetime.date) -> list[Match]:
    """Matches of that day, or one either side: two phones may differ about midnight."""
    days = (date.toordinal() + step for step in (-1, 1))
    first, last = (datetime.date.fromordinal(min(max(day, 1), _LAST_DAY)) for day in days)
    rows = db.execute(
        f"{SELECT_MATCHES} WHERE deleted = 0 AND date BETWEEN ? AND ?"
        " ORDER BY date DESC, seq DESC LIMIT ?",
        [*Period(first, last).as_text, MOST_NEIGHBOURS],
    )
    return [read_match(db, row) for row in rows]


def disputed(db: Database, limit: int) -> list[Match]:
    """Those with something for a player to settle."""
    rows = db.execute(
        f"{SELECT_MATCHES} INDEXED BY disputed_matches WHERE disputes != ''"
        " AND (deleted = 0 OR deleted = 1 AND disputes LIKE '%deleted%') ORDER BY seq DESC LIMIT ?",
        [limit],
    )
    return [read_match(db, row) for row in rows]
