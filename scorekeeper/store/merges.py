"""Spellings of a name that have been merged into another."""

import json
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.names import name_key
from ..jazz.seats import Seat


class Merge(NamedTuple):
    name: str
    into: str
    renamed: dict[str, tuple[Seat, str]]
    """For each match: the player's origin, and the spelling that it had."""


def find(db: Database, name: str) -> Merge | None:
    rows = db.table("merges").rows_where("key = ?", [name_key(name)])
    return next((Merge(r["name"], r["into_name"], json.loads(r["renamed"])) for r in rows), None)


def save(db: Database, merge: Merge) -> None:
    row = {"name": merge.name, "into_name": merge.into, "renamed": json.dumps(merge.renamed)}
    db.table("merges").upsert({"key": name_key(merge.name), **row}, pk="key")


def forget(db: Database, name: str) -> None:
    db.table("merges").delete_where("key = ?", [name_key(name)])


def new_names(db: Database) -> dict[str, str]:
    """For the key of each spelling that was merged away, the name that it now has."""
    into = dict(db.execute("SELECT key, into_name FROM merges"))
    for key, name in into.items():
        for _ in into:  # A name that was merged into may have been merged in its turn.
            name = into.get(name_key(name), name)
        into[key] = name
    return into


def spellings_of(db: Database, name: str) -> list[str]:
    merges = db.table("merges").rows_where(select="name, into_name")
    return [row["name"] for row in merges if name_key(row["into_name"]) == name_key(name)]


def key_again(db: Database) -> None:
    """A merge of two spellings that are now one name has nothing left to do."""
    rows = list(db.table("merges").rows_where(order_by="rowid"))
    db.table("merges").delete_where()
    for row in rows:
        if name_key(row["name"]) != name_key(row["into_name"]):
            merge = find(db, row["name"]) or Merge(row["name"], row["into_name"], {})
            merge.renamed.update(json.loads(row["renamed"]))
            save(db, merge)
