"""Everyone who has played: how each is shown, and which spellings have been merged."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.names import name_key
from ..jazz.seats import Seat

COLOURS = range(8)


def note(db: Database, table: Sequence[str]) -> None:
    """A newcomer keeps this spelling, and gets the rarest colour that nobody at the table has."""
    known = _colours(db, table)
    for name in table:
        if name_key(name) not in known:
            used = Counter(dict(db.execute("SELECT colour, count(*) FROM players GROUP BY 1")))
            colour = min(COLOURS, key=lambda each: (each in known.values(), used[each]))
            db.execute("INSERT INTO players VALUES (?, ?, ?)", [name_key(name), name, colour])
            known[name_key(name)] = colour


def own_colours(db: Database, names: Sequence[str]) -> list[int]:
    known = _colours(db, names)
    return [known.get(name_key(name), at % len(COLOURS)) for at, name in enumerate(names)]


def table_colours(db: Database, table: Sequence[str]) -> list[int]:
    """Each player's own, unless someone else at the table has it too."""
    own = own_colours(db, table)
    spare = (colour for colour in COLOURS if colour not in own)
    return [colour if own.index(colour) == seat else next(spare) for seat, colour in enumerate(own)]


def spelling(db: Database, name: str) -> str | None:
    row = db.conn.execute("SELECT name FROM players WHERE key = ?", [name_key(name)]).fetchone()
    return row[0] if row else None


def respell(db: Database, name: str) -> None:
    db.table("players").update(name_key(name), {"name": name})


def merged_spellings(db: Database) -> dict[str, str]:
    """For the key of each spelling that was merged away, the name that it now has."""
    into = dict(db.execute("SELECT key, into_name FROM merges"))
    for key, name in into.items():
        for _ in into:  # A name that was merged into may have been merged in its turn.
            name = into.get(name_key(name), name)
        into[key] = name
    return into


def _colours(db: Database, names: Sequence[str]) -> dict[str, int]:
    query = f"SELECT key, colour FROM players WHERE key IN ({', '.join('?' * len(names))})"
    return dict(db.conn.execute(query, [name_key(name) for name in names]))


class Merge(NamedTuple):
    name: str
    into: str
    renamed: dict[str, tuple[Seat, str]]
    """For each match: the player's origin, and the spelling that it had."""


def merge_of(db: Database, name: str) -> Merge | None:
    rows = db.table("merges").rows_where("key = ?", [name_key(name)])
    return next((Merge(r["name"], r["into_name"], json.loads(r["renamed"])) for r in rows), None)


def save_merge(db: Database, merge: Merge) -> None:
    row = {"name": merge.name, "into_name": merge.into, "renamed": json.dumps(merge.renamed)}
    db.table("merges").upsert({"key": name_key(merge.name), **row}, pk="key")


def forget_merge(db: Database, name: str) -> None:
    db.table("merges").delete_where("key = ?", [name_key(name)])


def spellings_merged_into(db: Database, name: str) -> list[str]:
    merges = db.table("merges").rows_where(select="name, into_name", order_by="key")
    return [row["name"] for row in merges if name_key(row["into_name"]) == name_key(name)]
