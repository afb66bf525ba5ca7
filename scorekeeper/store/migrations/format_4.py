"""Format 4, of release 4.0: deletions that arrive without their match, and friendly matches."""

from sqlite_utils import Database


def deletions_alone(db: Database) -> None:
    db.execute(
        "CREATE TABLE deletions (id TEXT PRIMARY KEY, versions TEXT NOT NULL, seen TEXT NOT NULL)"
    )


def friendly_matches(db: Database) -> None:
    db.execute("ALTER TABLE matches ADD friendly INTEGER NOT NULL DEFAULT 0")
