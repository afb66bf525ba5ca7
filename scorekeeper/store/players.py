"""Everyone who has played: the spelling and the colour that each is shown with."""

from collections import Counter
from collections.abc import Sequence

from sqlite_utils import Database

from ..jazz.names import name_key

COLOURS = range(8)


def note(db: Database, table: Sequence[str]) -> None:
    """A newcomer keeps this spelling, and gets the rarest colour that nobody at the table has."""
    known = _colours(db, table)
    for name in table:
        if name_key(name) not in known:
            used = Counter(dict(db.execute("SELECT colour, count(*) FROM players GROUP BY 1")))
            colour = min(COLOURS, key=lambda each: (each in known.values(), used[each]))
            db.table("players").insert({"key": name_key(name), "name": name, "colour": colour})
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


def rename(db: Database, key: str, name: str) -> None:
    """A new name takes the colour of the old one."""
    query = """INSERT INTO players SELECT ?, ?, colour FROM players WHERE key = ?
        ON CONFLICT (key) DO UPDATE SET name = excluded.name"""
    db.execute(query, [name_key(name), name, key])


def key_again(db: Database) -> None:
    """Of two who have become one, the first keeps their spelling and colour."""
    table = db.table("players")
    rows = [row | {"key": name_key(row["name"])} for row in table.rows_where(order_by="rowid")]
    table.delete_where()
    table.insert_all(rows, ignore=True)


def _colours(db: Database, names: Sequence[str]) -> dict[str, int]:
    query = f"SELECT key, colour FROM players WHERE key IN ({', '.join('?' * len(names))})"
    return dict(db.conn.execute(query, [name_key(name) for name in names]))
