"""Sending matches to another copy of the app."""

from sqlite_utils import Database

from ..club.periods import Period
from ..formats import handover
from ..store import copied, matches, versions
from ..store.connection import reading, writing
from ..sync.matching import Copy


def code_for(db: Database, chosen: str | Period) -> str:
    """One match by its id, or all of a period, with their history and what was deleted."""
    with reading(db):
        ids = _ids(db, chosen)
        family = (member for each in ids for member in matches.with_those_joined(db, each))
        return handover.write(Copy(each, versions.load(db, each)) for each in family)


def state_of(db: Database, chosen: str | Period) -> str:
    """Ask before a copy of these matches is made, and give it to `note_copied` afterwards."""
    return copied.state_of(db, _ids(db, chosen))


def note_copied(db: Database, chosen: str | Period, state: str) -> None:
    """A file or link has left the phone. If a match has changed meanwhile, nothing is noted."""
    with writing(db):
        if state == state_of(db, chosen):
            copied.note(db, _ids(db, chosen))


def _ids(db: Database, chosen: str | Period) -> list[str]:
    if isinstance(chosen, Period):
        return list(matches.ids_in(db, chosen))
    return [matches.load(db, chosen, even_deleted=True).id]
