"""What a phone does with a message from its group's relay."""

import random
from operator import itemgetter
from typing import NamedTuple

from sqlite_utils import Database

from ...formats import groups, handover
from ...formats.groups import Letter
from ...jazz.errors import JazzError
from ...store import group, group_items
from ...store import matches as copied
from ...store.connection import StorageError, write_transaction
from ...store.group import SyncState
from ...sync.digests import Stamp, digest_of, in_doubt
from ...sync.fields import JOINED
from .. import importing, matches

# Each member waits a while before it answers, and holds back if it hears another do so.
SECONDS_BEFORE_ANSWER = 1, 4
_SECONDS_BEFORE_ASKING_AGAIN = 120
_MAX_UNANSWERED = 20
_MAX_PHONES = 32
_DAY = 24 * 60 * 60
_FORGOTTEN_AFTER = 60 * _DAY
# Watchers may cost the members about 40 of the day's messages. Ten items fill about one.
_WATCHERS_ITEMS_A_DAY, _ITEMS_IN_MESSAGE = 400, 10


class Message(NamedTuple):
    id: str
    time: int
    """Both are the relay's."""
    is_signed: bool
    piece: bytes


def receive(db: Database, state: SyncState, message: Message, now: float, build: str) -> None:
    """A message that is refused changes no match and no fact."""
    state.anchor = message.id, message.time
    try:
        piece = groups.read_piece(message.piece)
        # Anyone who can watch may ask, and no more.
        if not (message.is_signed or (piece.of == 1 and groups.read_letter(piece.body).asks)):
            return
        if packed := group.assemble_letter(db, piece, is_signed=message.is_signed):
            letter = groups.read_letter(packed)
            if not message.is_signed:
                letter = letter._replace(vouches=False, sender="")
            # A member's own letters are signed, and a watcher's are not.
            letter_id, may_be_own = piece.letter_id, message.is_signed != group.is_watched(db)
            is_own = may_be_own and letter_id in state.own_letters
            debts = count_owed(db, state)
            with write_transaction(db):
                if is_own:
                    _take_own(db, state, letter_id, letter, message.time)
                elif message.is_signed:
                    _take(db, state, letter_id, letter, message.time)
                else:
                    _answer_watcher(db, state, letter_id, letter, message.time)
            state.unanswered = [e for e in state.unanswered if e not in letter.answers]
            _time_answer(state, debts, count_owed(db, state), now, is_own=is_own)
    except StorageError:
        raise
    except JazzError as error:
        if message.is_signed and error.code == "handover_newer":
            state.unread_in = build


def fall_behind(state: SyncState) -> None:
    state.is_waiting = state.must_ask = True


def count_owed(db: Database, state: SyncState) -> int:
    return len(state.unanswered) + group_items.count_owed(db)


def _time_answer(state: SyncState, before: int, after: int, now: float, *, is_own: bool) -> None:
    """Of two that began to answer at once, the one that the relay heard first goes on."""
    if after < before or (after and not before):
        state.answer_at = now + (0 if is_own else random.uniform(*SECONDS_BEFORE_ANSWER))


def _take_own(db: Database, state: SyncState, letter_id: str, letter: Letter, at: int) -> None:
    if letter_id == state.own_letters[-1]:
        group_items.mark_received(db, {name: Stamp(*e) for name, e in state.under_way.items()})
        state.quiet_until = 0
    elif letter.code:
        _take_items(db, letter.code)
    if letter.asks:
        state.must_ask, state.asked_at = False, at


def _take(db: Database, state: SyncState, letter_id: str, letter: Letter, at: int) -> None:
    if letter.code:
        _take_items(db, letter.code)
    is_equal = bool(letter.digest) and _compare(db, state, letter_id, letter)
    has_as_much = letter.code and letter.changes == group_items.count_shared_changes(db)
    _note_sender(state, letter.sender, at, agrees=is_equal or bool(has_as_much))
    if letter.vouches:
        _judge_standing(db, state, letter, at, is_equal=is_equal)
    else:
        _stop_waiting_for_anyone(state)
    # The relay is no copy, since it forgets. A phone that has as much as this one is.
    if is_equal or (letter.code and letter.changes >= group_items.count_shared_changes(db)):
        copied.mark_copied(db, group_items.sent_but_not_copied(db))


def _stop_waiting_for_anyone(state: SyncState) -> None:
    """The other members may never come, and a newcomer or watcher must not wait for ever.

    The count of absent phones carries the doubt from here on.
    """
    if state.waits_for_anyone:
        state.is_waiting = state.waits_for_anyone = False


def _note_sender(state: SyncState, sender: str, at: int, *, agrees: bool) -> None:
    """A letter from release 3.0 names no sender."""
    if sender and sender != state.phone:
        lately = {each: last for each, last in state.heard.items() if last > at - _FORGOTTEN_AFTER}
        state.heard = dict(
            sorted((lately | {sender: at}).items(), key=itemgetter(1))[-_MAX_PHONES:]
        )
        agreed = state.agreed | ({sender: at} if agrees else {})
        state.agreed = {each: agreed[each] for each in state.heard if each in agreed}
        state.absent = [each for each in state.absent if each != sender and each in state.heard]


def _answer_watcher(
    db: Database, state: SyncState, letter_id: str, letter: Letter, at: int
) -> None:
    """Every member counts the same questions, so they all stop answering at about the same one."""
    _stop_waiting_for_anyone(state)
    if at > state.watchers_since + _DAY:
        state.watchers_since, state.watchers_cost = at, 0
    if (room := _WATCHERS_ITEMS_A_DAY - state.watchers_cost - _ITEMS_IN_MESSAGE) >= 0:
        before = group_items.count_owed(db)
        if _compare(db, state, letter_id, letter, room):
            copied.mark_copied(db, group_items.sent_but_not_copied(db))
        state.watchers_cost += _ITEMS_IN_MESSAGE + group_items.count_owed(db) - before


def _take_items(db: Database, code: str) -> None:
    """A match that this phone had deleted before it was the group's comes back."""
    deleted_here = set(group_items.own_deleted(db))
    with group.receiving(db):
        importing.apply(db, importing.plan_handover(db, code, finds_twins=False))
        club, _, reading = handover.read(code, lambda _: True, lambda _: None)
        for copy in (copies := list(reading)):
            if copy.id in deleted_here and not (copy.match.deleted or copy.log.heads(JOINED)):
                matches.undelete(db, copy.id)
    group_items.track_changes(db, new_are_own=False, is_from_group=True)
    items = [*club.by_field.items(), *((each.id, list(each.log)) for each in copies)]
    group_items.mark_received(db, {name: Stamp.of(name, versions) for name, versions in items})


def _compare(
    db: Database, state: SyncState, letter_id: str, letter: Letter, most: int | None = None
) -> bool:
    """Whether the sender has what this phone has. A member owes whatever is in doubt."""
    hashes = group_items.shared_hashes(db)
    digest = digest_of(hashes.items())
    if not group.is_watched(db):
        group_items.owe(db, in_doubt(hashes, digest, letter.digest)[:most])
        if letter.asks and not state.is_newcomer:
            state.unanswered = [*state.unanswered, letter_id][-_MAX_UNANSWERED:]
    return digest == letter.digest


def _judge_standing(
    db: Database, state: SyncState, letter: Letter, at: int, *, is_equal: bool
) -> None:
    """A match that this phone refuses leaves it short for good, so it asks only while it helps."""
    short = max(letter.changes - group_items.count_changes(db), 0)
    state.waits_for_anyone = False
    if state.is_newcomer or state.absent_as_told:
        state.absent_as_told = letter.absent
    if is_equal or (state.is_waiting and set(letter.answers) & set(state.own_letters)):
        state.is_waiting = state.must_ask = short not in (0, state.short_by)
        state.is_newcomer &= state.is_waiting
        state.unread_in = "" if is_equal else state.unread_in
        state.short_by = short
    elif state.is_waiting:
        # A member is there, and has not answered. In the midst of an answer there is no such lull.
        state.must_ask |= at > state.asked_at + _SECONDS_BEFORE_ASKING_AGAIN
        state.asked_at = at
    elif short > state.short_by:
        fall_behind(state)
    elif not short:
        state.short_by = 0
