"""What a page is about: a match or a period, perhaps of one player. And the periods on offer."""

import datetime
from typing import Any, NamedTuple

from flask import request, url_for

from ..app.evenings import tonight
from ..app.players import shown_name
from ..club.periods import Period, Scope, Season, season_of
from ..formats.api_json import parse_period
from ..formats.dates import parse_date
from ..formats.file_names import file_name
from ..jazz.errors import NotFoundError
from ..jazz.match import Match
from ..store import facts, matches
from ..wording.language import gettext as _
from ..wording.words import bidi_isolate, long_date, match_name
from .host import db
from .responses import local_path
from .routes import load_match

_SEASON = "season:"
_BETWEEN = ".."
_ALL_TIME = "all"


class NamedPeriod(NamedTuple):
    key: str
    """How the period is written in an address."""
    title: str
    dates: Period
    in_file_name: str


def chosen_period() -> NamedPeriod:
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


def period_or_running_season() -> NamedPeriod:
    season = season_of(tonight(db()), facts.seasons(db()))
    is_chosen = any(request.args.get(name) for name in ("period", "from", "to"))
    return named_season(season) if season and not is_chosen else chosen_period()


def counts_digital() -> bool:
    return request.args.get("digital", "") not in ("", "off")


def period_choices(chosen: NamedPeriod) -> list[NamedPeriod]:
    offered = [
        _all_time(),
        evening(tonight(db())),
        *map(named_season, facts.seasons(db())),
        *map(_year, matches.years(db())),
    ]
    return offered if chosen in offered else [*offered, chosen]


def evening(date: datetime.date) -> NamedPeriod:
    title = _("Tonight") if date == tonight(db()) else long_date(date)
    return NamedPeriod(date.isoformat(), title, Period.evening(date), date.isoformat())


def season_at(date: datetime.date) -> NamedPeriod:
    """The year stands in where no season has been named."""
    season = season_of(date, facts.seasons(db()))
    return named_season(season) if season else _year(date.year)


def named_season(season: Season) -> NamedPeriod:
    return NamedPeriod(
        _SEASON + season.name, bidi_isolate(season.name), season.dates, _with_year(season)
    )


def _year(year: int) -> NamedPeriod:
    return NamedPeriod(str(year), str(year), Period.year(year), str(year))


def _all_time() -> NamedPeriod:
    return NamedPeriod(_ALL_TIME, _("All time"), Period(), f"all {datetime.date.today()}")


def _with_year(season: Season) -> str:
    year = str(season.dates.first.year)
    return season.name if year in season.name else f"{season.name} {year}"


def _between(first: str, last: str) -> NamedPeriod:
    """Either may be empty."""
    dates = parse_period(first, last)
    if dates.is_evening:
        return evening(dates.first)
    first, last = first and str(dates.first), last and str(dates.last)
    if first and last:
        title = f"{long_date(dates.first)} – {long_date(dates.last)}"
    elif first:
        title = _("Since %(date)s", date=long_date(dates.first))
    else:
        title = _("Until %(date)s", date=long_date(dates.last))
    in_file_name = f"{first and f'from {first}'} {last and f'to {last}'}"
    return NamedPeriod(first + _BETWEEN + last, title, dates, in_file_name)


_IN_QUERY = ("period", "from", "to", "name", "digital", "next")


class Selection(NamedTuple):
    match: Match | None
    period: NamedPeriod
    player: str
    query: dict[str, str]
    """What asks for the same again, and where the player came from."""

    @property
    def scope(self) -> Scope:
        return Scope(self.period.dates, self.player, self.query.get("digital") != "off")

    @property
    def counts_digital(self) -> bool:
        """In the standings. Those matches are sent and exported unless `digital` is off."""
        return counts_digital()

    @property
    def title(self) -> str:
        if self.match:
            return match_name(self.match)
        return ", ".join(filter(None, [bidi_isolate(self.player), self.period.title]))

    @property
    def came_from(self) -> str:
        if self.match:
            return url_for("ledger.show", match_id=self.match.id)
        return local_path(self.query.get("next"))

    def url(self, endpoint: str, **more: Any) -> str:
        values: dict[str, Any] = {"match_id": self.match.id} if self.match else {**self.query}
        return url_for(endpoint, **(values | more))

    def file_name(self, ending: str) -> str:
        if match := self.match:
            # With its id, since the same three may play several matches in an evening.
            return f"{file_name(str(match.date), *match.players)}-{match.id}{ending}"
        return file_name(self.player, self.period.in_file_name) + ending


def selected(match_id: str | None = None) -> Selection:
    query = {key: request.args[key] for key in _IN_QUERY if request.args.get(key)}
    player = shown_name(db(), query["name"]) if "name" in query else ""
    return Selection(load_match(match_id) if match_id else None, chosen_period(), player, query)
