"""What a phone does with a message from its group's relay."""

import random
from typing import NamedTuple

from sqlite_utils import Database

from ...formats import groups, handover
from ...formats.groups import Letter
from ...jazz.errors import JazzError
from ...store import group, group_items
from ...store import matches as copied
from ...store.connection import StorageError, write_transaction
from ...store.group import Progress
from ...sync.digests import Stamp, digest_of, in_doubt
from ...sync.fields import JOINED
from .. import importing, matches

# Each member waits a while before it answers, and holds back if it hears another do so.
SECONDS_BEFORE_ANSWER = 1, 4
_SECONDS_BEFORE_ASKING_AGAIN = 120
_MOST_UNANSWERED = 20


class Message(NamedTuple):
    id: str
    time: int
    """Both are the relay's."""
    is_signed: bool
    piece: bytes


def receive(db: Database, progress: Progress, message: Message, now: float, build: str) -> None:
    """A message that is refused changes no match and no fact."""
    progress.anchor = message.id, message.time
    try:
        piece = groups.read_piece(message.piece)
        # Anyone who can watch may ask, and no more.
        if not (message.is_signed or (piece.of == 1 and groups.read_letter(piece.body).asks)):
            return
        if packed := group.assemble_letter(db, piece, is_signed=message.is_signed):
            letter = groups.read_letter(packed)
            letter = letter._replace(vouches=letter.vouches and message.is_signed)
            # A member's own letters are signed, and a watcher's are not.
            letter_id, may_be_own = piece.letter_id, message.is_signed != group.is_watched(db)
            is_own = may_be_own and letter_id in progress.own_letters
            debts = count_owed(db, progress)
            with write_transaction(db):
                (_take_own if is_own else _take)(db, progress, letter_id, letter, message.time)
            progress.unanswered = [e for e in progress.unanswered if e not in letter.answers]
            _time_answer(progress, debts, count_owed(db, progress), now, is_own=is_own)
    except StorageError:
        raise
    except JazzError as error:
        if message.is_signed and error.code == "handover_newer":
            progress.unread_in = build


def fall_behind(progress: Progress) -> None:
    progress.is_waiting = progress.must_ask = True


def count_owed(db: Database, progress: Progress) -> int:
    return len(progress.unanswered) + group_items.count_owed(db)


def _time_answer(progress: Progress, before: int, after: int, now: float, *, is_own: bool) -> None:
    """Of two that began to answer at once, the one that the relay heard first goes on."""
    if after < before or (after and not before):
        progress.answer_at = now + (0 if is_own else random.uniform(*SECONDS_BEFORE_ANSWER))


def _take_own(db: Database, progress: Progress, letter_id: str, letter: Letter, at: int) -> None:
    if letter_id == progress.own_letters[-1]:
        group_items.mark_received(db, {name: Stamp(*e) for name, e in progress.under_way.items()})
        progress.quiet_until = 0
    elif letter.code:
        _take_items(db, letter.code)
    if letter.asks:
        progress.must_ask, progress.asked_at = False, at


def _take(db: Database, progress: Progress, letter_id: str, letter: Letter, at: int) -> None:
    if letter.code:
        _take_items(db, letter.code)
    is_equal = bool(letter.digest) and _compare(db, progress, letter_id, letter)
    if letter.vouches:
        _judge_standing(db, progress, letter, at, is_equal=is_equal)
    # The relay is no copy, since it forgets. A phone that has as much as this one is.
    if is_equal or (letter.code and letter.changes >= group_items.count_shared_changes(db)):
        copied.mark_copied(db, group_items.sent_but_not_copied(db))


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


def _compare(db: Database, progress: Progress, letter_id: str, letter: Letter) -> bool:
    """Whether the sender has what this phone has. A member owes whatever is in doubt."""
    hashes = group_items.shared_hashes(db)
    digest = digest_of(hashes.items())
    if not group.is_watched(db):
        group_items.owe(db, in_doubt(hashes, digest, letter.digest))
        if letter.asks and not progress.is_newcomer:
            progress.unanswered = [*progress.unanswered, letter_id][-_MOST_UNANSWERED:]
    return digest == letter.digest


def _judge_standing(
    db: Database, progress: Progress, letter: Letter, at: int, *, is_equal: bool
) -> None:
    """A match that this phone refuses leaves it short for good, so it asks only while it helps."""
    short = max(letter.changes - group_items.count_changes(db), 0)
    if is_equal or (progress.is_waiting and set(letter.answers) & set(progress.own_letters)):
        progress.is_waiting = progress.must_ask = short not in (0, progress.short_by)
        progress.is_newcomer &= progress.is_waiting
        progress.unread_in = "" if is_equal else progress.unread_in
        progress.short_by = short
    elif progress.is_waiting:
        # A member is there, and has not answered. In the midst of an answer there is no such lull.
        progress.must_ask |= at > progress.asked_at + _SECONDS_BEFORE_ASKING_AGAIN
        progress.asked_at = at
    elif short > progress.short_by:
        fall_behind(progress)
    elif not short:
        progress.short_by = 0
