"""Games played on the screen."""

import json
from dataclasses import replace

from sqlite_utils import Database

from ..formats.notation import format_cards, format_rules, parse_cards, parse_rules
from ..jazz.errors import NotFoundError
from ..jazz.game import UNCLAIMED, Branch, Game, Handover, SeatChange
from ..jazz.hand import Hand
from ..jazz.seats import trio
from ..jazz.table import Table
from . import matches
from .connection import writing


def find(db: Database, game_id: str) -> Game | None:
    row = db.conn.execute("SELECT state FROM games WHERE id = ?", [game_id]).fetchone()
    if row is None:
        return None
    game = _from_json(game_id, row[0])
    return replace(game, players=trio(matches.load(db, game_id).players)) if game.number else game


def load(db: Database, game_id: str) -> Game:
    if game := find(db, game_id):
        return game
    raise NotFoundError("no_such_game")


def latest_single_hand(db: Database) -> Game | None:
    row = db.execute(
        "SELECT id, state FROM games WHERE json_extract(state, '$.number') IS NULL"
        " AND json_extract(state, '$.branch') IS NULL ORDER BY seq DESC LIMIT 1"
    ).fetchone()
    return _from_json(*row) if row else None


def create(db: Database, game: Game) -> None:
    """Making the same game twice, as a double tap does, leaves the first."""
    with writing(db):
        db.table("games").insert({"id": game.id, "state": _to_json(game)}, ignore=True)


def discard(db: Database, game_id: str) -> None:
    """A match on the screen keeps its hands, and deals the next one afresh."""
    db.table("games").delete_where("id = ?", [game_id])


def remove_secret_deals(db: Database) -> None:
    """For a copy that is handed out: drop each hand in play that has a claimed seat."""
    claimed = "EXISTS (SELECT 1 FROM json_each(state, '$.phones') WHERE value IS NOT NULL)"
    with writing(db):
        for row in list(db.table("games").rows_where(claimed)):
            if not _from_json(row["id"], row["state"]).hand.table.is_over:
                discard(db, row["id"])


def save(db: Database, game: Game) -> None:
    db.table("games").upsert({"id": game.id, "state": _to_json(game)}, pk="id")


def _to_json(game: Game) -> str:
    branch = game.branch
    return json.dumps(
        {
            "players": game.players,
            "levels": game.levels,
            "number": game.number,
            "deal": [format_cards(cards) for cards in game.hand.deal],
            "leader": game.hand.table.first_leader,
            "rules": format_rules(game.hand.table.rules),
            "plays": format_cards(game.hand.table.plays),
            "branch": branch and branch._asdict() | {"real_plays": format_cards(branch.real_plays)},
            "phones": game.phones,
            "seat_changes": game.seat_changes,
            "successor": game.successor,
        }
    )


def _from_json(game_id: str, text: str) -> Game:
    state = json.loads(text)
    table = Table.after(
        parse_cards(state["plays"]), state["leader"], parse_rules(state.get("rules", ""))
    )
    branch = state["branch"]
    return Game(
        id=game_id,
        players=trio(state["players"]),
        levels=trio(state["levels"]),
        hand=Hand(trio(map(parse_cards, state["deal"])), table),
        number=state["number"],
        branch=branch and Branch(**branch | {"real_plays": parse_cards(branch["real_plays"])}),
        phones=trio(state.get("phones", UNCLAIMED)),
        seat_changes=tuple(
            SeatChange(seat, Handover(handover), *rest)
            for seat, handover, *rest in state.get("seat_changes", ())
        ),
        successor=state.get("successor"),
    )
