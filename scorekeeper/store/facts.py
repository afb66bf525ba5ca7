"""The versions of the club's facts. They are few, and are read afresh when they are needed."""

from collections.abc import Sequence

from sqlite_utils import Database

from ..club.accounts import Stake
from ..club.periods import Season
from ..club.spellings import Spellings
from ..formats import facts
from ..formats.facts import FactKind
from ..formats.ids import id_from_content
from ..jazz.names import name_key
from ..sync.versions import Log, Version
from . import group
from .versions import columns_of, log_from

_SELECT = "SELECT id, field, value, parents, salt, at FROM facts"


def load(db: Database, kind: FactKind | None = None) -> Log:
    query = f"{_SELECT} WHERE field GLOB ? ORDER BY position"
    return log_from(db.conn.execute(query, [f"{kind or ''}*"]))


def load_field(db: Database, field: str) -> Log:
    return log_from(db.conn.execute(f"{_SELECT} WHERE field = ? ORDER BY position", [field]))


def add(db: Database, versions: Sequence[Version], request_key: str | None = None) -> None:
    """Those that are stored already are passed over."""
    if versions:
        group.note_change(db)
    rows = [(*columns_of(each), request_key) for each in versions]
    db.conn.executemany("INSERT OR IGNORE INTO facts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", rows)
    facts.require_room(count(db))


def count(db: Database) -> int:
    return db.table("facts").count


def state(db: Database) -> str:
    """Differs after any change, also after a restore."""
    last = db.conn.execute("SELECT position, id FROM facts ORDER BY position DESC LIMIT 1")
    return id_from_content(repr(last.fetchone()))


def was_written_for(db: Database, request_key: str | None) -> bool:
    return bool(db.table("facts").count_where("request_key = ?", [request_key]))


def fields_after(db: Database, versions: int) -> set[str]:
    """Those written since there were this many versions."""
    rows = db.table("facts").rows_where(order_by="position", limit=-1, offset=versions)
    return {row["field"] for row in rows}


def stakes(db: Database) -> list[Stake]:
    return facts.stakes(load(db, FactKind.STAKE))


def seasons(db: Database) -> list[Season]:
    return facts.seasons(load(db, FactKind.SEASON))


def spellings(db: Database) -> Spellings:
    return facts.spellings(load(db, FactKind.NAME))


def guests(db: Database) -> dict[str, str]:
    """For each field that marks someone as no member, the key of that player's present name."""
    found = facts.guests(load(db, FactKind.GUEST))
    player = spellings(db).player if found else str
    return {facts.to_version(each)[0]: name_key(player(each.name)) for each in found}
