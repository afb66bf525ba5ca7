"""Creating or editing one match. Imports and merged spellings call `store.saving` themselves."""

import time
from collections.abc import Callable, Collection

from sqlite_utils import Database

from ..jazz.errors import JazzError
from ..jazz.match import Match
from ..store import group, matches, saving, versions
from ..store.connection import write_transaction
from ..sync.fields import FRIENDLY, append_versions
from ..sync.versions import Log, Source

Edit = Callable[[Match], Match]


class StaleError(JazzError):
    """The match is not the version that the caller said it had seen."""


def create(db: Database, match: Match, key: str | None = None) -> Match:
    """A repeat of `key` makes nothing, and gets the match that the first request made."""
    with write_transaction(db):
        if earlier := saving.match_of_key(db, key):
            return matches.load(db, earlier)
        created = _save_changes(db, None, match)
        saving.remember_key(db, key, match.id)
    return created


def change(
    db: Database,
    match_id: str,
    edit: Edit,
    key: str | None = None,
    *,
    even_deleted: bool = False,
    expected_version: str | None = None,
) -> Match:
    """Apply `edit` to the match as it stands. A repeat of `key` changes nothing."""
    with write_transaction(db):
        match = matches.load(db, match_id, even_deleted=even_deleted)
        group.refuse_watcher(db, match_id)
        if saving.match_of_key(db, key):
            return match
        if expected_version and expected_version != matches.version(db, match_id):
            raise StaleError("match_changed")
        if (edited := edit(match)) != match:
            match = _save_changes(db, match, edited)
        saving.remember_key(db, key, match_id)
    return match


def change_undoably(db: Database, match_id: str, edit: Edit, key: str | None) -> list[str]:
    """Gives the ids of the versions that it wrote, which `undo` takes."""
    with write_transaction(db):
        before = versions.ids_of(db, match_id)
        change(db, match_id, edit, key)
        return sorted(versions.ids_of(db, match_id) - before)


def undo(db: Database, match_id: str, written: Collection[str]) -> bool:
    """Gives each field what it had before, unless one of them has been changed since."""
    with write_transaction(db):
        match, log = matches.load(db, match_id), versions.load(db, match_id)
        group.refuse_watcher(db, match_id)
        changed = sorted({each.field for each in log if each.id in written})
        if not changed or any(e.id not in written for field in changed for e in log.heads(field)):
            return False
        earlier, added = Log(each for each in log if each.id not in written), []
        for field in changed:
            old, replaced = [each.value for each in earlier.heads(field)], log.heads(field)
            # A newcomer's name stays in the log. The seats no longer have that player.
            for value in dict.fromkeys(old or [""] * (field == FRIENDLY)):
                added.append(log.write(field, value, Source.PLAYER, now(), replaced))
        saving.save(db, match_id, match, log, added)
    return True


def is_repeat(db: Database, key: str | None) -> bool:
    """Ask before parsing a request: what it says may no longer fit the match that it changed."""
    return saving.match_of_key(db, key) is not None


def now() -> int:
    return int(time.time())


def _save_changes(db: Database, before: Match | None, edited: Match) -> Match:
    log = versions.load(db, edited.id) if before else Log()
    added = append_versions(log, before, edited, Source.PLAYER, now())
    return saving.save(db, edited.id, before, log, added)
