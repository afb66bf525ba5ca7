"""Setting up a hand or a match on the screen."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app.players import as_known
from ...jazz.errors import JazzError, NotFoundError
from ...jazz.hand import draw_for_dealer
from ...jazz.match import Match, MatchKind
from ...jazz.seats import SEATS, trio
from ...play import games
from ...play.games import deal_next, play_again, start_hand, start_match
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
    if resumed and resumed.kind is not MatchKind.DIGITAL:
        raise NotFoundError("no_such_game")
    if request.method == "POST":
        try:
            return see("play.show", game_id=_start(sent, resumed))
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    return render_template("play/new.html", form=sent, resumed=resumed, problem=problem), status


@blueprint.post(f"{GAME}/again")
def again(game_id: str) -> Response:
    if games.find(db(), game_id) is None:
        return see(".form")
    return see("play.show", game_id=play_again(db(), game_id))


def _start(sent: NewGameForm, resumed: Match | None) -> str:
    levels = trio(map(sent.level.at, SEATS))
    if resumed:
        return deal_next(db(), resumed, levels)
    players = trio(as_known(db(), sent.player.typed[: len(SEATS)]))
    dealer, rules = draw_for_dealer(None)[0], sent.rules()
    content = players, levels, rules
    if sent.is_match:
        return start_match(db(), players, levels, dealer, sent.request_key(content), rules)
    return start_hand(db(), sent.new_id(content), players, levels, dealer, rules)
