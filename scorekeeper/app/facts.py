"""The one way in which a fact of the club is changed: add a version."""

from sqlite_utils import Database

from ..formats.facts import Fact, last_stated, standing, written
from ..store import facts
from ..store.connection import writing
from ..sync.versions import Source
from .changing import now


def note(db: Database, fact: Fact, request_key: str | None = None) -> None:
    write(db, *written(fact), request_key)


def remove(db: Database, field: str) -> Fact | None:
    """Gives the fact, unless it was gone already."""
    with writing(db):
        found = standing(facts.load_field(db, field), field)
        if found:
            write(db, field, "")
    return found[0] if found else None


def put_back(db: Database, field: str) -> None:
    with writing(db):
        log = facts.load_field(db, field)
        if log and not standing(log, field):
            note(db, last_stated(log, field))


def write(db: Database, field: str, value: str, request_key: str | None = None) -> None:
    """Writing what already holds changes nothing."""
    with writing(db):
        log = facts.load_field(db, field)
        if ({each.value for each in log.live(field)} or {""}) != {value}:
            facts.add(db, [log.write(field, value, Source.PLAYER, now())], request_key)
