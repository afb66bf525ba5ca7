"""Standings and each player's figures, summed from the stored results."""

import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlite_utils import Database

from ..club.periods import Period
from ..club.ratings import Result
from ..club.records import Outing
from ..club.standings import Standing
from ..jazz.names import name_key


class Rivalry(NamedTuple):
    """Decided matches against one opponent, by who had the higher total."""

    name: str
    ahead: int
    level: int
    behind: int


# By way of the index on dates, so that a short period costs little however much is stored.
_RESULTS = "matches CROSS JOIN results AS own ON own.match = seq"
_SELECTED = """deleted = 0 AND matches.date BETWEEN :first AND :last
    AND (own.kind = 'table' OR :digital)
    AND (own.hands > 0 OR EXISTS (SELECT 1 FROM hands WHERE hands.match = own.match))"""
_IN_ORDER_PLAYED = "matches.date, turn || id"


def standings(db: Database, period: Period, *, digital: bool = False) -> list[Standing]:
    rows = db.execute(
        f"""SELECT (SELECT name FROM players WHERE key = player), count(*),
            count(nullif(place = 1, 0)), sum(hands), sum(total), sum(middle), sum(over_100),
            sum(no_trick), sum(all_tricks), sum(uncounted)
        FROM {_RESULTS} WHERE {_SELECTED} GROUP BY player""",
        _parameters(period, digital),
    )
    return [Standing(*row) for row in rows]


def results_in_order(db: Database) -> list[Result]:
    """Of the table matches that are over. The order is the same on every copy."""
    rows = db.execute(
        f"""SELECT seq, own.date, player, place FROM {_RESULTS}
        WHERE {_SELECTED} AND place IS NOT NULL ORDER BY {_IN_ORDER_PLAYED}, player""",
        _parameters(Period(), digital=False),
    )
    by_match = (zip(*seats, strict=True) for _, seats in groupby(rows, key=itemgetter(0)))
    return [Result(dates[0], players, places) for _, dates, players, places in by_match]


def rivalries(db: Database, name: str, period: Period, *, digital: bool) -> list[Rivalry]:
    rows = db.execute(
        f"""SELECT (SELECT name FROM players WHERE key = other.player),
            sum(own.total > other.total), sum(own.total = other.total), sum(own.total < other.total)
        FROM {_RESULTS} CROSS JOIN results AS other ON other.match = seq
        WHERE own.player = :player AND other.seat != own.seat AND own.place IS NOT NULL
            AND {_SELECTED}
        GROUP BY other.player ORDER BY count(*) DESC, other.player""",
        _parameters(period, digital, name),
    )
    return [Rivalry(*row) for row in rows]


def outings(db: Database, name: str, period: Period, *, digital: bool) -> list[Outing]:
    rows = db.execute(
        f"""SELECT id, own.date, hands, total, place FROM {_RESULTS}
        WHERE player = :player AND {_SELECTED} ORDER BY {_IN_ORDER_PLAYED}""",
        _parameters(period, digital, name),
    )
    return [Outing(match, datetime.date.fromisoformat(date), *rest) for match, date, *rest in rows]


def years(db: Database) -> list[int]:
    query = "SELECT DISTINCT substr(date, 1, 4) FROM matches WHERE deleted = 0 ORDER BY 1 DESC"
    return [int(year) for (year,) in db.execute(query)]


def has_played(db: Database, name: str) -> bool:
    query = "SELECT 1 FROM results WHERE player = ? LIMIT 1"
    return bool(db.execute(query, [name_key(name)]).fetchone())


def never_met(db: Database, name: str) -> list[str]:
    """Those who could be another spelling of `name`."""
    query = """SELECT name FROM players WHERE key IN (
        SELECT player FROM results EXCEPT SELECT other.player
        FROM results AS own JOIN results AS other USING (match) WHERE own.player = ?
    ) ORDER BY key"""
    return [each for (each,) in db.execute(query, [name_key(name)])]


def match_ids(db: Database, name: str) -> list[str]:
    """Deleted matches too."""
    rows = db.execute(
        "SELECT id, player_1, player_2, player_3, player_4, player_5 FROM matches"
        " WHERE deleted IN (0, 1) ORDER BY seq"
    )
    return [match for match, *names in rows if name_key(name) in map(name_key, filter(None, names))]


def _parameters(period: Period, digital: bool, name: str = "") -> dict[str, object]:
    first, last = period.as_text
    return {"first": first, "last": last, "digital": digital, "player": name_key(name)}
