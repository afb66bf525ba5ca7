"""Consistent copies of the database. Copying a live file would miss its write-ahead log."""

import os
import sqlite3
from pathlib import Path

from sqlite_utils import Database

from .connection import StorageError


def folder_for(path: Path) -> Path:
    return path.parent / "backups"


def copy_to(db: Database, target: Path) -> None:
    """The copy gets its name only when it is whole."""
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode=0o600)
        try:
            db.conn.execute("VACUUM INTO ?", [str(partial.absolute())])
            with partial.open("rb+") as copy:
                os.fsync(copy.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error):
        raise StorageError("backup_failed", path=str(target)) from None


def copy_before_migration(db: Database, path: Path, migration: str) -> None:
    copy_to(db, folder_for(path) / f"{path.stem}-before-{migration}.db")
