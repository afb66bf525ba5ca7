"""Which matches are known to be somewhere else too, just as they now stand."""

import json
from collections.abc import Sequence

from sqlite_utils import Database

from ..formats.ids import id_from_content
from .connection import writing

_AMONG = "id IN (SELECT value FROM json_each(?))"


def state_of(db: Database, ids: Sequence[str]) -> str:
    """Differs after any change to these matches."""
    rows = db.execute(f"SELECT version FROM matches WHERE {_AMONG} ORDER BY seq", [json.dumps(ids)])
    return id_from_content(*(version for (version,) in rows))


def note(db: Database, ids: Sequence[str]) -> None:
    """It holds until a match is next changed."""
    with writing(db):
        db.execute(
            f"UPDATE matches SET copied = 1 WHERE NOT copied AND {_AMONG}", [json.dumps(ids)]
        )


def count_finished_without(db: Database) -> int:
    where = "NOT copied AND deleted = 0 AND kind = 'table' AND status != 'open'"
    return db.table("matches").count_where(where)
