"""What a phone does with a message from its group's relay."""

import random
from typing import NamedTuple

from sqlite_utils import Database

from ...formats import handover, letters
from ...formats.letters import Letter
from ...jazz.errors import JazzError
from ...store import group, group_items, group_letters
from ...store.connection import StorageError, writing
from ...store.group import Progress
from ...sync.digests import Stamp, digest_of, in_doubt
from .. import arrivals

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


def hear(db: Database, progress: Progress, message: Message, now: float) -> None:
    """A message that is refused changes no match and no fact."""
    progress.anchor = message.id, message.time
    try:
        piece = letters.read_piece(message.piece)
        # Anyone who can watch may ask, and no more: not even claim the id of a longer letter.
        if not (message.is_signed or (piece.of == 1 and letters.read(piece.body).asks)):
            return
        if packed := group_letters.completed_by(db, piece):
            letter = letters.read(packed)
            letter = letter._replace(vouches=letter.vouches and message.is_signed)
            with writing(db):
                _take(db, progress, piece.letter_id, letter, message.time, now)
    except StorageError:
        raise
    except JazzError as error:
        progress.has_heard_newer |= message.is_signed and error.code == "handover_newer"


def fall_behind(progress: Progress) -> None:
    progress.is_waiting = progress.must_ask = True


def count_debts(db: Database, progress: Progress) -> int:
    return len(progress.unanswered) + group_items.count_owed(db)


def _take(
    db: Database, progress: Progress, letter_id: str, letter: Letter, at: int, now: float
) -> None:
    is_own, debts = letter_id in progress.own_letters, count_debts(db, progress)
    if letter_id in progress.own_letters[-1:]:
        group_items.note_heard(db, {name: Stamp(*e) for name, e in progress.under_way.items()})
    elif letter.code:
        _take_items(db, letter.code)
    progress.unanswered = [each for each in progress.unanswered if each not in letter.answers]
    has_paid = count_debts(db, progress) < debts
    if is_own and letter.asks:
        progress.must_ask, progress.asked_at = False, at
    if not is_own:
        progress.has_company = True
        is_equal = bool(letter.digest) and _compare(db, progress, letter_id, letter)
        if letter.vouches:
            _judge_standing(db, progress, letter, at, is_equal=is_equal)
    if is_own and has_paid:
        progress.answer_at = now
    elif has_paid or (not debts and count_debts(db, progress)):
        progress.answer_at = now + random.uniform(*SECONDS_BEFORE_ANSWER)


def _take_items(db: Database, code: str) -> None:
    with group.hearing(db):
        arrivals.apply(db, arrivals.plan_handover(db, code, finds_twins=False))
    group_items.take_stock(db, new_are_own=False, is_from_group=True)
    club, copies = handover.read(code, lambda _: True, lambda _: None)
    items = [*club.by_field.items(), *((each.id, list(each.log)) for each in copies)]
    group_items.note_heard(db, {name: Stamp.of(name, versions) for name, versions in items})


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
        progress.has_heard_newer &= not is_equal
        progress.short_by = short
    elif progress.is_waiting:
        progress.must_ask |= at > progress.asked_at + _SECONDS_BEFORE_ASKING_AGAIN
    elif short > progress.short_by:
        fall_behind(progress)
