"""Everyone who has played: the spelling and the colour that each is shown with."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle

from sqlite_utils import Database

from ..jazz.names import name_key

COLOURS = range(8)


def register(db: Database, table: Sequence[str]) -> None:
    """A newcomer gets the rarest colour that nobody at the table has."""
    known = _colours(db, table)
    for name in table:
        if name_key(name) not in known:
            used = Counter(dict(db.execute("SELECT colour, count(*) FROM players GROUP BY 1")))
            colour = min(COLOURS, key=lambda each: (each in known.values(), used[each]))
            db.table("players").insert({"key": name_key(name), "name": name, "colour": colour})
            known[name_key(name)] = colour


def choose_spellings(db: Database, names: Iterable[str]) -> None:
    """For after these names have come into a match, or left one. A player is shown with the best
    spelling in any match, so that copies with the same matches show the same names."""
    in_use = "SELECT 1 FROM results WHERE name = ? ORDER BY match DESC LIMIT 1"
    for name in names:
        shown, key = spelling(db, name) or name, name_key(name)
        if _best([name, shown]) != shown or not db.conn.execute(in_use, [shown]).fetchone():
            rows = db.conn.execute("SELECT DISTINCT name FROM results WHERE player = ?", [key])
            if spellings := [each for (each,) in rows]:
                db.table("players").update(key, {"name": _best(spellings)})


def _best(spellings: Iterable[str]) -> str:
    """Ada before ADA, and ADA before ada."""
    return min(spellings, key=lambda each: (each.islower(), each.isupper(), each))


def colour_in_turn(db: Database, keys: Sequence[str]) -> None:
    query = "UPDATE players SET colour = ?1 WHERE key = ?2 AND colour != ?1"
    db.conn.executemany(query, zip(cycle(COLOURS), keys, strict=False))


def own_colours(db: Database, names: Sequence[str]) -> list[int]:
    known = _colours(db, names)
    return [known.get(name_key(name), at % len(COLOURS)) for at, name in enumerate(names)]


def table_colours(db: Database, table: Sequence[str]) -> list[int]:
    """Each player's own, unless someone else at the table has it too."""
    own = own_colours(db, table)
    spare = (colour for colour in COLOURS if colour not in own)
    return [colour if own.index(colour) == seat else next(spare) for seat, colour in enumerate(own)]


def spelling(db: Database, name: str) -> str | None:
    rows = db.table("players").rows_where("key = ?", [name_key(name)])
    return next((row["name"] for row in rows), None)


def rename(db: Database, key: str, name: str) -> None:
    """A new name takes the colour of the old one."""
    query = "INSERT OR IGNORE INTO players SELECT ?, ?, colour FROM players WHERE key = ?"
    db.execute(query, [name_key(name), name, key])


def rekey(db: Database) -> None:
    """Of two who have become one, the first keeps their spelling and colour."""
    table = db.table("players")
    rows = [row | {"key": name_key(row["name"])} for row in table.rows_where(order_by="rowid")]
    table.delete_where()
    table.insert_all(rows, ignore=True)


def _colours(db: Database, names: Sequence[str]) -> dict[str, int]:
    where, keys = f"key IN ({', '.join('?' * len(names))})", list(map(name_key, names))
    return {row["key"]: row["colour"] for row in db.table("players").rows_where(where, keys)}
