"""The evenings that have been played, a page at a time."""

import datetime
from typing import NamedTuple

from sqlite_utils import Database

from ..club.periods import Period, Scope
from ..club.standings import Standing
from ..store import matches
from ..store.connection import reading
from .standings import totals


class Evening(NamedTuple):
    date: datetime.date
    matches: int
    standings: list[Standing]
    """Of all its table matches."""


def evenings(db: Database, scope: Scope, before: datetime.date | None, limit: int) -> list[Evening]:
    """The latest first."""
    with reading(db):
        return [
            Evening(date, count, totals(db, Period.evening(date)))
            for date, count in matches.count_by_date(db, scope, before, limit)
        ]
