"""Stretches of time that standings are drawn for."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from ..jazz.errors import RuleError

EVENING_GAP = datetime.timedelta(hours=4)
LAST_HOUR_OF_NIGHT = 6


@dataclass(frozen=True)
class Period:
    """Both days are included. With none given, all time."""

    first: datetime.date = datetime.date.min
    last: datetime.date = datetime.date.max

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise RuleError("period_backwards", first=self.first, last=self.last)

    def __contains__(self, date: datetime.date) -> bool:
        return self.first <= date <= self.last

    @classmethod
    def evening(cls, date: datetime.date) -> "Period":
        return cls(date, date)

    @classmethod
    def year(cls, year: int) -> "Period":
        return cls(datetime.date(year, 1, 1), datetime.date(year, 12, 31))

    @property
    def is_evening(self) -> bool:
        return self.first == self.last

    @property
    def as_text(self) -> tuple[str, str]:
        return self.first.isoformat(), self.last.isoformat()


class Scope(NamedTuple):
    """Which matches are meant. By default, all."""

    period: Period = Period()
    player: str = ""
    digital: bool = True


EVERYTHING = Scope()


class Season(NamedTuple):
    name: str
    dates: Period


def season_of(date: datetime.date, seasons: list[Season]) -> Season | None:
    """Of those that hold the date, the one that began last."""
    holding = (season for season in seasons if date in season.dates)
    return max(holding, key=lambda season: season.dates.first, default=None)


def evening_of(now: datetime.datetime, last_play_of_yesterday: float) -> datetime.date:
    """Today, or yesterday while yesterday's evening goes on past midnight."""
    # In seconds that have passed, which the clock on the wall does not show when it is put back.
    goes_on = now.timestamp() - last_play_of_yesterday <= EVENING_GAP.total_seconds()
    return now.date() - datetime.timedelta(days=goes_on and now.hour <= LAST_HOUR_OF_NIGHT)
