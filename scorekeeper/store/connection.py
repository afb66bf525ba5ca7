"""Connections, transactions, and SQLite's failures as refusals that name their cause."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from sqlite_utils import Database

from ..formats.groups import GroupKeys
from ..jazz.errors import JazzError

SECONDS_TO_WAIT_FOR_LOCK = 5


class StorageError(JazzError):
    """The database cannot be used just now. Nothing was changed."""


class Connection(sqlite3.Connection):
    """Notices a moved or deleted file, which SQLite itself would go on writing to."""

    identities: dict[str, tuple[int, int] | None]
    group_keys: GroupKeys | None = None
    """Set while the file of a phone's group is attached."""
    is_receiving = False
    has_group_change = False

    def refuse_if_moved(self) -> None:
        for file, known in self.identities.items():
            try:
                found = os.stat(file)  # noqa: PTH116 - it runs with every save
                now = found.st_dev, found.st_ino
            except OSError:
                now = None
            if known not in (None, now):
                raise StorageError("database_moved")
            self.identities[file] = now


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows network path keeps its two slashes instead."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(path: Path, options: str = "mode=rw") -> Database:
    if not path.exists():
        raise StorageError("database_moved")
    connection = sqlite3.connect(
        f"{uri_of(path.absolute())}?{options}",
        uri=True,
        timeout=SECONDS_TO_WAIT_FOR_LOCK,
        isolation_level=None,
        check_same_thread=False,
        factory=Connection,
    )
    try:
        # On macOS a plain sync leaves the data in the drive's cache.
        for setting in ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON"):
            connection.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        connection.close()
        raise
    real = path.resolve()
    connection.identities = dict.fromkeys([str(real), f"{real}-wal"])
    connection.refuse_if_moved()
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
def write_transaction(db: Database) -> Iterator[None]:
    """Read, check and write as one. A deferred transaction would fail when two writers meet.

    Inside another transaction it is a savepoint, so a refusal undoes only its own part.
    """
    if db.conn.in_transaction:
        with db.atomic():
            yield
        return
    with _transaction(db, "BEGIN IMMEDIATE"):
        yield
        if isinstance(db.conn, Connection):
            db.conn.refuse_if_moved()


@contextmanager
def read_transaction(db: Database) -> Iterator[None]:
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
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return StorageError("database_damaged")
    return StorageError("database_failed", cause=str(error))


def file_error(error: OSError, folder: Path) -> StorageError:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return StorageError("disk_full")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return StorageError("folder_forbidden", path=str(folder))
        case errno.EEXIST | errno.ENOTDIR:
            return StorageError("not_a_folder", path=str(folder))
    return StorageError("folder_failed", path=str(folder), cause=error.strerror or str(error))


def as_refusal(error: StorageError | sqlite3.Error) -> StorageError:
    return error if isinstance(error, StorageError) else storage_error(error)
