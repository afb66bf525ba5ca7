"""Each player's result in each match. Standings and a player's figures are sums of these."""

import datetime
import json
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlite_utils import Database

from ..club.accounts import Won
from ..club.periods import Period
from ..club.ratings import MatchResult
from ..club.standings import Appearance, Standing
from ..jazz.match import Match
from ..jazz.names import name_key
from ..jazz.scoring import Condition

_COUNTED = (Condition.MIDDLE, Condition.OVER_100, Condition.NO_TRICK, Condition.ALL_TRICKS)
# By way of the index on dates, so that a short period costs little however much is stored.
_RESULTS = "matches CROSS JOIN results AS own ON own.match = seq"
_IN_PERIOD = """deleted = 0 AND matches.date BETWEEN :first AND :last
    AND (own.kind = 'table' OR :digital) AND id NOT IN (SELECT value FROM json_each(:without))
    AND (own.hands > 0 OR EXISTS (SELECT 1 FROM hands WHERE hands.match = own.match))"""
_SELECTED = f"{_IN_PERIOD} AND NOT friendly"
_IN_ORDER_PLAYED = "matches.date, turn || id"


def rows_for(match: Match) -> list[tuple[object, ...]]:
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

    def row_of(seat: int, name: str) -> tuple[object, ...]:
        figures = played[seat], match.totals[seat], *singled_out[seat].values(), uncounted[seat]
        return seat, name_key(name), name, match.kind, date, places[seat], *figures

    return [row_of(seat, name) for seat, name in enumerate(match.players)]


def remove(db: Database, seq: int, kept: int) -> None:
    db.table("results").delete_where("match = ? AND seat >= ?", [seq, kept])


class Rivalry(NamedTuple):
    """Decided matches against one opponent, by who had the higher total."""

    name: str
    ahead: int
    level: int
    behind: int


def standings(
    db: Database, period: Period, *, digital: bool = False, without: Sequence[str] = ()
) -> list[Standing]:
    """`without` are the ids of matches to leave out."""
    rows = db.execute(
        f"""SELECT (SELECT name FROM players WHERE key = player), count(nullif(hands, 0)),
            count(nullif(place = 1, 0)), sum(hands), sum(total), sum(middle), sum(over_100),
            sum(no_trick), sum(all_tricks), sum(uncounted),
            sum(hands > 0 AND status = 'open'), sum(hands > 0 AND disputes != ''),
            count(DISTINCT iif(hands > 0, own.date, NULL))
        FROM {_RESULTS} WHERE {_SELECTED} GROUP BY player""",
        _parameters(period, digital, without=without),
    )
    return [Standing(*row) for row in rows]


def won(db: Database, period: Period, without: Sequence[str] = ()) -> list[Won]:
    """Oldest first."""
    rows = db.execute(
        f"""SELECT own.date, (SELECT name FROM players WHERE key = player), sum(total)
        FROM {_RESULTS} WHERE {_SELECTED} AND status != 'open' AND disputes = ''
        GROUP BY own.date, player""",
        _parameters(period, digital=False, without=without),
    )
    return [Won(datetime.date.fromisoformat(date), name, total) for date, name, total in rows]


def results_in_order(db: Database) -> list[MatchResult]:
    """Of the table matches that are over. The order is the same on every copy."""
    rows = db.execute(
        f"""SELECT seq, own.date, player, place FROM {_RESULTS}
        WHERE {_SELECTED} AND place IS NOT NULL ORDER BY {_IN_ORDER_PLAYED}, player""",
        _parameters(Period(), digital=False),
    )
    by_match = (zip(*seats, strict=True) for _, seats in groupby(rows, key=itemgetter(0)))
    return [MatchResult(dates[0], players, places) for _, dates, players, places in by_match]


def rivalries(db: Database, name: str, period: Period, *, digital: bool) -> list[Rivalry]:
    rows = db.execute(
        f"""SELECT (SELECT name FROM players WHERE key = other.player),
            sum(own.total > other.total), sum(own.total = other.total), sum(own.total < other.total)
        FROM {_RESULTS} CROSS JOIN results AS other ON other.match = seq
        WHERE own.player = :player AND other.seat != own.seat AND own.place IS NOT NULL
            AND other.place IS NOT NULL AND {_SELECTED}
        GROUP BY other.player ORDER BY count(*) DESC, other.player""",
        _parameters(period, digital, name),
    )
    return [Rivalry(*row) for row in rows]


def outings(db: Database, name: str, period: Period, *, digital: bool) -> list[Appearance]:
    rows = db.execute(
        f"""SELECT id, own.date, hands, total, place, friendly FROM {_RESULTS}
        WHERE player = :player AND hands > 0 AND {_IN_PERIOD} ORDER BY {_IN_ORDER_PLAYED}""",
        _parameters(period, digital, name),
    )
    return [
        Appearance(match, datetime.date.fromisoformat(date), *rest) for match, date, *rest in rows
    ]


def last_evening_before(db: Database, date: datetime.date) -> datetime.date | None:
    """On which a table match that counts was played."""
    query = f"""SELECT matches.date FROM {_RESULTS} WHERE {_SELECTED} AND matches.date < :last
        ORDER BY matches.date DESC LIMIT 1"""
    row = db.execute(query, _parameters(Period(last=date), digital=False)).fetchone()
    return datetime.date.fromisoformat(row[0]) if row else None


def has_played(db: Database, name: str) -> bool:
    return any(db.table("results").rows_where("player = ?", [name_key(name)], limit=1))


def anyone_has_played(db: Database) -> bool:
    return any(db.table("hands").rows_where(limit=1))


def never_met(db: Database, name: str) -> list[str]:
    """Those who could be another spelling of `name`."""
    query = """SELECT name FROM players WHERE key IN (
        SELECT player FROM results EXCEPT SELECT other.player
        FROM results AS own JOIN results AS other USING (match) WHERE own.player = ?
    )"""
    return [each for (each,) in db.execute(query, [name_key(name)])]


def everyone(db: Database) -> dict[str, str]:
    """By key, the name of everyone who is in a match."""
    return dict(db.execute("SELECT player, min(name) FROM results GROUP BY player"))


def everyone_as_shown(db: Database) -> list[str]:
    rows = db.table("players").rows_where("key IN (SELECT player FROM results)")
    return [row["name"] for row in rows]


def outdated(db: Database) -> set[str]:
    """The ids of matches whose rows an earlier release worked out differently."""
    rows = db.execute(f"SELECT id, player, name, hands = 0 AND place FROM {_RESULTS}")
    return {each for each, key, name, sat_out in rows if sat_out or key != name_key(name)}


def _parameters(
    period: Period, digital: bool, name: str = "", without: Sequence[str] = ()
) -> dict[str, object]:
    first, last = period.as_text
    return {
        "first": first,
        "last": last,
        "digital": digital,
        "without": json.dumps(without),
        "player": name_key(name),
    }
