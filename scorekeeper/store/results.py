"""A summary of each seat in each match, rewritten with the match so that standings stay quick."""

from collections import Counter

from sqlite_utils import Database

from ..jazz.match import Match
from ..jazz.names import name_key
from ..jazz.scoring import Condition

_COUNTED = (Condition.MIDDLE, Condition.OVER_100, Condition.NO_TRICK, Condition.ALL_TRICKS)


def rows_for(seq: int, match: Match) -> list[tuple[object, ...]]:
    singled_out = Counter(
        (row.seats[row.verdict.seat], row.verdict.condition)
        for row in match.rows
        if row.verdict.seat is not None
    )
    played = Counter(seat for row in match.rows for seat in row.seats)
    uncounted = Counter(
        seat for row in match.rows if not row.verdict.condition for seat in row.seats
    )
    places = match.places or (None,) * match.size
    return [
        (
            *(seq, seat, name_key(name), name, match.kind, match.date.isoformat(), places[seat]),
            *(played[seat], match.totals[seat]),
            *(singled_out[seat, condition] for condition in _COUNTED),
            uncounted[seat],
        )
        for seat, name in enumerate(match.players)
    ]


def write(db: Database, seq: int, match: Match) -> None:
    rows = rows_for(seq, match)
    placeholders = ", ".join("?" * len(rows[0]))
    db.conn.executemany(f"INSERT OR REPLACE INTO results VALUES ({placeholders})", rows)


def remove(db: Database, seq: int) -> None:
    db.conn.execute("DELETE FROM results WHERE match = ?", [seq])
