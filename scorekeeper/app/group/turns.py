"""One turn of a phone in its group: hear what has come, and write the next letter."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from ...store import group, group_items
from ...store.connection import write_transaction
from ...store.group import Progress
from .membership import share_spellings, track_changes
from .receiving import SECONDS_BEFORE_ANSWER, Message, count_owed, fall_behind, receive
from .sending import next_letter

_SECONDS_FOR_ECHO = 2


class Turn(NamedTuple):
    pieces: list[bytes]
    """Of a letter to post."""
    again_in: float | None
    """The seconds until there may be one, if nothing else happens."""
    anchor: tuple[str, int] | None
    unsent: int
    hindrance: str | None
    """Why the phone is not up to date, even with all heard and all sent that can be."""


def take_turn(
    db: Database, heard: Iterable[Message], now: float, build: str, *, has_gap: bool, may_post: bool
) -> Turn:
    """`has_gap` if the relay no longer has the anchor. `may_post` once all it has is heard."""
    with write_transaction(db):
        progress = group.progress(db)
        track_changes(db)
        if is_updated := progress.unread_in not in ("", build):
            progress.unread_in = ""
        if has_gap or is_updated:
            fall_behind(progress)
        for message in heard:
            receive(db, progress, message, now, build)
        share_spellings(db)  # A player whom this phone has renamed may have come with a match.
        pieces, again_in = _post_or_wait(db, progress, now) if may_post else ([], None)
        group.write_progress(db, progress)
        unsent = group_items.count_unsent_changes(db)
        hindrance = _hindrance(db, progress, unsent)
        return Turn(
            pieces, again_in, progress.anchor, 0 if group.is_watched(db) else unsent, hindrance
        )


def _post_or_wait(db: Database, progress: Progress, now: float) -> tuple[list[bytes], float | None]:
    # The phone's clock may have been put back.
    progress.answer_at = min(progress.answer_at, now + max(SECONDS_BEFORE_ANSWER))
    if now < progress.quiet_until <= now + _SECONDS_FOR_ECHO:
        return [], progress.quiet_until - now
    if pieces := next_letter(db, progress, now):
        progress.quiet_until = now + _SECONDS_FOR_ECHO
        return pieces, None
    return [], progress.answer_at - now if count_owed(db, progress) else None


def _hindrance(db: Database, progress: Progress, unsent: int) -> str | None:
    if progress.unread_in:
        return "newer"
    if progress.is_waiting:
        return "waiting"
    if group.is_watched(db) and unsent:
        return "differs"
    if group_items.has_too_large(db):
        return "large"
    return "differs" if progress.short_by else None
