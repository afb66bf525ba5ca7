"""Playing on the screen. The server checks every card, and draws only what a phone may see."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...jazz.errors import ConflictError, NotFoundError, RuleError
from ...jazz.seats import Seat
from ...play import bots, games
from ...play.game import Game, lend
from ...play.games import move, reseat
from ...store import matches
from ...wording import play
from ...wording.errors import explain
from ...wording.words import seat_names
from .. import board
from ..errors import status_of
from ..forms.games import MoveForm
from ..host import db, host
from ..phones import this_phone
from ..responses import is_from_script
from . import claims, guide
from .shared import GAME, see

blueprint = Blueprint("play", __name__)
blueprint.register_blueprint(claims.blueprint)
blueprint.register_blueprint(guide.blueprint)

_being_thought_out: dict[tuple[str, str], object] = {}


@blueprint.get(GAME)
def show(game_id: str) -> ResponseReturnValue:
    if game := games.find(db(), game_id):
        return board.draw(game)
    if matches.find(db(), game_id):
        # An imported match brings its hands, but not who played which seat.
        return see("new_game.form", match=game_id)
    raise NotFoundError("no_such_game")


@blueprint.get(f"{GAME}/table")
def poll(game_id: str) -> Response:
    game = games.load(db(), game_id)
    tag = board.etag(game)
    if request.if_none_match.contains_weak(tag):
        response = Response(status=304)
    else:
        response = Response(board.draw(game), mimetype="text/html")
    response.set_etag(tag)
    return response


@blueprint.post(f"{GAME}/card")
def card(game_id: str) -> ResponseReturnValue:
    return _move(game_id, lambda game: game.play_from(this_phone(), MoveForm.sent().card.value))


@blueprint.post(f"{GAME}/computer")
def computer(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    if not game.level_to_move or game.moment != MoveForm.sent().moment.value:
        return _after_move(game)
    with _first_to_ask(game) as is_first:
        if not is_first:
            return _after_move(game)
        # Thought out before the write begins, so that no lock is held meanwhile.
        chosen = host().think(bots.choose, game.hand.view, bots.Level(game.level_to_move))
        return _move(game_id, lambda now: now.play(chosen) if now == game else now)


@contextmanager
def _first_to_ask(game: Game) -> Iterator[bool]:
    """Every open phone asks for the computer's card, and one search is enough."""
    key, ticket = (game.id, game.moment), object()
    is_first = _being_thought_out.setdefault(key, ticket) is ticket
    try:
        yield is_first
    finally:
        if is_first:
            del _being_thought_out[key]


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
def look(game_id: str, seat: int) -> str:
    return board.draw(reseat(db(), game_id, lambda game: lend(game, seat, this_phone())), seat)


@blueprint.post(f"{GAME}/hint")
def hint(game_id: str) -> str:
    game, phone, asking = games.load(db(), game_id), this_phone(), _seat_shown()
    if not game.is_turn_on(phone) or game.hand.table.turn not in game.open_seats(phone, asking):
        return board.draw(game)
    advice = host().think(bots.advise, game.hand.view)
    message = play.advice(advice, seat_names(game.players))
    return board.draw(game, asking, message=message, hinted=advice.card)


def _move(game_id: str, edit: Callable[[Game], Game]) -> ResponseReturnValue:
    moment = MoveForm.sent().moment.value
    try:
        return _after_move(move(db(), game_id, lambda game: edit(game.at(moment))))
    except (RuleError, ConflictError) as error:
        game = games.load(db(), game_id)
        if error.code == "game_moved_on":
            return _after_move(game)
        refusal = explain(error, game.players)
        return board.draw(game, _seat_shown(), message=refusal), status_of(error)


def _after_move(game: Game) -> ResponseReturnValue:
    return board.draw(game, _seat_shown()) if is_from_script() else see(".show", game_id=game.id)


def _seat_shown() -> Seat | None:
    return MoveForm.sent().seat_shown.value
