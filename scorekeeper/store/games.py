"""Games played on the screen. A hand of a digital match reaches the ledger with its last card."""

import json
from collections.abc import Callable
from dataclasses import replace

from sqlite_utils import Database

from ..formats.notation import format_cards, parse_cards
from ..jazz import edits
from ..jazz.entries import Plays
from ..jazz.errors import NotFoundError
from ..jazz.game import Branch, Game
from ..jazz.hand import Hand
from ..jazz.match import Match
from ..jazz.seats import trio
from ..jazz.table import Table
from . import matches
from .connection import writing


def find(db: Database, game_id: str) -> Game | None:
    row = db.conn.execute("SELECT state FROM games WHERE id = ?", [game_id]).fetchone()
    if row is None:
        return None
    game = _from_json(game_id, row[0])
    return replace(game, players=matches.load(db, game_id).players) if game.number else game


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
    """For when an import has moved the match on, past the hand that was being played."""
    db.conn.execute("DELETE FROM games WHERE id = ?", [game_id])


def change(db: Database, game_id: str, edit: Callable[[Game], Game]) -> Game:
    with writing(db):
        game = edit(load(db, game_id))
        if number := game.number:
            matches.change(db, game_id, lambda match: _with_hand(match, number, game.hand))
        db.conn.execute("UPDATE games SET state = ? WHERE id = ?", [_to_json(game), game_id])
    return game


def _with_hand(match: Match, number: int, hand: Hand) -> Match:
    edits.require_next(match, number)
    if not hand.table.is_over:
        return match
    return edits.enter_hand(match, number, Plays(hand.table.plays, hand.dealer))


def _to_json(game: Game) -> str:
    branch = game.branch
    return json.dumps(
        {
            "players": game.players,
            "levels": game.levels,
            "number": game.number,
            "deal": [format_cards(cards) for cards in game.hand.deal],
            "leader": game.hand.table.first_leader,
            "plays": format_cards(game.hand.table.plays),
            "branch": branch and branch._asdict() | {"real_plays": format_cards(branch.real_plays)},
        }
    )


def _from_json(game_id: str, text: str) -> Game:
    state = json.loads(text)
    table = Table.after(parse_cards(state["plays"]), state["leader"])
    branch = state["branch"]
    return Game(
        id=game_id,
        players=trio(state["players"]),
        levels=trio(state["levels"]),
        hand=Hand(trio(map(parse_cards, state["deal"])), table),
        number=state["number"],
        branch=branch and Branch(**branch | {"real_plays": parse_cards(branch["real_plays"])}),
    )
