"""The next letter that a phone has for its group."""

import secrets
from bisect import bisect
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sqlite_utils import Database

from ...formats import groups, handover
from ...formats.groups import Letter
from ...formats.ids import is_id
from ...jazz.errors import MalformedError
from ...store import group, group_items
from ...store.group import SyncState
from ...sync.digests import Stamp, digest_of
from ...sync.fields import JOINED
from ...sync.matching import Copy
from ...sync.versions import Log

_MAX_ITEMS_IN_LETTER = 63
_OWN_LETTERS_KEPT = 8


class _Draft(NamedTuple):
    letter: Letter
    stamps: dict[str, Stamp]


def next_letter(db: Database, state: SyncState, now: float) -> list[bytes]:
    """Its pieces. Nothing counts as sent until the letter has been heard back from the relay."""
    is_member = not group.is_watched(db)
    vouches = is_member and not state.is_newcomer
    empty = Letter(0, vouches, sender=state.phone, absent=len(state.absent))
    is_due = is_member and now >= state.answer_at
    draft = _with_items(db, state, empty, is_due) if is_member else None
    if not (draft := draft or _with_digest(db, state, empty, is_due)):
        return []
    letter_id = secrets.token_hex(groups.ID_BYTES)
    state.own_letters = [*state.own_letters, letter_id][-_OWN_LETTERS_KEPT:]
    state.under_way = dict(draft.stamps)
    return groups.write_letter(letter_id, draft.letter)


def _with_digest(db: Database, state: SyncState, empty: Letter, is_due: bool) -> _Draft | None:
    answers = tuple(state.unanswered) if is_due and not state.must_ask else ()
    if not (state.must_ask or answers):
        return None
    digest = digest_of(group_items.shared_hashes(db).items())
    changes = group_items.count_shared_changes(db)
    return _Draft(empty._replace(changes=changes, digest=digest, answers=answers), {})


def _with_items(db: Database, state: SyncState, empty: Letter, is_due: bool) -> _Draft | None:
    while names := _items_to_send(db, state, is_due):
        if draft := _as_many_as_fit(db, empty, names):
            return draft
        group_items.mark_too_large(db, names[0])
    return None


def _items_to_send(db: Database, state: SyncState, is_due: bool) -> list[str]:
    """What is owed waits until this phone has asked, since the answer may bring it."""
    names = group_items.unsent(db, _MAX_ITEMS_IN_LETTER)
    if names or state.must_ask or not is_due:
        return names
    return group_items.owed(db, _MAX_ITEMS_IN_LETTER)


def _as_many_as_fit(db: Database, empty: Letter, names: list[str]) -> _Draft | None:
    """In one piece, unless the first item alone needs more. None if that is too large."""

    @cache
    def drafted(count: int) -> _Draft | None:
        logs = with_wholes(db, names[:count])
        stamps = {name: Stamp.of(name, log) for name, log in logs.items()}
        try:
            code = handover.write(*copies_and_facts(logs))
        except MalformedError:
            return None
        others = group_items.count_shared_changes(db, besides=logs)
        changes = others + sum(each.changes for each in stamps.values())
        return _Draft(empty._replace(changes=changes, code=code), stamps)

    def needs_more(count: int, than: int = 1) -> bool:
        draft = drafted(count)
        return not draft or groups.count_pieces(draft.letter) > than

    count = 1 + bisect(range(2, len(names) + 1), False, key=needs_more)
    return None if needs_more(count, than=groups.MAX_PIECES) else drafted(count)


def with_wholes(db: Database, names: Iterable[str]) -> dict[str, Log]:
    """A match that has been joined with another cannot be read without it."""
    logs, waiting = {}, list(names)
    for name in waiting:
        if name not in logs:
            logs[name] = group_items.log_of(db, name)
            waiting += [each.value for each in logs[name].heads(JOINED)]
    return logs


def copies_and_facts(logs: dict[str, Log]) -> tuple[list[Copy], Log]:
    club = Log(each for name, log in logs.items() if not is_id(name) for each in log)
    return [Copy(name, log) for name, log in logs.items() if is_id(name)], club
