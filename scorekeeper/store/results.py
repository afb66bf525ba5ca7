"""A summary of each seat in each match, rewritten with the match so that standings stay quick."""

from sqlite_utils import Database

from ..jazz.match import Match
from ..jazz.names import name_key
from ..jazz.scoring import Condition

_COUNTED = (Condition.MIDDLE, Condition.OVER_100, Condition.NO_TRICK, Condition.ALL_TRICKS)


def rows_for(seq: int, match: Match) -> list[tuple[object, ...]]:
    played, uncounted = [0] * match.size, [0] * match.size
    singled_out = [dict.fromkeys(_COUNTED, 0) for _ in match.seats]
    for row in match.rows:
        seats, verdict = row.seats, row.verdict
        for seat in seats:
            played[seat] += 1
            uncounted[seat] += not verdict.condition
        if verdict.condition in _COUNTED and verdict.seat is not None:
            singled_out[seats[verdict.seat]][verdict.condition] += 1
    places, date = match.places or (None,) * match.size, match.date.isoformat()
    return [
        (
            *(seq, seat, name_key(name), name, match.kind, date, places[seat]),
            *(played[seat], match.totals[seat], *singled_out[seat].values(), uncounted[seat]),
        )
        for seat, name in enumerate(match.players)
    ]


def write(db: Database, seq: int, match: Match) -> None:
    rows = rows_for(seq, match)
    placeholders = ", ".join("?" * len(rows[0]))
    db.conn.executemany(f"INSERT OR REPLACE INTO results VALUES ({placeholders})", rows)


def remove(db: Database, seq: int) -> None:
    db.conn.execute("DELETE FROM results WHERE match = ?", [seq])
