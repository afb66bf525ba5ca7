"""Standings, ratings and seasons. All but the seasons are derived when they are asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from ..club import ratings
from ..club.periods import Period, Season
from ..club.ratings import UNRATED, Step
from ..club.standings import Standing, ranked
from ..jazz.errors import ConflictError
from ..jazz.match import Match
from ..jazz.names import clean_name, name_key
from ..store import facts as stored_facts
from ..store import matches, results
from ..store.connection import read_transaction, write_transaction
from . import facts

# The last fold and the state that it is of, so that a new match costs one step and not all.
_last_fold: tuple[str, list[Step]] = "", []


class PlaceChange(NamedTuple):
    """Where a player stands in a period, and how many places one match gained them."""

    standing: Standing
    places_gained: int


def totals(
    db: Database, period: Period, *, digital: bool = False, without: Sequence[str] = ()
) -> list[Standing]:
    """With no ratings, which would need every earlier match. A guest has a place in an evening."""
    guests = set() if period.is_evening else set(stored_facts.guests(db).values())
    found = results.standings(db, period, digital=digital, without=without)
    return ranked(each._replace(is_member=name_key(each.name) not in guests) for each in found)


def standings(db: Database, period: Period, *, digital: bool = False) -> list[Standing]:
    """Each rating is as it stood when the period ended."""
    with read_transaction(db):
        table, rated = totals(db, period, digital=digital), rating_steps(db)
    then = ratings.as_of(rated, period.last.isoformat())
    return [each._replace(rating=then.get(name_key(each.name), UNRATED)) for each in table]


def rating_steps(db: Database) -> list[Step]:
    global _last_fold
    folded_at, steps = _last_fold
    with read_transaction(db):
        if (state := matches.versions_of_all(db)) != folded_at:
            steps = ratings.fold(results.results_in_order(db), steps)
    _last_fold = state, steps
    return steps


def effect_of(db: Database, match: Match, period: Period) -> list[PlaceChange | None] | None:
    """By seat. None if the match is all that the period holds."""
    table = totals(db, period)
    keys = list(map(name_key, match.players))
    gains = {keys[seat]: match.totals[seat] for seat in match.contenders}
    earlier = [each for each in table if each.matches > (name_key(each.name) in gains)]
    if not earlier:
        return None
    without = ranked(e._replace(total=e.total - gains.get(name_key(e.name), 0)) for e in earlier)
    # A newcomer had no place to move from.
    places = {each.name: each.place for each in without}
    effects = {
        name_key(e.name): PlaceChange(e, places.get(e.name, e.place) - e.place) for e in table
    }
    return [effects.get(key) if key in gains else None for key in keys]


def save_season(db: Database, name: str, dates: Period, replacing: str = "") -> Season:
    """A name that is in use gets new dates only if it is the one that `replacing` names."""
    season = Season(clean_name(name), dates)
    with write_transaction(db):
        for old in stored_facts.seasons(db):
            if old.name == season.name != replacing and old != season:
                first, last = old.dates.first, old.dates.last
                raise ConflictError("season_exists", name=old.name, first=first, last=last)
        facts.save(db, season)
    return season
