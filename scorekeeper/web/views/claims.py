"""Taking a seat on one's own phone, and passing it on."""

from collections.abc import Callable

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from ...jazz.errors import ConflictError
from ...jazz.seats import SEATS, Seat
from ...play import game as claims
from ...play import games
from ...play.bots import Level
from ...play.game import Game
from ...play.games import reseat
from ...wording.errors import explain
from ...wording.play import announcements
from ...wording.words import seat_names
from ..errors import status_of
from ..host import db, host
from ..phones import this_phone
from .shared import GAME, see

blueprint = Blueprint("claims", __name__, url_prefix=f"{GAME}/seats")


@blueprint.before_request
def require_several_phones() -> None:
    if host().edition != "server":
        abort(404)


@blueprint.get("")
def show(game_id: str, problem: str | None = None) -> str:
    game = games.load(db(), game_id)
    names = seat_names(game.players)
    return render_template(
        "play/seats.html",
        game=game,
        names=names,
        own_seats=game.seats_on(this_phone()),
        announcements=announcements(game.seat_changes, names),
        problem=problem,
    )


@blueprint.post("/<count:seat>/claim")
def claim(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.claim, this_phone())


@blueprint.post("/<count:seat>/take-over")
def take_over(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.take_over, this_phone())


@blueprint.post("/<count:seat>/release")
def release(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.release, this_phone())


@blueprint.post("/<count:seat>/computer")
def give_to_computer(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.give_to_computer, Level.MEDIUM)


def _reseat(
    game_id: str, seat: Seat, change: Callable[[Game, Seat, str], Game], player: str
) -> ResponseReturnValue:
    if seat not in SEATS:
        abort(404)
    try:
        reseat(db(), game_id, lambda game: change(game, seat, player))
    except ConflictError as error:
        return show(game_id, explain(error, games.load(db(), game_id).players)), status_of(error)
    return see("play.show", game_id=game_id)
