"""Loading and saving one match."""

import secrets
from typing import NamedTuple

from sqlite_utils import Database

from ..formats.entry_text import entry_to_text
from ..jazz.errors import NotFoundError
from ..jazz.match import Match
from ..sync.reading import Reading
from ..sync.versions import Log, Version
from . import results, roster, versions
from .connection import reading
from .rows import SELECT_MATCHES, match_values, read_match

GONE = 2
"""In `deleted`: the match has become a part of another, and cannot be brought back."""


class Update(NamedTuple):
    """New versions of a match, and what they make of it."""

    before: Match | None
    log: Log
    """With the new versions."""
    added: list[Version]
    reading: Reading
    """Its match has this database's revisions."""

    @property
    def after(self) -> Match:
        return self.reading.match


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


def find_any(db: Database, match_id: str) -> Match | None:
    """Also one that is deleted, or has become a part of another."""
    row = db.conn.execute(f"{SELECT_MATCHES} WHERE id = ?", [match_id]).fetchone()
    return read_match(db, row) if row else None


def save(db: Database, update: Update) -> None:
    """Call inside the transaction that loaded `update.before`."""
    before, after, now = update.before, update.after, update.reading
    values = match_values(after)
    if before:
        # Naming an unchanged column would still rewrite its indexes.
        old = match_values(before)
        values = {name: value for name, value in values.items() if value != old[name]}
    if now.joined:
        values |= {"joined": now.joined, "deleted": GONE}
    if now.turn:
        values["turn"] = now.turn
    # Random, not counted: after a backup is restored, a count would repeat what phones have seen.
    values["version"] = secrets.token_hex(8)
    if before:
        [(seq,)] = db.conn.execute("SELECT seq FROM matches WHERE id = ?", [after.id])
        settings = ", ".join(f"{name} = ?" for name in values)
        db.conn.execute(f"UPDATE matches SET {settings} WHERE seq = ?", [*values.values(), seq])
    else:
        query = f"INSERT INTO matches ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        seq = db.conn.execute(query, list(values.values())).lastrowid
    versions.append(db, seq, len(update.log) - len(update.added), update.added, after)
    _write_hands(db, seq, before, after)
    if after.deleted or now.joined:
        results.remove(db, seq)
    else:
        results.write(db, seq, after)
    if not before or before.players != after.players:
        roster.note(db, after.players)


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


def _missing(db: Database, match_id: str) -> NotFoundError:
    row = db.conn.execute("SELECT joined FROM matches WHERE id = ?", [match_id]).fetchone()
    if row is None:
        return NotFoundError("no_such_match")
    return NotFoundError("match_joined", into=row[0]) if row[0] else NotFoundError("match_deleted")
