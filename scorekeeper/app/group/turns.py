"""One turn of a phone in its group: hear what has come, and write the next letter."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from ...store import copied, group, group_items
from ...store.connection import writing
from .hearing import SECONDS_BEFORE_ANSWER, Message, count_debts, fall_behind, hear
from .membership import take_stock
from .telling import next_letter


class Turn(NamedTuple):
    pieces: list[bytes]
    """Of a letter to post."""
    again_in: float | None
    """The seconds until there is one, if nothing else happens."""
    anchor: tuple[str, int] | None
    unsent: int
    has_too_large: bool
    is_waiting: bool
    has_heard_newer: bool


def take_turn(
    db: Database, heard: Iterable[Message], now: float, *, has_gap: bool, may_post: bool
) -> Turn:
    """`has_gap` if the relay no longer has the anchor. `may_post` once all it has is heard."""
    with writing(db):
        progress = group.progress(db)
        take_stock(db)
        if has_gap:
            fall_behind(progress)
        for message in heard:
            hear(db, progress, message, now)
        # The relay is no copy, since it forgets. Another phone is.
        if progress.has_company:
            copied.note(db, group_items.sent_but_not_copied(db))
        # The phone's clock may have been put back.
        progress.answer_at = min(progress.answer_at, now + max(SECONDS_BEFORE_ANSWER))
        pieces = next_letter(db, progress, now) if may_post else []
        group.write_progress(db, progress)
        is_biding = may_post and not pieces and count_debts(db, progress)
        return Turn(
            pieces,
            progress.answer_at - now if is_biding else None,
            progress.anchor,
            0 if group.is_watched(db) else group_items.count_unsent_changes(db),
            group_items.has_too_large(db),
            progress.is_waiting,
            progress.has_heard_newer,
        )
