"""Evenings: the table matches of one date."""

import datetime

from sqlite_utils import Database

from ..store import listing

EVENING_GAP = datetime.timedelta(hours=4)
LAST_HOUR_OF_NIGHT = 6


def tonight(db: Database, now: datetime.datetime | None = None) -> datetime.date:
    """Today, or yesterday while yesterday's evening goes on past midnight."""
    now = now or datetime.datetime.now()
    yesterday = now.date() - datetime.timedelta(days=1)
    if now.hour <= LAST_HOUR_OF_NIGHT:
        last_hand = listing.last_hand_at(db, yesterday)
        if last_hand >= (now - EVENING_GAP).timestamp():
            return yesterday
    return now.date()
