"""Starting, joining and leaving a group, and which of a phone's items are the group's.

A restored backup takes nothing from the group, and gives it no match unasked.
"""

from sqlite_utils import Database

from ...club.accounts import Paid
from ...formats.facts import OF_A_PERSON, FactKind, last_stated, people_in_payments, personal_fields
from ...formats.groups import GroupKeys
from ...jazz.errors import ConflictError
from ...store import facts, group, group_items
from ...store.connection import write_transaction
from ...store.group import SyncState
from ..importing import import_copies
from .sending import copies_and_facts, with_wholes

_START = "start"


def start(db: Database, keys: GroupKeys) -> None:
    """The phone answers as if it had been asked, so that the first to join need not wait for it."""
    if group.keys(db):
        raise ConflictError("in_a_group")
    with group.creating(db, keys, SyncState(unanswered=[_START])):
        group_items.track_changes(db, new_are_own=True)
        bring_along(db)


def join(db: Database, keys: GroupKeys, *, brings_own: bool, may_leave: bool = False) -> None:
    """An invitation makes a watcher a member. A link for watching takes nothing from a member."""
    held = group.keys(db)
    if held and held.are_of_group(keys):
        with write_transaction(db):
            track_changes(db)
            if held.only_watch:
                group.write_keys(db, keys)
            _choose(db, brings_own)
        return
    if held and not may_leave:
        raise ConflictError("in_a_group")
    leave(db)
    with group.creating(db, keys, SyncState(is_newcomer=True, is_waiting=True, must_ask=True)):
        group_items.track_changes(db, new_are_own=True)
        _choose(db, brings_own)


def _choose(db: Database, brings_own: bool) -> None:
    if brings_own and not group.is_watched(db):
        bring_along(db)


def count_unsent(db: Database) -> int:
    """The changes that leaving now would keep from the group."""
    if not group.keys(db) or group.is_watched(db):
        return 0
    with write_transaction(db):
        track_changes(db)
        return group_items.count_unsent_changes(db)


def leave(db: Database) -> None:
    if group.keys(db):
        group.remove(db)


def bring_along(db: Database) -> None:
    """All but what is deleted: another phone may hold that match dear."""
    group.refuse_watcher(db)
    if group.keys(db):
        with write_transaction(db):
            chosen = {each for each in group_items.own(db) if not each.startswith(OF_A_PERSON)}
            group_items.share(db, chosen - {*group_items.own_deleted(db)})
            share_personal_facts(db)


def share_personal_facts(db: Database) -> None:
    """Those of the group's players. A spelling renames its matches, so it cannot be kept apart."""
    own = set(group_items.own(db))
    if any(each.startswith(OF_A_PERSON) for each in own) and not group.is_watched(db):
        log = facts.load(db)
        people = group_items.players(db) | people_in_payments(log, log.by_field.keys() - own)
        group_items.share(db, own & personal_fields(log, people))


def track_changes(db: Database) -> None:
    """What a member has started or set since the last time is the group's, but for a payment
    or a personal fact of someone whom only this phone knows."""
    is_watcher = group.is_watched(db)
    changed = group_items.track_changes(db, new_are_own=is_watcher)
    if not is_watcher:
        group_items.share(
            db, [e for e in changed if e.startswith((FactKind.STAKE, FactKind.SEASON))]
        )
        group_items.keep_own(db, [each for each in changed if _may_be_private(db, each)])
        share_personal_facts(db)


def _may_be_private(db: Database, name: str) -> bool:
    if name.startswith(OF_A_PERSON):
        return True
    paid = last_stated(facts.load_field(db, name), name) if name.startswith(FactKind.PAID) else None
    if not isinstance(paid, Paid):
        return False
    return any(
        group_items.is_only_in_own_matches(db, each)
        for each in (paid.debt.payer, paid.debt.receiver)
    )


def add_groups_items(db: Database, backup: Database) -> None:
    """To the scratch copy of a backup."""
    if not group.keys(db):
        return
    with write_transaction(db):
        track_changes(db)
        logs = with_wholes(db, group_items.of_group(db))
    import_copies(backup, *copies_and_facts(logs))


def after_restore(db: Database) -> None:
    if group.keys(db):
        group_items.forget_tags(db)
        group_items.track_changes(db, new_are_own=True)
        share_personal_facts(db)
