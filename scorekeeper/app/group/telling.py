"""The next letter that a phone has for its group."""

import secrets
from bisect import bisect
from collections.abc import Iterable

from sqlite_utils import Database

from ...formats import handover, letters
from ...formats.ids import is_id
from ...formats.letters import Letter
from ...jazz.errors import MalformedError
from ...store import group, group_items
from ...store.group import Progress
from ...sync.digests import Stamp, digest_of
from ...sync.fields import JOINED
from ...sync.matching import Copy
from ...sync.versions import Log

_MOST_ITEMS_IN_LETTER = 63
_OWN_LETTERS_KEPT = 8


def next_letter(db: Database, progress: Progress, now: float) -> list[bytes]:
    """Its pieces. Nothing counts as sent until the letter has been heard back from the relay."""
    is_member, letter_id = not group.is_watched(db), secrets.token_hex(letters.ID_BYTES)
    empty = Letter(0, vouches=is_member and not progress.is_newcomer)
    is_due = is_member and now >= progress.answer_at
    while is_member and (names := _items_to_send(db, progress, is_due)):
        try:
            letter, stamps = _as_many_as_fit(db, letter_id, empty, names)
        except MalformedError:
            group_items.note_too_large(db, names[0])
        else:
            break
    else:
        answers = tuple(progress.unanswered) if is_due and not progress.must_ask else ()
        if not (progress.must_ask or answers):
            return []
        digest = digest_of(group_items.shared_hashes(db).items())
        changes, stamps = group_items.count_shared_changes(db), {}
        letter = empty._replace(changes=changes, digest=digest, answers=answers)
    progress.own_letters = [*progress.own_letters, letter_id][-_OWN_LETTERS_KEPT:]
    progress.under_way = dict(stamps)
    return letters.write(letter_id, letter)


def _items_to_send(db: Database, progress: Progress, is_due: bool) -> list[str]:
    """What is owed waits until this phone has asked, since the answer may bring it."""
    names = group_items.unsent(db, _MOST_ITEMS_IN_LETTER)
    if names or progress.must_ask or not is_due:
        return names
    return group_items.owed(db, _MOST_ITEMS_IN_LETTER)


def _as_many_as_fit(
    db: Database, letter_id: str, empty: Letter, names: list[str]
) -> tuple[Letter, dict[str, Stamp]]:
    """In one piece, unless the first item alone needs more."""

    def written(count: int) -> tuple[Letter, dict[str, Stamp]]:
        logs = with_wholes(db, names[:count])
        stamps = {name: Stamp.of(name, log) for name, log in logs.items()}
        code = handover.write(*copies_and_facts(logs))
        others = group_items.count_shared_changes(db, besides=logs)
        changes = others + sum(each.changes for each in stamps.values())
        return empty._replace(changes=changes, code=code), stamps

    def pieces(count: int) -> int:
        try:
            return len(letters.write(letter_id, written(count)[0]))
        except MalformedError:
            return letters.MOST_PIECES + 1

    letter, stamps = written(1 + bisect(range(2, len(names) + 1), 1, key=pieces))
    letters.write(letter_id, letter)
    return letter, stamps


def with_wholes(db: Database, names: Iterable[str]) -> dict[str, Log]:
    """A match that has been joined with another cannot be read without it."""
    logs, waiting = {}, list(names)
    for name in waiting:
        if name not in logs:
            logs[name] = group_items.log_of(db, name)
            waiting += [each.value for each in logs[name].live(JOINED)]
    return logs


def copies_and_facts(logs: dict[str, Log]) -> tuple[list[Copy], Log]:
    club = Log(each for name, log in logs.items() if not is_id(name) for each in log)
    return [Copy(name, log) for name, log in logs.items() if is_id(name)], club
