"""Connections, transactions, and SQLite's failures as refusals that name their cause."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from ..jazz.errors import JazzError

SECONDS_TO_WAIT_FOR_LOCK = 5


class StorageError(JazzError):
    """The database cannot be used just now. Nothing was changed."""


def connect(path: Path, options: str = "mode=rw") -> Database:
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=SECONDS_TO_WAIT_FOR_LOCK,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return Database(connection, execute_plugins=False)


@contextmanager
def _transaction(db: Database, begin: str) -> Iterator[None]:
    if db.conn.in_transaction:
        yield
        return
    db.conn.execute(begin)
    try:
        yield
        db.conn.commit()
    except BaseException:
        db.conn.rollback()
        raise


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """Read, check and write as one. A deferred transaction would fail when two writers meet.

    Inside another transaction it is a savepoint, so a refusal undoes only its own part.
    """
    with db.atomic() if db.conn.in_transaction else _transaction(db, "BEGIN IMMEDIATE"):
        yield


@contextmanager
def reading(db: Database) -> Iterator[None]:
    """Several reads that see the same moment."""
    with _transaction(db, "BEGIN"):
        yield


def storage_error(error: sqlite3.Error) -> StorageError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StorageError("database_locked")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return StorageError("disk_full")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StorageError("database_read_only")
    return StorageError("database_damaged")


def as_refusal(error: StorageError | sqlite3.Error) -> StorageError:
    return error if isinstance(error, StorageError) else storage_error(error)
