"""Setting up a hand or a match on the screen."""

import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...bots import Level
from ...formats.ids import new_id
from ...jazz import edits
from ...jazz.errors import JazzError, MalformedError, NotFoundError
from ...jazz.game import Game, Levels
from ...jazz.hand import Hand, draw_for_dealer
from ...jazz.match import Kind, Match
from ...jazz.names import clean_players
from ...jazz.seats import Seat, Trio, left_of, trio
from ...store import games, matches
from ...store.connection import writing
from ...wording.errors import explain
from ..errors import status_of
from ..forms.simple import NewGameForm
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
    levels = trio(level or None for level in sent.by_seat("level"))
    if any(level not in (None, *Level) for level in levels):
        raise MalformedError("bad_form")
    if resumed:
        return _deal_next(resumed, levels)
    players = clean_players(sent.by_seat("player"))
    return _begin(sent, players, levels, draw_for_dealer(None)[0], sent.text("length") == "match")


def _begin(
    sent: NewGameForm, players: Trio[str], levels: Levels, dealer: Seat, is_match: bool
) -> str:
    if not is_match:
        game = Game(sent.new_id((players, levels)), players, levels, Hand.dealt(dealer, None))
        games.create(db(), game)
        return game.id
    match = Match(new_id(), datetime.date.today(), players, dealer, Kind.DIGITAL)
    with writing(db()):
        return _deal_next(matches.create(db(), match, sent.request_key((players, levels))), levels)


def _deal_next(match: Match, levels: Levels) -> str:
    number = match.next_number
    edits.require_next(match, number)
    games.create(
        db(),
        Game(match.id, match.players, levels, Hand.dealt(match.dealer_of(number), None), number),
    )
    return match.id
