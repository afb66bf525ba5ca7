"""A restored backup takes nothing from the group, and gives it no match unasked."""

from sqlite_utils import Database

from ...store import group, group_items
from ...store.connection import writing
from ..arrivals import bring_in
from .membership import give_spellings, take_stock
from .telling import copies_and_facts, with_wholes


def add_groups_items(db: Database, backup: Database) -> None:
    """To the scratch copy of a backup."""
    if not group.keys(db):
        return
    with writing(db):
        take_stock(db)
        logs = with_wholes(db, group_items.of_group(db))
    bring_in(backup, *copies_and_facts(logs))


def after_restore(db: Database) -> None:
    if group.keys(db):
        group_items.forget_tags(db)
        group_items.take_stock(db, new_are_own=True)
        give_spellings(db)
