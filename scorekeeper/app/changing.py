"""The one way in which a match is made or changed: add versions, and read the match afresh."""

import time
from collections.abc import Callable
from dataclasses import replace

from sqlite_utils import Database

from ..jazz.errors import JazzError
from ..jazz.match import Match, SavedHand
from ..store import idempotency_keys, matches, saving, versions
from ..store.connection import writing
from ..sync.fields import hand_field, write_changes
from ..sync.reading import Reading, read
from ..sync.versions import Log, Source, Version

Edit = Callable[[Match], Match]


class StaleError(JazzError):
    """The match is not the version that the caller said it had seen."""


def create(db: Database, match: Match, key: str | None = None) -> Match:
    """A repeat of `key` makes nothing, and gets the match that the first request made."""
    with writing(db):
        if earlier := idempotency_keys.match_of(db, key):
            return matches.load(db, earlier)
        created = _save_changes(db, None, match)
        idempotency_keys.remember(db, key, match.id)
    return created


def change(
    db: Database,
    match_id: str,
    edit: Edit,
    key: str | None = None,
    *,
    even_deleted: bool = False,
    is_expected: Callable[[str], bool] | None = None,
) -> Match:
    """Apply `edit` to the match as it stands. A repeat of `key` changes nothing."""
    with writing(db):
        match = matches.load(db, match_id, even_deleted=even_deleted)
        if idempotency_keys.match_of(db, key):
            return match
        if is_expected and not is_expected(matches.version(db, match_id)):
            raise StaleError("match_changed")
        if (edited := edit(match)) != match:
            match = _save_changes(db, match, edited)
        idempotency_keys.remember(db, key, match_id)
    return match


def read_again(match_id: str, before: Match | None, log: Log, added: list[Version]) -> Reading:
    """The match with the versions just `added` to `log`, and with this database's revisions."""
    reading = read(match_id, log)
    touched = {version.field for version in added}
    match, old_hands = reading.match, before.hands if before else ()
    revision, hands = before.last_revision if before else 0, []
    for number, (entry, _) in enumerate(match.hands, start=1):
        old = old_hands[number - 1] if number <= len(old_hands) else None
        if old is None or old.entry != entry or hand_field(number) in touched:
            revision += 1
            old = SavedHand(entry, revision)
        hands.append(old)
    revision += len(hands) < len(old_hands)
    if before and before.seating != match.seating:
        # A correction made for the old seats must not pass as current.
        hands = [SavedHand(each.entry, before.last_revision + n) for n, each in enumerate(hands, 1)]
        revision = max(revision, before.last_revision + len(hands))
    return reading._replace(match=replace(match, hands=tuple(hands), last_revision=revision))


def save(
    db: Database, match_id: str, before: Match | None, log: Log, added: list[Version]
) -> Match:
    """Call in the transaction that loaded `before`."""
    reading = read_again(match_id, before, log, added)
    saving.write(db, saving.rows_for(before, log, len(added), reading))
    return reading.match


def now() -> int:
    return int(time.time())


def _save_changes(db: Database, before: Match | None, edited: Match) -> Match:
    log = versions.load(db, edited.id) if before else Log()
    return save(
        db, edited.id, before, log, write_changes(log, before, edited, Source.PLAYER, now())
    )
