"""Evenings: the matches of one date."""

import datetime

from sqlite_utils import Database

from ..club.periods import evening_of
from ..jazz.match import Status
from ..store import matches, versions


def tonight(db: Database, now: datetime.datetime | None = None) -> datetime.date:
    now = now or datetime.datetime.now()
    return evening_of(now, versions.last_play_at(db, now.date() - datetime.timedelta(days=1)))


def is_in_play(db: Database) -> bool:
    """Whether a match at one of tonight's tables is open."""
    played = matches.of_evening(db, tonight(db), matches.MOST_OF_A_DAY)
    return any(each.status is Status.OPEN for each in played)
