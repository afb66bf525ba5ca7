"""One turn of a phone in its group: hear what has come, and write the next letter."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from ...store import group, group_items, players
from ...store.connection import write_transaction
from ...store.group import SyncState
from .membership import share_personal_facts, track_changes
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
    agreed: int
    """How many other phones have had the same as this one since the relay last forgot."""
    agreed_at: int
    absent: int
    """How many members have not been heard since then."""


def take_turn(
    db: Database, heard: Iterable[Message], now: float, build: str, *, has_gap: bool, may_post: bool
) -> Turn:
    """`has_gap` if the relay no longer has the anchor. `may_post` once all it has is heard."""
    with write_transaction(db):
        state = group.sync_state(db)
        track_changes(db)
        if is_updated := state.unread_in not in ("", build):
            state.unread_in = ""
        if has_gap:
            state.agreed, state.absent, state.absent_as_told = {}, list(state.heard), 0
            state.waits_for_anyone = not state.is_newcomer
        if has_gap or is_updated:
            fall_behind(state)
        for message in heard:
            receive(db, state, message, now, build)
        share_personal_facts(db)  # A player whom this phone has renamed may have come with a match.
        players.colour_in_turn(db, group_items.players_by_first_match(db))
        pieces, again_in = _post_or_wait(db, state, now) if may_post else ([], None)
        group.write_sync_state(db, state)
        unsent = group_items.count_unsent_changes(db)
        hindrance = _hindrance(db, state, unsent)
        return Turn(
            pieces,
            again_in,
            state.anchor,
            0 if group.is_watched(db) else unsent,
            hindrance,
            agreed=len(state.agreed),
            agreed_at=max(state.agreed.values(), default=0),
            absent=state.count_absent,
        )


def _post_or_wait(db: Database, state: SyncState, now: float) -> tuple[list[bytes], float | None]:
    # The phone's clock may have been put back.
    state.answer_at = min(state.answer_at, now + max(SECONDS_BEFORE_ANSWER))
    if now < state.quiet_until <= now + _SECONDS_FOR_ECHO:
        return [], state.quiet_until - now
    if pieces := next_letter(db, state, now):
        state.quiet_until = now + _SECONDS_FOR_ECHO
        return pieces, None
    return [], state.answer_at - now if count_owed(db, state) else None


def _hindrance(db: Database, state: SyncState, unsent: int) -> str | None:
    if state.unread_in:
        return "newer"
    if state.is_waiting:
        return "waiting"
    if group.is_watched(db) and unsent:
        return "differs"
    if group_items.has_too_large(db):
        return "large"
    return "differs" if state.short_by else None
