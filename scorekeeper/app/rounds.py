"""Seating everyone who is here, and starting their matches."""

import datetime
import json
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from sqlite_utils import Database

from ..club import tables
from ..club.periods import Period
from ..jazz.errors import ConflictError
from ..jazz.match import Match, Status
from ..jazz.names import name_key, require_different
from ..jazz.rules import JAZZ, Rules, even_length
from ..store import matches as stored_matches
from ..store import results, saving, settings
from ..store.connection import write_transaction
from ..store.matches import find
from . import matches
from .evenings import tonight
from .players import as_known, members_among, recent_players
from .standings import totals

MAX_MATCHES_IN_EVENING = 200
MAX_NAMES_OFFERED = 60
EARLIER_TABLES_HEEDED = 50
_PRESENT = "present"


class Attendee(NamedTuple):
    name: str
    is_waiting: bool
    """Here, and not at a table."""
    is_playing: bool


class Party(NamedTuple):
    people: list[Attendee]
    rules: Rules
    hands: int | None
    """The length that was chosen for the last match, unless it was the usual one."""
    started: int
    """How many matches have been started tonight, which identifies the round."""


def party(db: Database) -> Party:
    date = tonight(db)
    played = stored_matches.of_evening(db, date, MAX_MATCHES_IN_EVENING)
    playing, here = _playing(played), _present(db, date, played) or _last_members(db, date)
    present = set(map(name_key, here))
    people = [
        Attendee(name, name_key(name) in present - playing, name_key(name) in playing)
        for name in {*recent_players(db, MAX_NAMES_OFFERED), *here}
    ]
    rules = matches.rules_at_start(db, played[0]) if played else JAZZ
    hands = rules.hands if played and rules.hands != even_length(len(played[0].present)) else None
    return Party(people, rules.counting, hands, stored_matches.count_started(db, date))


def start_round(
    db: Database, names: Sequence[str], rules_for: Callable[[int], Rules], started: int
) -> datetime.date:
    """Two phones that seat the same people for the same round get the same matches."""
    with write_transaction(db):
        date = tonight(db)
        present = {name_key(name): name for name in require_different(as_known(db, names))}
        played = stored_matches.of_evening(db, date, MAX_MATCHES_IN_EVENING)
        key = f"round {date} {started} {sorted(present)}"
        if saving.match_of_key(db, f"{key} 0"):
            return date
        if taken := sorted(present.keys() & _playing(_started_since(db, date, played, started))):
            raise ConflictError("seated_since", names=", ".join(present[each] for each in taken))
        earlier = stored_matches.tables_before(db, date, EARLIER_TABLES_HEEDED)
        seated = tables.seat(list(present.values()), [m.players for m in played], earlier, Random())
        ids = [each.id for each in played if each.status is Status.OPEN]
        for number, table in enumerate(seated):
            ids.append(matches.start(db, table, 0, f"{key} {number}", rules_for(len(table))).id)
        count = stored_matches.count_started(db, date)
        settings.write(db, _PRESENT, json.dumps([date.isoformat(), count, ids]))
    return date


def _playing(played: list[Match]) -> set[str]:
    return {
        name_key(name)
        for each in played
        if each.status is Status.OPEN
        for name in each.present_players
    }


def _present(db: Database, date: datetime.date, played: list[Match]) -> list[str]:
    """Those of the last round, also of a table that was deleted, and of any match started since."""
    day, count, ids = json.loads(settings.read(db, _PRESENT) or '["", 0, []]')
    if day != date.isoformat():
        count, ids = 0, []
    seated = filter(None, (find(db, each, even_deleted=True) for each in ids))
    found = (*seated, *_started_since(db, date, played, count))
    return as_known(
        db, [name for match in found for name in match.present_players if not match.friendly]
    )


def _last_members(db: Database, date: datetime.date) -> list[str]:
    """Of the evening before this one."""
    last = results.last_evening_before(db, date)
    return members_among(db, (e.name for e in totals(db, Period.evening(last)))) if last else []


def _started_since(
    db: Database, date: datetime.date, played: list[Match], count: int
) -> list[Match]:
    return played[: max(stored_matches.count_started(db, date) - count, 0)]
