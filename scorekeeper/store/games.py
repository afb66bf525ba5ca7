"""The state of each game on the screen, as JSON."""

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
