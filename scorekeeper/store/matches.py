"""Loading and changing one match. Every change goes through `change`."""

from collections.abc import Callable

from sqlite_utils import Database

from ..formats.ids import new_id
from ..formats.json_output import entry_to_text
from ..jazz.errors import NotFoundError
from ..jazz.match import Match
from . import history, results
from .connection import reading, writing
from .rows import MATCH_COLUMNS, NEW_VERSION, SELECT_MATCHES, match_values, read_match

_PLACEHOLDERS = ", ".join(f":{name}" for name in MATCH_COLUMNS)
_DELETED, _REPLACED = 1, 2


def find(db: Database, match_id: str) -> Match | None:
    with reading(db):
        query = f"{SELECT_MATCHES} WHERE id = ? AND deleted = 0"
        row = db.conn.execute(query, [match_id]).fetchone()
        return read_match(db, row) if row else None


def load(db: Database, match_id: str) -> Match:
    if match := find(db, match_id):
        return match
    raise _missing(db, match_id)


def version(db: Database, match_id: str) -> str:
    """Differs after any change to the match."""
    query = "SELECT version FROM matches WHERE id = ? AND deleted = 0"
    if row := db.conn.execute(query, [match_id]).fetchone():
        return str(row[0])
    raise _missing(db, match_id)


def create(db: Database, match: Match, key: str | None = None) -> Match:
    """A repeat of `key` makes nothing, and gets the match that the first request made."""
    with writing(db):
        if earlier := _match_of_request(db, key):
            return load(db, earlier)
        _make_way_for(db, match)
        db.conn.execute(
            f"INSERT INTO matches ({', '.join(MATCH_COLUMNS)}, version)"
            f" VALUES ({_PLACEHOLDERS}, {NEW_VERSION})",
            match_values(match),
        )
        _write_hands(db, _seq(db, match.id), None, match)
        _remember_request(db, key, match.id)
    return match


def change(
    db: Database, match_id: str, edit: Callable[[Match], Match], key: str | None = None
) -> Match:
    """Apply `edit` to the match as it stands. A repeat of `key` changes nothing."""
    with writing(db):
        before = load(db, match_id)
        if _match_of_request(db, key):
            return before
        after = edit(before)
        if after != before:
            save(db, before, after)
        _remember_request(db, key, match_id)
    return after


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


def delete(db: Database, match_id: str) -> None:
    """The match is only hidden, so that this can be undone."""
    with writing(db):
        seq = _seq(db, match_id)
        db.conn.execute("UPDATE matches SET deleted = ? WHERE seq = ?", [_DELETED, seq])
        results.remove(db, seq)


def undelete(db: Database, match_id: str) -> None:
    with writing(db):
        seq = _seq(db, match_id)
        db.conn.execute("UPDATE matches SET deleted = 0 WHERE seq = ?", [seq])
        results.write(db, seq, load(db, match_id))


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
    results.write(db, seq, after)


def _seq(db: Database, match_id: str) -> int:
    if row := db.conn.execute("SELECT seq FROM matches WHERE id = ?", [match_id]).fetchone():
        return int(row[0])
    raise NotFoundError("no_such_match")


def _missing(db: Database, match_id: str) -> NotFoundError:
    if db.conn.execute("SELECT 1 FROM matches WHERE id = ?", [match_id]).fetchone():
        return NotFoundError("match_deleted")
    return NotFoundError("no_such_match")


def _match_of_request(db: Database, key: str | None) -> str | None:
    query = "SELECT id FROM requests JOIN matches ON seq = match WHERE key = ?"
    row = db.conn.execute(query, [key]).fetchone() if key else None
    return row[0] if row else None


def _remember_request(db: Database, key: str | None, match_id: str) -> None:
    if key:
        query = "INSERT INTO requests SELECT ?, seq FROM matches WHERE id = ?"
        db.conn.execute(query, [key, match_id])
