"""Taking a whole backup away, and restoring one."""

import datetime
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.errors import NotFoundError
from ..jazz.match import Match
from ..store import backups, facts, matches, restoring
from ..store.connection import write_transaction
from . import group
from .importing.plan import FactChange, changes_between

REPLACED_COPIES_KEPT = 3
MAX_LOSSES_SHOWN = 20
_BEFORE_RESTORE = "before-restore"


class Replacement(NamedTuple):
    """What a restore would do."""

    matches_now: int
    matches_then: int
    losses: int
    """How many matches are missing from the backup, or have changed since."""
    first_losses: list[Match]
    lost_facts: list[FactChange]
    """What has happened to the club's facts here, and not in the backup."""


def take(db: Database) -> bytes:
    """Writes nothing, since a phone that is full needs a backup most."""
    return restoring.portable_copy(db)


def is_backup(data: bytes) -> bool:
    return data.startswith(restoring.DATABASE_START)


def preview(db: Database, data: bytes) -> Replacement:
    with restoring.opened_backup(data, db) as backup:
        then = restoring.count_matches(backup)
        group.add_groups_items(db, backup)
        lost = restoring.matches_with_more_than(db, backup)
        shown = [matches.load(db, each) for each in lost[:MAX_LOSSES_SHOWN]]
        now = restoring.count_matches(db)
        return Replacement(now, then, len(lost), shown, _lost_facts(db, backup))


def restore(db: Database, path: Path, data: bytes) -> None:
    """What is replaced is kept beside the database, unless the backup holds all of it."""
    with restoring.opened_backup(data, db) as backup, write_transaction(db):
        matches.mark_copied(backup, list(matches.ids_in(backup)))
        group.add_groups_items(db, backup)
        loses = restoring.matches_with_more_than(db, backup) or _lost_facts(db, backup)
        if loses or not _replaced_copies(path):
            name = f"{path.stem}-{_BEFORE_RESTORE}-{datetime.datetime.now():%Y%m%d-%H%M%S-%f}.db"
            backups.copy_to(db, backups.folder_for(path) / name)
        restoring.replace_with(db, backup)
        group.after_restore(db)
    backups.keep_last(_replaced_copies(path), REPLACED_COPIES_KEPT)


def _lost_facts(db: Database, backup: Database) -> list[FactChange]:
    return changes_between(facts.load(backup), facts.load(db))


def kept_copies(path: Path) -> dict[str, datetime.datetime]:
    """The copies that restores have set aside, newest first, each with its time."""
    return {
        copy.name: datetime.datetime.strptime(copy.stem[-22:], "%Y%m%d-%H%M%S-%f")
        for copy in reversed(_replaced_copies(path))
    }


def read_kept(path: Path, name: str) -> bytes:
    if name not in kept_copies(path):
        raise NotFoundError("backup_missing")
    return (backups.folder_for(path) / name).read_bytes()


def _replaced_copies(path: Path) -> list[Path]:
    return backups.copies_of(path, f"{_BEFORE_RESTORE}-{'[0-9]' * 8}-{'[0-9]' * 6}-{'[0-9]' * 6}")
