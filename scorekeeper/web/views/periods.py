"""The period that a page is asked for, and the periods that it offers."""

import datetime
from typing import NamedTuple

from flask import request

from ...app.evenings import tonight
from ...club.periods import Period, Season, season_of
from ...formats.api_json import parse_period
from ...formats.dates import parse_date
from ...jazz.errors import NotFoundError
from ...store import facts, matches
from ...wording.language import gettext as _
from ...wording.words import isolated, long_date
from ..host import db

_SEASON = "season:"
_BETWEEN = ".."
_ALL_TIME = "all"


class Named(NamedTuple):
    key: str
    """How the period is written in an address."""
    title: str
    dates: Period
    in_file_name: str


def chosen_period() -> Named:
    key = request.args.get("period", "")
    if request.args.get("from") or request.args.get("to"):
        return _between(request.args.get("from", ""), request.args.get("to", ""))
    if key.startswith(_SEASON):
        for season in facts.seasons(db()):
            if season.name == key.removeprefix(_SEASON):
                return named_season(season)
        raise NotFoundError("no_such_season")
    if _BETWEEN in key:
        return _between(*key.split(_BETWEEN, 1))
    if "-" in key[1:]:
        return evening(parse_date(key))
    return _year(int(key)) if key.isdecimal() and len(key) <= 4 and int(key) else _all_time()


def counts_digital() -> bool:
    return request.args.get("digital", "") not in ("", "off")


def period_choices(chosen: Named) -> list[Named]:
    offered = [
        _all_time(),
        evening(tonight(db())),
        *map(named_season, facts.seasons(db())),
        *map(_year, matches.years(db())),
    ]
    return offered if chosen in offered else [*offered, chosen]


def evening(date: datetime.date) -> Named:
    title = _("Tonight") if date == tonight(db()) else long_date(date)
    return Named(date.isoformat(), title, Period.evening(date), date.isoformat())


def season_at(date: datetime.date) -> Named:
    """The year stands in where no season has been named."""
    season = season_of(date, facts.seasons(db()))
    return named_season(season) if season else _year(date.year)


def named_season(season: Season) -> Named:
    return Named(_SEASON + season.name, isolated(season.name), season.dates, _with_year(season))


def _year(year: int) -> Named:
    return Named(str(year), str(year), Period.year(year), str(year))


def _all_time() -> Named:
    return Named(_ALL_TIME, _("All time"), Period(), f"all {datetime.date.today()}")


def _with_year(season: Season) -> str:
    year = str(season.dates.first.year)
    return season.name if year in season.name else f"{season.name} {year}"


def _between(first: str, last: str) -> Named:
    """Either may be empty."""
    dates = parse_period(first, last)
    if dates.first == dates.last:
        return evening(dates.first)
    first, last = first and str(dates.first), last and str(dates.last)
    if first and last:
        title = f"{long_date(dates.first)} – {long_date(dates.last)}"
    elif first:
        title = _("Since %(date)s", date=long_date(dates.first))
    else:
        title = _("Until %(date)s", date=long_date(dates.last))
    in_file_name = f"{first and f'from {first}'} {last and f'to {last}'}"
    return Named(first + _BETWEEN + last, title, dates, in_file_name)
