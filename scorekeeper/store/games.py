"""Games on the screen and the reviews of hands, as JSON."""

import json
from typing import Any

from sqlite_utils import Database

from ..jazz.cards import PACK

State = dict[str, Any]


def find(db: Database, game_id: str) -> State | None:
    rows = db.table("games").rows_where("id = ?", [game_id])
    return next((json.loads(row["state"]) for row in rows), None)


def single_hands(db: Database, limit: int) -> list[tuple[str, State]]:
    """The latest first, each with its id."""
    where = "json_extract(state, '$.number') IS NULL AND json_extract(state, '$.branch') IS NULL"
    rows = db.table("games").rows_where(where, order_by="seq DESC", limit=limit)
    return [(row["id"], json.loads(row["state"])) for row in rows]


def create(db: Database, game_id: str, state: State) -> None:
    """Making the same game twice, as a double tap does, leaves the first."""
    db.table("games").insert({"id": game_id, "state": json.dumps(state)}, ignore=True)


def save(db: Database, game_id: str, state: State) -> None:
    db.table("games").upsert({"id": game_id, "state": json.dumps(state)}, pk="id")


def discard(db: Database, game_id: str) -> None:
    """A match on the screen keeps its hands, and deals the next one afresh."""
    db.table("games").delete_where("id = ?", [game_id])


def remove_secret_deals(db: Database) -> None:
    """For a copy that is handed out: drop each hand in play that has a claimed seat."""
    for row in list(db.table("games").rows):
        state = json.loads(row["state"])
        if any(state.get("phones", ())) and len(state["plays"].split()) < len(PACK):
            discard(db, row["id"])


# Two phones may review one hand at once, and the slower must not undo the other's work.
_SAVE_REVIEW = """INSERT INTO reviews (record, position, rating)
    VALUES (:record, :position, :rating)
    ON CONFLICT (record, position) DO UPDATE SET rating = :rating WHERE :is_final"""


def load_review(db: Database, record: str) -> list[str]:
    rows = db.table("reviews").rows_where("record = ?", [record], order_by="position")
    return [row["rating"] for row in rows]


def save_review(db: Database, record: str, position: int, rating: str, *, is_final: bool) -> None:
    row = {"record": record, "position": position, "rating": rating, "is_final": is_final}
    db.execute(_SAVE_REVIEW, row)
