"""A restored backup takes nothing from the group, and gives it no match unasked."""

from sqlite_utils import Database

from ...formats.ids import is_id
from ...store import group, group_items
from ...store.connection import writing
from ...sync.matching import Copy
from ...sync.versions import Log
from ..arrivals import bring_in
from .membership import give_spellings, take_stock
from .telling import with_wholes


def add_groups_items(db: Database, backup: Database) -> None:
    """To the scratch copy of a backup."""
    if not group.keys(db):
        return
    with writing(db):
        take_stock(db)
        logs = with_wholes(db, group_items.of_group(db))
    club = Log(each for name, log in logs.items() if not is_id(name) for each in log)
    bring_in(backup, (Copy(name, log) for name, log in logs.items() if is_id(name)), club)


def after_restore(db: Database) -> None:
    if group.keys(db):
        group_items.forget_tags(db)
        group_items.take_stock(db, new_are_own=True)
        if not group.is_watched(db):
            give_spellings(db)
