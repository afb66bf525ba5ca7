"""Evenings: the table matches of one date, and what is played for."""

import datetime
import json
from typing import NamedTuple

from sqlite_utils import Database

from ..club.periods import evening_of
from ..jazz.names import clean_name
from ..store import settings, versions

_STAKE = "stake"


class Stake(NamedTuple):
    amount: int = 0
    """For each point."""
    unit: str = ""


def tonight(db: Database, now: datetime.datetime | None = None) -> datetime.date:
    now = now or datetime.datetime.now()
    return evening_of(now, versions.last_play_at(db, now.date() - datetime.timedelta(days=1)))


def stake(db: Database) -> Stake:
    return Stake(*json.loads(settings.read(db, _STAKE) or "[]"))


def set_stake(db: Database, amount: int, unit: str) -> None:
    settings.write(db, _STAKE, json.dumps([amount, clean_name(unit) if unit.strip() else ""]))
