"""The one way in which a fact of the club is changed: add a version."""

from sqlite_utils import Database

from ..formats.facts import Fact, to_version
from ..store import facts
from ..store.connection import write_transaction
from ..sync.versions import Source, Version
from .changing import now


def save(db: Database, fact: Fact, request_key: str | None = None) -> Version | None:
    return write(db, *to_version(fact), request_key)


def remove(db: Database, field: str) -> Version | None:
    return write(db, field, "")


def undo(db: Database, field: str, version_id: str) -> None:
    """Give a field what it had before a version, unless it has been changed since."""
    with write_transaction(db):
        log = facts.load_field(db, field)
        if [each.id for each in log.heads(field)] == [version_id]:
            earlier = (log.by_id[each].value for each in log.by_id[version_id].parents)
            write(db, field, min(filter(None, earlier), default=""))


def write(db: Database, field: str, value: str, request_key: str | None = None) -> Version | None:
    """None if that value holds already."""
    with write_transaction(db):
        log = facts.load_field(db, field)
        if ({each.value for each in log.heads(field)} or {""}) == {value}:
            return None
        version = log.write(field, value, Source.PLAYER, now())
        facts.add(db, [version], request_key)
    return version
