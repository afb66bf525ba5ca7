"""Named seasons."""

import datetime

from sqlite_utils import Database

from ..club.periods import Period, Season


def all_seasons(db: Database) -> list[Season]:
    """The latest first."""
    rows = db.execute("SELECT name, first, last FROM seasons ORDER BY first DESC, name")
    return [Season(name, Period(*map(datetime.date.fromisoformat, days))) for name, *days in rows]


def save(db: Database, season: Season) -> None:
    first, last = season.dates.as_text
    db.table("seasons").upsert({"name": season.name, "first": first, "last": last}, pk="name")


def remove(db: Database, name: str) -> None:
    db.table("seasons").delete_where("name = ?", [name])
