"""A phone's place in its group. It has a file of its own, so no backup can hold the keys."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import cast

from sqlite_utils import Database

from ..formats.groups import ID_BYTES, MAX_PIECES, GroupKeys, Piece
from ..jazz.errors import ForbiddenError
from .connection import Connection, write_transaction
from .migrations.frozen import run_script

_SCHEMA = """
CREATE TABLE circle.membership (keys TEXT NOT NULL, progress TEXT NOT NULL);
CREATE TABLE circle.items (
    name TEXT PRIMARY KEY,
    tag TEXT NOT NULL,
    hash INTEGER NOT NULL,
    changes INTEGER NOT NULL,
    is_own INTEGER NOT NULL,
    shared_hash INTEGER NOT NULL DEFAULT 0,
    shared_changes INTEGER NOT NULL DEFAULT 0,
    is_owed INTEGER NOT NULL DEFAULT 0,
    is_too_large INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE circle.letters (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
CREATE TABLE circle.pieces (
    seq INTEGER PRIMARY KEY,
    letter TEXT NOT NULL,
    place INTEGER NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (letter, place)
);
PRAGMA circle.user_version = 1
"""


@dataclass
class SyncState:
    """How far this phone has got with the others."""

    anchor: tuple[str, int] | None = None
    """The relay's id and time of the last message heard. While it is there, none has expired."""
    is_newcomer: bool = False
    """It has never been up to date."""
    is_waiting: bool = False
    """It may lack something that only a member can give."""
    must_ask: bool = False
    asked_at: int = 0
    """When it asked, or last heard a member since, by the relay's clock."""
    short_by: int = 0
    """How many changes a member had that an answer did not bring."""
    unread_in: str = ""
    """The build that has heard a letter from a newer release."""
    unanswered: list[str] = field(default_factory=list)
    """The ids of others' letters that ask."""
    answer_at: float = 0
    """When it is this phone's turn to send what is owed."""
    own_letters: list[str] = field(default_factory=list)
    """The ids of the last few that it wrote."""
    under_way: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The stamps of the items in the last of those."""
    quiet_until: float = 0
    """Until then that letter is awaited, so that a second tab does not post the same."""
    phone: str = field(default_factory=lambda: secrets.token_hex(ID_BYTES))
    """This phone's id in its letters."""
    heard: dict[str, int] = field(default_factory=dict)
    """When each other member was last heard, by the relay's clock."""
    agreed: dict[str, int] = field(default_factory=dict)
    """When each last had the same as this phone. It begins anew when the relay has forgotten."""
    absent: list[str] = field(default_factory=list)
    """The members that have not been heard since the relay last forgot."""
    absent_as_told: int = 0
    """A newcomer knows of no members, and takes this count from those who answer it."""
    waits_for_anyone: bool = False
    """It waits only because the relay has forgotten, and not for anything that it has heard of."""
    watchers_since: int = 0
    watchers_cost: int = 0
    """How much has been sent in answer to watchers since then."""

    @property
    def count_absent(self) -> int:
        return max(len(self.absent), self.absent_as_told)


def _connection(db: Database) -> Connection:
    return cast(Connection, db.conn)


def _file_beside(db: Database) -> Path:
    path = Path(db.conn.execute("PRAGMA database_list").fetchone()[2])
    return path.with_name(f"{path.stem}-group.db")


def attach(db: Database) -> None:
    """From then on the connection knows of the group, if there is one."""
    if (file := _file_beside(db)).exists():
        db.conn.execute("ATTACH ? AS circle", [str(file)])
        [(stored,)] = db.conn.execute("SELECT keys FROM membership")
        _connection(db).group_keys = GroupKeys(*json.loads(stored))


def keys(db: Database) -> GroupKeys | None:
    return db.conn.group_keys if isinstance(db.conn, Connection) else None


@contextmanager
def creating(db: Database, given: GroupKeys, first: SyncState) -> Iterator[None]:
    """If the block fails, there is no group."""
    db.conn.execute("ATTACH ? AS circle", [f"{_file_beside(db).as_uri()}?mode=rwc"])
    try:
        with write_transaction(db):
            run_script(db, _SCHEMA)
            db.conn.execute("INSERT INTO membership VALUES ('', '')")
            write_keys(db, given)
            write_sync_state(db, first)
            yield
    except BaseException:
        remove(db)
        raise


def remove(db: Database) -> None:
    db.conn.execute("DETACH circle")
    _connection(db).group_keys = None
    _file_beside(db).unlink(missing_ok=True)


def write_keys(db: Database, given: GroupKeys) -> None:
    db.conn.execute("UPDATE membership SET keys = ?", [json.dumps(given)])
    _connection(db).group_keys = given


def sync_state(db: Database) -> SyncState:
    [(stored,)] = db.conn.execute("SELECT progress FROM membership")
    return SyncState(**json.loads(stored))


def write_sync_state(db: Database, reached: SyncState) -> None:
    query = "UPDATE membership SET progress = ?1 WHERE progress != ?1"
    db.conn.execute(query, [json.dumps(asdict(reached))])


def holds(db: Database, match_id: str) -> bool:
    """Whether the match is the group's. A member's new match is, and a watcher's is not."""
    if not (held := keys(db)):
        return False
    found = db.conn.execute("SELECT is_own FROM items WHERE name = ?", [match_id]).fetchone()
    return not (found[0] if found else held.only_watch)


def is_watched(db: Database, match_id: str | None = None) -> bool:
    """Of a match, or else of the club's facts."""
    held = keys(db)
    return bool(held and held.only_watch) and (match_id is None or holds(db, match_id))


def refuse_watcher(db: Database, match_id: str | None = None) -> None:
    """The others would ignore the change, and this phone would then show what is not so."""
    if is_watched(db, match_id) and not _connection(db).is_receiving:
        raise ForbiddenError("only_watching")


def note_change(db: Database, match_id: str | None = None) -> None:
    """Call it before writing to a match, or else to the club's facts."""
    refuse_watcher(db, match_id)
    if keys(db) and (match_id is None or holds(db, match_id)):
        _connection(db).has_group_change = True


def take_change(db: Database) -> bool:
    """Whether anything of the group's has been written since the last call."""
    has_change, _connection(db).has_group_change = _connection(db).has_group_change, False
    return has_change


def may_miss_matches(db: Database) -> bool:
    return bool(keys(db)) and ((state := sync_state(db)).is_waiting or state.count_absent > 0)


@contextmanager
def receiving(db: Database) -> Iterator[None]:
    """What the group itself says is written on a watcher's phone too."""
    _connection(db).is_receiving = True
    try:
        yield
    finally:
        _connection(db).is_receiving = False


_LETTERS_KEPT = 20_000
_PIECES_KEPT = 5 * MAX_PIECES


def assemble_letter(db: Database, piece: Piece, *, is_signed: bool) -> bytes | None:
    """The whole letter, the first time that all of it has come. Whoever cannot sign cannot take
    the id of a member's letter."""
    letter_id = piece.letter_id + ("" if is_signed else "?")
    if db.conn.execute("SELECT 1 FROM letters WHERE id = ?", [letter_id]).fetchone():
        return None
    bodies = [piece.body]
    if piece.of > 1:
        _keep(db, "pieces", _PIECES_KEPT, letter_id, piece.place, piece.body)
        query = "SELECT body FROM pieces WHERE letter = ? ORDER BY place"
        if len(bodies := [body for (body,) in db.conn.execute(query, [letter_id])]) < piece.of:
            return None
        db.conn.execute("DELETE FROM pieces WHERE letter = ?", [letter_id])
    _keep(db, "letters", _LETTERS_KEPT, letter_id)
    return b"".join(bodies)


def _keep(db: Database, table: str, most: int, *values: object) -> None:
    db.conn.execute(f"INSERT OR IGNORE INTO {table} VALUES (NULL{', ?' * len(values)})", values)
    db.conn.execute(f"DELETE FROM {table} WHERE seq <= (SELECT max(seq) FROM {table}) - ?", [most])
