"""Loading and saving one match."""

from sqlite_utils import Database

from ..formats.ids import new_id
from ..formats.json_output import entry_to_text
from ..jazz.errors import NotFoundError
from ..jazz.match import Match
from . import history, results
from .connection import reading
from .rows import MATCH_COLUMNS, NEW_VERSION, SELECT_MATCHES, match_values, read_match

_PLACEHOLDERS = ", ".join(f":{name}" for name in MATCH_COLUMNS)
_DELETED, _REPLACED = 1, 2


def find(db: Database, match_id: str, *, even_deleted: bool = False) -> Match | None:
    with reading(db):
        query = f"{SELECT_MATCHES} WHERE id = ? AND deleted <= ?"
        row = db.conn.execute(query, [match_id, even_deleted]).fetchone()
        return read_match(db, row) if row else None


def load(db: Database, match_id: str, *, even_deleted: bool = False) -> Match:
    if match := find(db, match_id, even_deleted=even_deleted):
        return match
    raise _missing(db, match_id)


def version(db: Database, match_id: str) -> str:
    """Differs after any change to the match."""
    query = "SELECT version FROM matches WHERE id = ? AND deleted = 0"
    if row := db.conn.execute(query, [match_id]).fetchone():
        return str(row[0])
    raise _missing(db, match_id)


def insert(db: Database, match: Match) -> None:
    _make_way_for(db, match)
    db.conn.execute(
        f"INSERT INTO matches ({', '.join(MATCH_COLUMNS)}, version)"
        f" VALUES ({_PLACEHOLDERS}, {NEW_VERSION})",
        match_values(match),
    )
    _write_hands(db, _seq(db, match.id), None, match)


def save(db: Database, before: Match, after: Match) -> None:
    """Call inside the transaction that loaded `before`."""
    seq, old = _seq(db, after.id), match_values(before)
    # Naming an unchanged column would still rewrite its indexes.
    changed = {name: value for name, value in match_values(after).items() if value != old[name]}
    settings = "".join(f"{name} = :{name}, " for name in changed)
    db.conn.execute(
        f"UPDATE matches SET {settings}version = {NEW_VERSION} WHERE seq = :seq",
        changed | {"seq": seq},
    )
    _write_hands(db, seq, before, after)


def _make_way_for(db: Database, imported: Match) -> None:
    """A deleted match gives up its id. It can be brought back only if it holds something more."""
    query = f"{SELECT_MATCHES} WHERE id = ? AND deleted"
    if row := db.conn.execute(query, [imported.id]).fetchone():
        old, new = (
            [each.tally for each in match.rows] for match in (read_match(db, row), imported)
        )
        state = _REPLACED if old == new[: len(old)] else _DELETED
        db.execute(
            "UPDATE matches SET id = ?, deleted = ? WHERE seq = ?", [new_id(), state, row[0]]
        )


def _write_hands(db: Database, seq: int, before: Match | None, after: Match) -> None:
    old_hands = before.hands if before else ()
    if len(after.hands) < len(old_hands):
        db.conn.execute("DELETE FROM hands WHERE match = ? AND number > ?", [seq, len(after.hands)])
    changed = [
        (seq, number, hand.revision, entry_to_text(hand.entry), hand.entry.dealer)
        for number, hand in enumerate(after.hands, start=1)
        if number > len(old_hands) or hand.revision != old_hands[number - 1].revision
    ]
    db.conn.executemany("INSERT OR REPLACE INTO hands VALUES (?, ?, ?, ?, ?)", changed)
    history.record(db, seq, before, after)
    if after.deleted:
        results.remove(db, seq)
    else:
        results.write(db, seq, after)


def _seq(db: Database, match_id: str) -> int:
    if row := db.conn.execute("SELECT seq FROM matches WHERE id = ?", [match_id]).fetchone():
        return int(row[0])
    raise NotFoundError("no_such_match")


def _missing(db: Database, match_id: str) -> NotFoundError:
    if db.conn.execute("SELECT 1 FROM matches WHERE id = ?", [match_id]).fetchone():
        return NotFoundError("match_deleted")
    return NotFoundError("no_such_match")
