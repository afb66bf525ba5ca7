"""Setting up a hand or a match on the screen."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app.games import deal_next, start_hand, start_match
from ...jazz.errors import JazzError, NotFoundError
from ...jazz.game import Levels
from ...jazz.hand import draw_for_dealer
from ...jazz.match import Kind, Match
from ...jazz.names import clean_players
from ...jazz.seats import SEATS, Seat, Trio, left_of, trio
from ...store import games
from ...wording.errors import explain
from ..errors import status_of
from ..forms.games import NewGameForm
from ..host import db
from .shared import GAME, load_match, see

blueprint = Blueprint("new_game", __name__)


@blueprint.route("/play", methods=["GET", "POST"])
def form() -> ResponseReturnValue:
    sent, problem, status = NewGameForm.sent(), None, 200
    resumed = load_match(sent.text("match")) if sent.text("match") else None
    if resumed and resumed.kind is not Kind.DIGITAL:
        raise NotFoundError("no_such_game")
    if request.method == "POST":
        try:
            return see("play.show", game_id=_start(sent, resumed))
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    return render_template("play/new.html", form=sent, resumed=resumed, problem=problem), status


@blueprint.post(f"{GAME}/again")
def again(game_id: str) -> Response:
    """The same seats, and the first deal one seat to the left."""
    game = games.find(db(), game_id)
    if game is None:
        return see(".form")
    dealer = load_match(game_id).first_dealer if game.number else game.hand.dealer
    new = _begin(NewGameForm.sent(), game.players, game.levels, left_of(dealer), bool(game.number))
    return see("play.show", game_id=new)


def _start(sent: NewGameForm, resumed: Match | None) -> str:
    levels = trio(map(sent.level.at, SEATS))
    if resumed:
        return deal_next(db(), resumed, levels)
    players = trio(clean_players(sent.player.typed[: len(SEATS)]))
    return _begin(sent, players, levels, draw_for_dealer(None)[0], sent.length.value == "match")


def _begin(
    sent: NewGameForm, players: Trio[str], levels: Levels, dealer: Seat, is_match: bool
) -> str:
    if is_match:
        return start_match(db(), players, levels, dealer, sent.request_key((players, levels)))
    return start_hand(db(), sent.new_id((players, levels)), players, levels, dealer)
