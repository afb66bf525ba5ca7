"""Sending matches, and the club's facts, to another copy of the app."""

from sqlite_utils import Database

from ..club.accounts import Paid, Stake
from ..club.periods import Scope, Season
from ..formats import handover
from ..formats.facts import Fact, last_stated, spellings, stakes
from ..jazz.names import name_key
from ..store import copied, facts, matches, versions
from ..store.connection import reading, writing
from ..sync.matching import Copy
from ..sync.versions import Log


def code_for(db: Database, chosen: str | Scope) -> str:
    """One match by its id, or many, with their history and what was deleted."""
    with reading(db):
        ids = _ids(db, chosen)
        family = (member for each in ids for member in matches.with_those_joined(db, each))
        club = facts_for(db, chosen) if isinstance(chosen, Scope) else Log()
        return handover.write((Copy(each, versions.load(db, each)) for each in family), club)


def facts_for(db: Database, scope: Scope) -> Log:
    """The stakes, payments and seasons that bear on these matches, and all merged spellings."""
    log, period = facts.load(db), scope.period
    held_since = max(
        (e.first for e in stakes(log) if e.first <= period.first), default=period.first
    )
    player = spellings(log).player

    def bears(fact: Fact) -> bool:
        match fact:
            case Stake(first, _):
                return held_since <= first <= period.last
            case Season(_, dates):
                return dates.first <= period.last and period.first <= dates.last
            case Paid(_, date, (payer, receiver, _), _):
                keys = name_key(player(payer)), name_key(player(receiver)), ""
                return date in period and name_key(scope.player) in keys
        return True

    fields = {field for field in log.by_field if bears(last_stated(log, field))}
    return Log(each for each in log if each.field in fields)


def state_of(db: Database, chosen: str | Scope) -> str:
    """Ask before a copy of these matches is made, and give it to `note_copied` afterwards."""
    return copied.state_of(db, _ids(db, chosen))


def note_copied(db: Database, chosen: str | Scope, state: str) -> None:
    """A file or link has left the phone. If a match has changed meanwhile, nothing is noted."""
    with writing(db):
        if state == state_of(db, chosen):
            copied.note(db, _ids(db, chosen))


def _ids(db: Database, chosen: str | Scope) -> list[str]:
    if isinstance(chosen, Scope):
        return list(matches.ids_in(db, chosen))
    return [matches.load(db, chosen, even_deleted=True).id]
