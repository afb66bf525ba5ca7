"""Consistent copies of the database. Copying a live file would miss its write-ahead log."""

import glob
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlite_utils import Database

from .connection import StorageError
from .files import atomic_file

DAILY = "[0-9][0-9][0-9][0-9]-??-??"


def folder_for(path: Path) -> Path:
    return path.parent / "backups"


def copy_to(db: Database, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(target, mode=0o600) as partial:
            if db.conn.in_transaction:  # VACUUM, which needs less memory, is refused there.
                partial.write_bytes(db.conn.serialize())
            else:
                db.conn.execute("VACUUM INTO ?", [str(partial.absolute())])
    except (OSError, sqlite3.Error):
        raise StorageError("backup_failed", path=str(target)) from None


def copies_of(path: Path, kind: str = "*") -> list[Path]:
    """By name, which for one kind is oldest first. `kind` is a glob pattern."""
    return sorted(folder_for(path).glob(f"{glob.escape(path.stem)}-{kind}.db"))


def keep_last(copies: list[Path], count: int) -> None:
    for old in copies[:-count]:
        # One that is open in another program, or read-only, goes another day.
        with suppress(OSError):
            old.unlink()


def copy_before_migration(db: Database, path: Path, migration: str) -> None:
    copy_to(db, folder_for(path) / f"{path.stem}-before-{migration}.db")
