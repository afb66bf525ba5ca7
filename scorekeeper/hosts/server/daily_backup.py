"""One copy of the database a day."""

import datetime
import glob
from pathlib import Path

from sqlite_utils import Database

from ...store.backups import copy_to, folder_for

DAILY_COPIES_KEPT = 7


def copy_daily(db: Database, path: Path, today: datetime.date) -> None:
    folder = folder_for(path)
    target = folder / f"{path.stem}-{today.isoformat()}.db"
    if target.exists():
        return
    copy_to(db, target)
    copies = sorted(folder.glob(f"{glob.escape(path.stem)}-[0-9][0-9][0-9][0-9]-??-??.db"))
    for old in copies[:-DAILY_COPIES_KEPT]:
        old.unlink()
