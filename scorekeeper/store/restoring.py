"""The whole database as a file to take away, and putting such a file in its place."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from ..jazz.errors import MalformedError
from . import backups, games, settings
from .connection import StorageError, connect, file_error, write_transaction
from .integrity import audit
from .matches import GONE
from .opening import open_database

DATABASE_START = b"SQLite format"
_OF_THIS_COMPUTER = ("disk_full", "backup_failed", "database_read_only", "folder_failed")
_SCHEMA = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"


def portable_copy(db: Database) -> bytes:
    """Holds no table code, secret key or secret deal. A copy that lacks them makes its own."""
    with _scratch_file() as path:
        backups.copy_to(db, path)
        with closing(connect(path)) as copy:
            settings.remove_secrets(copy)
            games.remove_secret_deals(copy)
            copy.vacuum()  # What was deleted would otherwise linger in free pages.
        return path.read_bytes()


@contextmanager
def _scratch_file() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, "copy.db")
    except OSError as error:
        raise file_error(error, Path(tempfile.tempdir or "TMPDIR")) from None


@contextmanager
def opened_backup(data: bytes, like: Database) -> Iterator[Database]:
    """A scratch copy, brought up to date and checked."""
    if not data.startswith(DATABASE_START):
        raise MalformedError("not_a_backup")
    with _scratch_file() as path:
        path.write_bytes(data)
        try:
            backup = open_database(path)
        except StorageError as error:
            if error.code in _OF_THIS_COMPUTER:
                raise
            codes = {"database_foreign": "not_a_backup", "database_newer": "database_newer"}
            raise MalformedError(codes.get(error.code, "backup_damaged")) from None
        except (ValueError, TypeError, LookupError):
            raise MalformedError("backup_damaged") from None
        with closing(backup):
            if set(backup.execute(_SCHEMA)) != set(like.execute(_SCHEMA)) or _has_faults(backup):
                raise MalformedError("backup_damaged")
            yield backup


def _has_faults(backup: Database) -> bool:
    try:
        return bool(audit(backup).faults)
    except sqlite3.Error:
        return True


def replace_with(db: Database, backup: Database) -> None:
    """The table code and the secret key stay, so phones stay joined.

    Row by row, since SQLite's own copying cannot be part of the caller's transaction.
    """
    with write_transaction(db):
        secrets = settings.secrets_of(db)
        db.execute("PRAGMA defer_foreign_keys = ON")
        for table in db.tables:
            columns = ", ".join(f'"{column}"' for column in table.columns_dict)
            blanks = ", ".join("?" * len(table.columns))
            rows = backup.execute(f'SELECT {columns} FROM "{table.name}"')
            db.execute(f'DELETE FROM "{table.name}"')
            db.conn.executemany(f'INSERT INTO "{table.name}" VALUES ({blanks})', rows)
        for name, value in secrets.items():
            settings.write(db, name, value)


def matches_with_more_than(db: Database, backup: Database) -> list[str]:
    """The ids of the matches that hold something which `backup` lacks, newest first."""
    query = """SELECT matches.id, group_concat(versions.id, ' ') FROM matches
        JOIN versions ON match = seq WHERE deleted <= ? GROUP BY seq ORDER BY date DESC, seq DESC"""
    kept = dict(backup.execute(query, [GONE]))
    return [
        match_id
        for match_id, ids in db.execute(query, [0])
        if not set(ids.split()) <= set(kept.get(match_id, "").split())
    ]


def count_matches(db: Database) -> int:
    return db.table("matches").count_where("deleted = 0")
