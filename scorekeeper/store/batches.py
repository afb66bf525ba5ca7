"""Many new matches at once. Their rows are made ahead, so that the write lock is held briefly."""

import pickle
import secrets
import zlib
from collections.abc import Iterable

from sqlite_utils import Database

from ..formats.entry_text import entry_to_text
from ..sync.fields import HAND_NUMBERS
from . import results, roster, versions
from .matches import Update
from .rows import MATCH_COLUMNS, match_values

_COLUMNS = (*MATCH_COLUMNS, "turn", "version")


def pack(update: Update) -> bytes:
    """What `matches.save` would write of a new match. It is packed, since all are held at once."""
    match = update.after
    own = [*match_values(match).values(), update.reading.turn, secrets.token_hex(8)]
    hands = [
        (0, number, revision, entry_to_text(entry), entry.dealer)
        for number, (entry, revision) in enumerate(match.hands, start=1)
    ]
    # Each hand of a new match has its number as its revision.
    history = [
        versions.row_of(0, at, each, HAND_NUMBERS.get(each.field, match.last_revision))
        for at, each in enumerate(update.added)
    ]
    tables = {"versions": history, "hands": hands, "results": results.rows_for(0, match)}
    return zlib.compress(pickle.dumps((match.players, own, tables)), level=1)


def insert(db: Database, packed: Iterable[bytes]) -> None:
    """A match that has come in since it was packed is left as it is."""
    query = f"INSERT INTO matches ({', '.join(_COLUMNS)}) VALUES ({_places(len(_COLUMNS))})"
    noted: set[str] = set()
    for players, own, tables in map(pickle.loads, map(zlib.decompress, packed)):
        cursor = db.conn.execute(f"{query} ON CONFLICT (id) DO NOTHING", own)
        if not cursor.rowcount:
            continue
        for table, rows in tables.items():
            if rows:
                db.conn.executemany(
                    f"INSERT INTO {table} VALUES ({_places(len(rows[0]))})",
                    [(cursor.lastrowid, *row[1:]) for row in rows],
                )
        if not noted.issuperset(players):
            roster.note(db, players)
            noted.update(players)


def _places(count: int) -> str:
    return ", ".join("?" * count)
