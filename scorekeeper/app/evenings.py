"""Evenings: the matches of one date."""

import datetime
from typing import NamedTuple

from sqlite_utils import Database

from ..club.periods import Period, Scope, evening_of
from ..club.standings import Standing
from ..jazz.match import Status
from ..store import matches, versions
from ..store.connection import read_transaction
from .standings import totals


def tonight(db: Database, now: datetime.datetime | None = None) -> datetime.date:
    now = now or datetime.datetime.now()
    return evening_of(now, versions.last_play_at(db, now.date() - datetime.timedelta(days=1)))


def is_in_play(db: Database) -> bool:
    """Whether a match at one of tonight's tables is open."""
    played = matches.of_evening(db, tonight(db), matches.MAX_OF_A_DAY)
    return any(each.status is Status.OPEN for each in played)


class Evening(NamedTuple):
    date: datetime.date
    matches: int
    standings: list[Standing]
    """Of all its table matches."""


def history(db: Database, scope: Scope, before: datetime.date | None, limit: int) -> list[Evening]:
    """The latest first."""
    with read_transaction(db):
        return [
            Evening(date, count, totals(db, Period.evening(date)))
            for date, count in matches.count_by_date(db, scope, before, limit)
        ]
