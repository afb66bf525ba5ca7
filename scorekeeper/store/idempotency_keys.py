"""The keys of requests that have been carried out, so that a repeat changes nothing."""

from sqlite_utils import Database


def match_of(db: Database, key: str | None) -> str | None:
    query = "SELECT id FROM idempotency_keys JOIN matches ON seq = match WHERE key = ?"
    row = db.conn.execute(query, [key]).fetchone() if key else None
    return row[0] if row else None


def remember(db: Database, key: str | None, match_id: str) -> None:
    if key:
        query = "INSERT INTO idempotency_keys SELECT ?, seq FROM matches WHERE id = ?"
        db.conn.execute(query, [key, match_id])
