"""The one way in which a match is made or changed: add versions, and read the match afresh."""

import time
from collections.abc import Callable
from dataclasses import replace

from sqlite_utils import Database

from ..jazz.errors import JazzError
from ..jazz.match import Match, SavedHand
from ..store import games, matches, requests, versions
from ..store.connection import writing
from ..store.matches import Update
from ..sync.fields import hand_field, write_changes
from ..sync.reading import read
from ..sync.versions import Log, Version, fresh_salt

Edit = Callable[[Match], Match]


class StaleError(JazzError):
    """The match is not the version that the caller said it had seen."""


def create(db: Database, match: Match, key: str | None = None) -> Match:
    """A repeat of `key` makes nothing, and gets the match that the first request made."""
    with writing(db):
        if earlier := requests.match_of(db, key):
            return matches.load(db, earlier)
        created = _save_changes(db, None, match)
        requests.remember(db, key, match.id)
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
        if requests.match_of(db, key):
            return match
        if is_expected and not is_expected(matches.version(db, match_id)):
            raise StaleError("match_changed")
        if (edited := edit(match)) != match:
            match = _save_changes(db, match, edited)
        requests.remember(db, key, match_id)
    return match


def prepare(match_id: str, before: Match | None, log: Log, added: list[Version]) -> Update:
    """What the versions just `added` to `log` make of the match. It touches no database."""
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
    match = replace(match, hands=tuple(hands), last_revision=revision)
    return Update(before, log, added, reading._replace(match=match))


def bring_in(db: Database, update: Update) -> None:
    """Save versions that came from a file. Call in the transaction that loaded their match."""
    if update.before and len(update.after.hands) != len(update.before.hands):
        games.discard(db, update.after.id)
    matches.save(db, update)


def now() -> int:
    return int(time.time())


def _save_changes(db: Database, before: Match | None, edited: Match) -> Match:
    log = versions.load(db, edited.id) if before else Log()
    added = write_changes(log, before, edited, fresh_salt(), now())
    update = prepare(edited.id, before, log, added)
    matches.save(db, update)
    return update.after
