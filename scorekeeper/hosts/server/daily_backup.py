"""One copy of the database a day, for as long as the server runs."""

import datetime
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from ...store import backups, matches
from ...store.connection import StorageError, as_refusal, connect

DAILY_COPIES_KEPT = 7
SECONDS_BETWEEN_LOOKS = 600


def copy_daily(db: Database, path: Path, today: datetime.date) -> None:
    target = backups.folder_for(path) / f"{path.stem}-{today.isoformat()}.db"
    # Copies of a database with nothing in it would push out the ones that can restore it.
    if target.exists() or matches.is_empty(db):
        return
    backups.copy_to(db, target)
    backups.keep_last(backups.copies_of(path, backups.DAILY), DAILY_COPIES_KEPT)


def keep_copying(
    path: Path,
    warn: Callable[[StorageError], None],
    today: Callable[[], datetime.date] = datetime.date.today,
    seconds: float = SECONDS_BETWEEN_LOOKS,
) -> Callable[[], None]:
    """Copies at once, and then whenever the date has changed. Gives the way to stop."""
    stopped = threading.Event()

    def look() -> None:
        try:
            with closing(connect(path)) as db:
                copy_daily(db, path, today())
        except (StorageError, sqlite3.Error) as error:
            warn(as_refusal(error))

    def go_on() -> None:
        while not stopped.wait(seconds):
            look()

    look()
    threading.Thread(target=go_on, daemon=True).start()
    return stopped.set
