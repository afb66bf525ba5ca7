"""Sending matches, and the club's facts, to another copy of the app."""

from sqlite_utils import Database

from ..club.accounts import Paid, Stake
from ..club.periods import Period, Scope, Season
from ..formats import handover
from ..formats.facts import (
    Fact,
    last_stated,
    people_in_payments,
    personal_fields,
    spellings,
    stakes,
)
from ..jazz.names import name_key
from ..store import facts, matches, versions
from ..store.connection import read_transaction, write_transaction
from ..sync.deletions import Deletion
from ..sync.matching import Copy
from ..sync.versions import Log


def code_for(db: Database, chosen: str | Scope) -> str:
    """One match by its id, or many, with their history. A deleted match goes as its deletion."""
    with read_transaction(db):
        ids, deleted = _ids(db, chosen), matches.ids_deleted_for_sure(db)
        gone = [
            each for match_id in ids if match_id in deleted for each in _deletions(db, match_id)
        ]
        if isinstance(chosen, Scope) and _is_everything(chosen):
            gone += versions.all_deletions(db)
        kept = (each for each in ids if each not in deleted)
        family = (member for each in kept for member in matches.with_those_joined(db, each))
        club = facts_for(db, chosen) if isinstance(chosen, Scope) else Log()
        return handover.write((Copy(each, versions.load(db, each)) for each in family), club, gone)


def facts_for(db: Database, scope: Scope) -> Log:
    """The stakes and seasons that bear on these matches, and their players' payments,
    spellings and memberships."""
    log, period = facts.load(db), scope.period
    held_since = max(
        (e.first for e in stakes(log) if e.first <= period.first), default=period.first
    )
    player, people = spellings(log).player, matches.players_in(db, scope)

    def key(name: str) -> str:
        return name_key(player(name))

    keys = set(map(key, people))

    def bears(fact: Fact) -> bool:
        match fact:
            case Stake(first, _):
                return held_since <= first <= period.last
            case Season(_, dates):
                return dates.first <= period.last and period.first <= dates.last
            case Paid(_, date, (payer, receiver, _), _) if date in period:
                parties = {key(payer), key(receiver)}
                if scope.player:
                    return key(scope.player) in parties
                return parties <= keys or _is_everything(scope)
        return False

    fields = {field for field in log.by_field if bears(last_stated(log, field))}
    fields |= personal_fields(log, people | people_in_payments(log, fields))
    return Log(each for each in log if each.field in fields)


def _is_everything(scope: Scope) -> bool:
    return scope.period == Period() and not scope.player


def _deletions(db: Database, match_id: str) -> list[Deletion]:
    """The receiver may still have a part that was joined with the match here."""
    logs = {each: versions.load(db, each) for each in matches.with_those_joined(db, match_id)}
    return [Deletion.of(each, log, logs[match_id]) for each, log in logs.items()]


def state_of(db: Database, chosen: str | Scope) -> str:
    """Ask before a copy of these matches is made, and give it to `note_copied` afterwards."""
    return matches.state_of_many(db, _ids(db, chosen))


def mark_copied(db: Database, chosen: str | Scope, state: str) -> None:
    """A file or link has left the phone. If a match has changed meanwhile, nothing is noted."""
    with write_transaction(db):
        if state == state_of(db, chosen):
            matches.mark_copied(db, _ids(db, chosen))


def _ids(db: Database, chosen: str | Scope) -> list[str]:
    if isinstance(chosen, Scope):
        return list(matches.ids_in(db, chosen))
    return [matches.load(db, chosen, even_deleted=True).id]
