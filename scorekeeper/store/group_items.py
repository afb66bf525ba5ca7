"""For each match and each field of the club's facts: what this phone has, and what its group has.

An item is *own* if it stays on this phone, *unsent* if it has changed since it was last heard on
the relay, and *owed* if someone's digest has put it in doubt.
"""

import datetime
from collections.abc import Iterable, Mapping

from sqlite_utils import Database

from ..formats.facts import FactKind, field_of
from ..formats.ids import is_id
from ..jazz.names import name_key
from ..sync.digests import Stamp
from ..sync.versions import Log
from . import facts, versions

_STORED = """(SELECT id AS name, version AS tag FROM matches
    UNION ALL SELECT field, count(*) || '' FROM facts GROUP BY field)"""
_UNSENT = "NOT is_own AND hash != shared_hash"
_IS_PAYMENT = f"name GLOB '{field_of(FactKind.PAID, '*')}'"
# The other facts come before the matches that they bear on, and the newest evenings first,
# each in the order played.
_IN_ORDER = f"""SELECT name FROM items LEFT JOIN matches ON id = name
    WHERE NOT is_too_large AND {{}}
    ORDER BY {{}} {_IS_PAYMENT}, id IS NOT NULL, date DESC, seq LIMIT ?"""


def log_of(db: Database, name: str) -> Log:
    return versions.load(db, name) if is_id(name) else facts.load_field(db, name)


def track_changes(db: Database, *, new_are_own: bool, is_from_group: bool = False) -> list[str]:
    """Notes what has changed in the database, and gives the names.

    What a letter changes, in an item that the group had all of, the others work out too.
    """
    query = f"""SELECT name, stored.tag FROM {_STORED} AS stored LEFT JOIN items USING (name)
        WHERE items.tag IS NOT stored.tag"""
    changed = db.conn.execute(query).fetchall()
    db.conn.executemany(
        """INSERT INTO items (name, tag, hash, changes, is_own) VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET tag = ?2, hash = ?3, changes = ?4, is_too_large = 0,
            shared_hash = iif(?6 AND hash = shared_hash, ?3, shared_hash),
            shared_changes = iif(?6 AND hash = shared_hash, ?4, shared_changes)""",
        [
            (name, tag, *Stamp.of(name, log_of(db, name)), new_are_own, is_from_group)
            for name, tag in changed
        ],
    )
    return [name for name, _ in changed]


def forget_tags(db: Database) -> None:
    """For when the database has been replaced."""
    db.conn.execute(f"DELETE FROM items WHERE name NOT IN (SELECT name FROM {_STORED})")
    db.conn.execute("UPDATE items SET tag = ''")


def own(db: Database) -> list[str]:
    return _names(db, "SELECT name FROM items WHERE is_own")


def of_group(db: Database) -> list[str]:
    return _names(db, "SELECT name FROM items WHERE NOT is_own")


def own_deleted(db: Database) -> list[str]:
    return _names(
        db, "SELECT name FROM items JOIN matches ON id = name WHERE is_own AND deleted = 1"
    )


def first_evening(db: Database) -> datetime.date | None:
    """Of the group's matches."""
    query = "SELECT min(date) FROM items JOIN matches ON id = name WHERE NOT is_own AND deleted = 0"
    [(date,)] = db.conn.execute(query)
    return date and datetime.date.fromisoformat(date)


def players(db: Database) -> set[str]:
    """Of the group's matches."""
    query = """SELECT DISTINCT results.name FROM results JOIN matches ON match = seq
        JOIN items ON items.name = id WHERE NOT is_own"""
    return set(_names(db, query))


def players_by_first_match(db: Database) -> list[str]:
    """The keys of the group's players, in an order that every phone with its matches agrees on."""
    query = """SELECT player FROM results JOIN matches ON match = seq JOIN items ON items.name = id
        WHERE NOT is_own GROUP BY player ORDER BY min(matches.date || id || player)"""
    return _names(db, query)


def is_only_in_own_matches(db: Database, player: str) -> bool:
    query = """min(ifnull(is_own, 0)) FROM results JOIN matches ON match = seq
        LEFT JOIN items ON items.name = id WHERE player = ?"""
    return bool(_number(db, query, name_key(player)))


def count_own_matches(db: Database) -> int:
    return _number(db, "count(*) FROM items JOIN matches ON id = name WHERE is_own AND deleted = 0")


def keep_own(db: Database, names: Iterable[str]) -> None:
    _set(db, "is_own = NOT shared_changes", names)


def share(db: Database, names: Iterable[str]) -> None:
    _set(db, "is_own = 0", names)


def owe(db: Database, names: Iterable[str]) -> None:
    latest = _number(db, "max(is_owed) FROM items")
    _set(db, f"is_owed = iif(is_owed, is_owed, {latest + 1})", names)


def mark_too_large(db: Database, name: str) -> None:
    _set(db, "is_too_large = 1", [name])


def mark_received(db: Database, stamps: Mapping[str, Stamp]) -> None:
    """A letter has held these items, and all of it is stored."""
    db.conn.executemany(
        """UPDATE items SET is_own = 0, is_owed = is_owed * (?2 NOT IN (hash, shared_hash)),
            shared_hash = iif(hash = ?2 OR shared_changes < ?3, ?2, shared_hash),
            shared_changes = max(shared_changes, ?3)
        WHERE name = ?1""",
        [(name, *stamp) for name, stamp in stamps.items()],
    )


def unsent(db: Database, limit: int) -> list[str]:
    return _names(db, _IN_ORDER.format(_UNSENT, ""), limit)


def owed(db: Database, limit: int) -> list[str]:
    """The oldest debts first, or an answer that takes long would begin again and again."""
    return _names(db, _IN_ORDER.format("is_owed", "is_owed,"), limit)


def count_owed(db: Database) -> int:
    return _number(db, "count(*) FROM items WHERE is_owed AND NOT is_too_large")


def has_too_large(db: Database) -> bool:
    return bool(_number(db, f"count(*) FROM items WHERE is_too_large AND {_UNSENT}"))


def count_unsent_changes(db: Database) -> int:
    return _number(db, f"sum(max(changes - shared_changes, 1)) FROM items WHERE {_UNSENT}")


def count_changes(db: Database) -> int:
    return _number(db, "sum(changes) FROM items WHERE NOT is_own")


def count_shared_changes(db: Database, besides: Iterable[str] = ()) -> int:
    one = "shared_changes FROM items WHERE name = ?"
    return _number(db, "sum(shared_changes) FROM items") - sum(_number(db, one, e) for e in besides)


def shared_hashes(db: Database) -> dict[str, int]:
    return dict(db.conn.execute("SELECT name, shared_hash FROM items WHERE shared_changes"))


def sent_but_not_copied(db: Database) -> list[str]:
    query = "SELECT id FROM matches JOIN items ON id = name WHERE NOT copied AND hash = shared_hash"
    return _names(db, query)


def _names(db: Database, query: str, *values: object) -> list[str]:
    return [name for (name,) in db.conn.execute(query, values)]


def _number(db: Database, selected: str, *values: object) -> int:
    return db.conn.execute(f"SELECT {selected}", values).fetchone()[0] or 0


def _set(db: Database, setting: str, names: Iterable[str]) -> None:
    db.conn.executemany(f"UPDATE items SET {setting} WHERE name = ?", [(each,) for each in names])
