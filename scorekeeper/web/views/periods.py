"""The period that a page is asked for, and the periods that it offers."""

import datetime
from typing import NamedTuple

from flask import request
from flask_babel import gettext as _

from ...app.evenings import tonight
from ...club.periods import Period, Season, season_of
from ...formats.dates import parse_date
from ...jazz.errors import NotFoundError
from ...store import matches, seasons
from ...wording.words import isolated, long_date
from ..host import db

_SEASON = "season:"


class Named(NamedTuple):
    key: str
    """How the period is written in an address."""
    title: str
    dates: Period


def chosen_period() -> Named:
    key = request.args.get("period") or request.args.get("year") or ""
    if key.startswith(_SEASON):
        for season in seasons.all_seasons(db()):
            if season.name == key.removeprefix(_SEASON):
                return named_season(season)
        raise NotFoundError("no_such_season")
    if "-" in key[1:]:
        return evening(parse_date(key))
    return _year(int(key)) if key.isdecimal() and len(key) <= 4 and int(key) else _all_time()


def period_choices(chosen: Named) -> list[Named]:
    offered = [
        _all_time(),
        evening(tonight(db())),
        *map(named_season, seasons.all_seasons(db())),
        *map(_year, matches.years(db())),
    ]
    return offered if chosen in offered else [*offered, chosen]


def evening(date: datetime.date) -> Named:
    title = _("Tonight") if date == tonight(db()) else long_date(date)
    return Named(date.isoformat(), title, Period.evening(date))


def season_at(date: datetime.date) -> Named:
    """The year stands in where no season has been named."""
    season = season_of(date, seasons.all_seasons(db()))
    return named_season(season) if season else _year(date.year)


def named_season(season: Season) -> Named:
    return Named(_SEASON + season.name, isolated(season.name), season.dates)


def _year(year: int) -> Named:
    return Named(str(year), str(year), Period.year(year))


def _all_time() -> Named:
    return Named("", _("All time"), Period())
