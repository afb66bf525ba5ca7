"""Loading and saving a game."""

from dataclasses import replace

from sqlite_utils import Database

from ..app.changing import now
from ..formats.notation import format_cards, format_rules, parse_cards, parse_rules
from ..jazz.cards import PACK
from ..jazz.errors import NotFoundError
from ..jazz.hand import Hand
from ..jazz.seats import trio
from ..jazz.table import Table
from ..store import games, matches
from ..store.connection import writing
from .game import UNCLAIMED, Branch, Game, Handover, SeatChange

_SINGLE_HANDS_SEARCHED = 50
_DAY_SECONDS = 24 * 60 * 60


def find(db: Database, game_id: str) -> Game | None:
    if not (state := games.find(db, game_id)):
        return None
    game = _from_state(game_id, state)
    return replace(game, players=trio(matches.load(db, game_id).players)) if game.number else game


def load(db: Database, game_id: str) -> Game:
    if game := find(db, game_id):
        return game
    raise NotFoundError("no_such_game")


def single_hands_in_play(db: Database) -> list[Game]:
    """The latest first. One that has been left for a day, and followed by another, was given up."""
    return [
        _from_state(game_id, state)
        for at, (game_id, state) in enumerate(games.single_hands(db, _SINGLE_HANDS_SEARCHED))
        if len(state["plays"].split()) < len(PACK)
        and (at == 0 or state.get("saved_at", 0) > now() - _DAY_SECONDS)
    ]


def create(db: Database, game: Game) -> None:
    with writing(db):
        games.create(db, game.id, _to_state(game))


def save(db: Database, game: Game) -> None:
    games.save(db, game.id, _to_state(game))


def _to_state(game: Game) -> games.State:
    branch = game.branch
    return {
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
        "saved_at": now(),
    }


def _from_state(game_id: str, state: games.State) -> Game:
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
