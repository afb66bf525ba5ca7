"""Standings and each player's figures, summed from the stored results."""

import datetime
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.errors import NotFoundError
from ..jazz.names import name_key


class Selection(NamedTuple):
    year: int | None = None
    digital: bool = False


class Standing(NamedTuple):
    name: str
    matches: int
    wins: int
    hands: int
    total: int
    middle: int
    over_100: int
    no_trick: int
    all_tricks: int

    @property
    def average(self) -> float:
        return self.total / self.hands


class Rivalry(NamedTuple):
    """Decided matches against one opponent, by who had the higher total."""

    name: str
    ahead: int
    level: int
    behind: int


class Outing(NamedTuple):
    date: datetime.date
    hands: int
    total: int


_SELECTED = """own.hands > 0 AND (own.kind = 'table' OR :digital)
    AND own.date BETWEEN :first_day AND :last_day"""
# With a lone max(), SQLite takes `name` from the same row: the latest spelling.
_STANDINGS = f"""SELECT max(match), name, count(*), count(nullif(place = 1, 0)), sum(hands),
    sum(total), sum(middle), sum(over_100), sum(no_trick), sum(all_tricks)
    FROM results AS own WHERE {_SELECTED}"""


def standings(db: Database, selection: Selection) -> list[Standing]:
    rows = db.execute(f"{_STANDINGS} GROUP BY player", _parameters(selection))
    table = (Standing(*row[1:]) for row in rows)
    return sorted(table, key=lambda each: (-each.wins, -each.average, name_key(each.name)))


def standing(db: Database, name: str, selection: Selection) -> Standing | None:
    query = f"{_STANDINGS} AND player = :player GROUP BY player"
    row = db.execute(query, _parameters(selection, name)).fetchone()
    return Standing(*row[1:]) if row else None


def rivalries(db: Database, name: str, selection: Selection) -> list[Rivalry]:
    rows = db.execute(
        f"""SELECT max(other.match), other.name, sum(own.total > other.total),
            sum(own.total = other.total), sum(own.total < other.total)
        FROM results AS own JOIN results AS other USING (match)
        WHERE own.player = :player AND other.seat != own.seat AND own.place IS NOT NULL
            AND {_SELECTED}
        GROUP BY other.player ORDER BY count(*) DESC, other.player""",
        _parameters(selection, name),
    )
    return [Rivalry(*row[1:]) for row in rows]


def outings(db: Database, name: str, selection: Selection) -> list[Outing]:
    rows = db.execute(
        f"SELECT date, hands, total FROM results AS own WHERE player = :player AND {_SELECTED}"
        " ORDER BY date, match",
        _parameters(selection, name),
    )
    return [Outing(datetime.date.fromisoformat(date), hands, total) for date, hands, total in rows]


def years(db: Database) -> list[int]:
    query = "SELECT DISTINCT substr(date, 1, 4) FROM matches WHERE deleted = 0 ORDER BY 1 DESC"
    return [int(year) for (year,) in db.execute(query)]


def latest_spelling(db: Database, name: str) -> str:
    query = "SELECT name FROM results WHERE player = ? ORDER BY match DESC LIMIT 1"
    if row := db.execute(query, [name_key(name)]).fetchone():
        return str(row[0])
    raise NotFoundError("no_such_player")


def never_met(db: Database, name: str) -> list[str]:
    """Those who could be another spelling of `name`."""
    query = """SELECT player FROM results EXCEPT SELECT other.player
        FROM results AS own JOIN results AS other USING (match) WHERE own.player = ?"""
    return [latest_spelling(db, key) for (key,) in db.execute(query, [name_key(name)]).fetchall()]


def match_ids(db: Database, name: str) -> list[str]:
    query = "SELECT id FROM results JOIN matches ON seq = match WHERE player = ? ORDER BY seq"
    return [match_id for (match_id,) in db.execute(query, [name_key(name)])]


def _parameters(selection: Selection, name: str = "") -> dict[str, object]:
    first, last = (selection.year, selection.year) if selection.year else (0, 9999)
    return {
        "player": name_key(name),
        "digital": selection.digital,
        "first_day": f"{first:04}-01-01",
        "last_day": f"{last:04}-12-31",
    }
