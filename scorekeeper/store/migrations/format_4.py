"""Format 4, of release 4.0: a deletion may arrive without its match."""

from sqlite_utils import Database


def deletions_alone(db: Database) -> None:
    db.execute(
        "CREATE TABLE deletions (id TEXT PRIMARY KEY, versions TEXT NOT NULL, seen TEXT NOT NULL)"
    )
