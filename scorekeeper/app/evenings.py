"""Evenings: the matches of one date."""

import datetime

from sqlite_utils import Database

from ..club.periods import evening_of
from ..store import versions


def tonight(db: Database, now: datetime.datetime | None = None) -> datetime.date:
    now = now or datetime.datetime.now()
    return evening_of(now, versions.last_play_at(db, now.date() - datetime.timedelta(days=1)))
