"""Sending matches to another copy of the app."""

from sqlite_utils import Database

from ..club.periods import Period
from ..formats import handover
from ..store import matches, versions
from ..store.connection import reading
from ..sync.matching import Copy


def code_for(db: Database, chosen: str | Period) -> str:
    """One match by its id, or all of a period, with their history and what was deleted."""
    with reading(db):
        if isinstance(chosen, Period):
            ids = list(matches.ids_in(db, chosen))
        else:
            ids = [matches.load(db, chosen, even_deleted=True).id]
        family = (member for each in ids for member in matches.with_those_joined(db, each))
        return handover.write(Copy(each, versions.load(db, each)) for each in family)
