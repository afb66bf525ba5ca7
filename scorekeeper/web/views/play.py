"""Playing on the screen. The server checks every card, and draws only what a seat may see."""

from collections.abc import Callable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ... import bots
from ...app.games import move
from ...jazz.errors import ConflictError, NotFoundError, RuleError
from ...jazz.game import Game
from ...jazz.seats import Seat
from ...store import games, matches
from ...wording.errors import explain
from ...wording.words import seat_names
from ..errors import status_of
from ..felt import felt
from ..forms.games import MoveForm
from ..host import db, host
from ..responses import is_from_script
from .shared import GAME, see

blueprint = Blueprint("play", __name__)


@blueprint.get(GAME)
def show(game_id: str) -> ResponseReturnValue:
    if game := games.find(db(), game_id):
        return _table(game)
    if matches.find(db(), game_id):
        # An imported match brings its hands, but not who played which seat.
        return see("new_game.form", match=game_id)
    raise NotFoundError("no_such_game")


@blueprint.post(f"{GAME}/card")
def card(game_id: str) -> ResponseReturnValue:
    def play(game: Game) -> Game:
        if game.level_to_move:
            raise ConflictError("computers_turn")
        return game.play(MoveForm.sent().card.value)

    return _move(game_id, play)


@blueprint.post(f"{GAME}/computer")
def computer(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    if not game.level_to_move or game.moment != MoveForm.sent().moment.value:
        return _after_move(game)
    # Thought out before the write begins, so that no lock is held meanwhile.
    chosen = host().think(bots.choose, game.hand.view, bots.Level(game.level_to_move))
    return _move(game_id, lambda now: now.play(chosen) if now == game else now)


@blueprint.post(f"{GAME}/next")
def next_hand(game_id: str) -> ResponseReturnValue:
    return _move(game_id, Game.with_next_deal)


@blueprint.post(f"{GAME}/undo")
def undo(game_id: str) -> ResponseReturnValue:
    return _move(game_id, Game.without_last_card)


@blueprint.post(f"{GAME}/finish")
def finish(game_id: str) -> ResponseReturnValue:
    return _move(game_id, lambda game: game.left_to_computer(bots.Level.EXPERT))


@blueprint.post(f"{GAME}/look/<count:seat>")
def look(game_id: str, seat: int) -> ResponseReturnValue:
    return _table(games.load(db(), game_id), asking=seat)


@blueprint.post(f"{GAME}/hint")
def hint(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    table = game.hand.table
    may_see = table.turn in game.open_seats(MoveForm.sent().seat_shown.value)
    if table.is_over or game.level_to_move or not may_see:
        return _table(game)
    return _table(game, hint=host().think(bots.estimate, game.hand.view)[0])


def _move(game_id: str, edit: Callable[[Game], Game]) -> ResponseReturnValue:
    moment = MoveForm.sent().moment.value
    try:
        return _after_move(move(db(), game_id, lambda game: edit(game.at(moment))))
    except (RuleError, ConflictError) as error:
        game = games.load(db(), game_id)
        if error.code == "game_moved_on":
            return _after_move(game)
        return _table(game, refusal=explain(error, game.players)), status_of(error)


def _after_move(game: Game) -> ResponseReturnValue:
    return _table(game) if is_from_script() else see(".show", game_id=game.id)


def _table(
    game: Game, *, asking: Seat | None = None, hint: bots.Estimate | None = None, refusal: str = ""
) -> str:
    table, names = game.hand.table, seat_names(game.players)
    if asking is None and request.method == "POST":
        asking = MoveForm.sent().seat_shown.value
    shown = game.open_seats(asking)
    near = table.turn if table.turn in game.people and not table.is_over else (*game.people, 0)[0]
    return render_template(
        "play/table.html" if is_from_script() else "play/page.html",
        game=game,
        names=names,
        felt=felt(game.hand, names, near, shown),
        match=matches.load(db(), game.id) if game.number else None,
        hint=hint,
        refusal=refusal,
    )
