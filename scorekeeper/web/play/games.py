"""Starting a game, taking its seats, and playing. A phone is sent only the cards it may see."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app.players import as_known
from ...formats.notation import parse_card, parse_optional_number
from ...jazz.errors import ConflictError, JazzError, NotFoundError, RuleError
from ...jazz.hand import draw_for_dealer
from ...jazz.match import Match, MatchKind
from ...jazz.seats import SEATS, Seat, trio
from ...play import bots, games
from ...play import game as claims
from ...play.bots import Level
from ...play.game import Game, lend
from ...play.games import deal_next, move, play_again, reseat, start_hand, start_match
from ...store import matches
from ...wording import play
from ...wording.errors import explain
from ...wording.play import announcements
from ...wording.words import seat_names
from ..errors import status_of
from ..forms import Form, ParsedField, RulesForm, SeatsField, one_of, optional
from ..host import db, host
from ..responses import is_from_script, redirect_to
from ..routes import GAME, load_match
from ..sessions import browser_id
from . import board


class NewGameForm(RulesForm):
    player = SeatsField(str)
    level = SeatsField(optional(one_of(*Level)))
    length = ParsedField(str)
    match = ParsedField(str)

    @property
    def is_match(self) -> bool:
        """Whoever types a number of hands means a match."""
        return self.length.value == "match" or self.hands.value is not None


class MoveForm(Form):
    moment = ParsedField(str)
    card = ParsedField(parse_card)
    seat_shown = ParsedField(parse_optional_number)


blueprint = Blueprint("games", __name__)

_being_thought_out: dict[tuple[str, str], object] = {}


@blueprint.get(GAME)
def show(game_id: str) -> ResponseReturnValue:
    if game := games.find(db(), game_id):
        return board.render(game)
    if matches.find(db(), game_id):
        # An imported match brings its hands, but not who played which seat.
        return redirect_to("games.new", match=game_id)
    raise NotFoundError("no_such_game")


@blueprint.get(f"{GAME}/table")
def poll(game_id: str) -> Response:
    game = games.load(db(), game_id)
    tag = board.etag(game)
    if request.if_none_match.contains_weak(tag):
        response = Response(status=304)
    else:
        response = Response(board.render(game), mimetype="text/html")
    response.set_etag(tag)
    return response


@blueprint.post(f"{GAME}/card")
def card(game_id: str) -> ResponseReturnValue:
    return _move(
        game_id, lambda game: game.play_from(browser_id(), MoveForm.from_request().card.value)
    )


@blueprint.post(f"{GAME}/computer")
def computer(game_id: str) -> ResponseReturnValue:
    game = games.load(db(), game_id)
    if not game.level_to_move or game.moment != MoveForm.from_request().moment.value:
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
    return board.render(reseat(db(), game_id, lambda game: lend(game, seat, browser_id())), seat)


@blueprint.post(f"{GAME}/hint")
def hint(game_id: str) -> str:
    game, phone, asking = games.load(db(), game_id), browser_id(), _seat_shown()
    if not game.is_turn_on(phone) or game.hand.table.turn not in game.open_seats(phone, asking):
        return board.render(game)
    advice = host().think(bots.advise, game.hand.view)
    message = play.advice(advice, seat_names(game.players))
    return board.render(game, asking, message=message, hinted=advice.card)


def _move(game_id: str, edit: Callable[[Game], Game]) -> ResponseReturnValue:
    moment = MoveForm.from_request().moment.value
    try:
        return _after_move(move(db(), game_id, lambda game: edit(game.at(moment))))
    except (RuleError, ConflictError) as error:
        game = games.load(db(), game_id)
        if error.code == "game_moved_on":
            return _after_move(game)
        refusal = explain(error, game.players)
        return board.render(game, _seat_shown(), message=refusal), status_of(error)


def _after_move(game: Game) -> ResponseReturnValue:
    return (
        board.render(game, _seat_shown())
        if is_from_script()
        else redirect_to("games.show", game_id=game.id)
    )


def _seat_shown() -> Seat | None:
    return MoveForm.from_request().seat_shown.value


@blueprint.route("/play", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    sent, problem, status = NewGameForm.from_request(), None, 200
    resumed = load_match(sent.text("match")) if sent.text("match") else None
    if resumed and resumed.kind is not MatchKind.DIGITAL:
        raise NotFoundError("no_such_game")
    if request.method == "POST":
        try:
            return redirect_to("games.show", game_id=_start(sent, resumed))
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    return render_template("play/new.html", form=sent, resumed=resumed, problem=problem), status


@blueprint.post(f"{GAME}/again")
def again(game_id: str) -> Response:
    if games.find(db(), game_id) is None:
        return redirect_to("games.new")
    return redirect_to("games.show", game_id=play_again(db(), game_id))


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


def _require_several_phones() -> None:
    if host().edition != "server":
        abort(404)


@blueprint.get(f"{GAME}/seats")
def seats(game_id: str, problem: str | None = None) -> str:
    _require_several_phones()
    game = games.load(db(), game_id)
    names = seat_names(game.players)
    return render_template(
        "play/seats.html",
        game=game,
        names=names,
        own_seats=game.seats_on(browser_id()),
        announcements=announcements(game.seat_changes, names),
        problem=problem,
    )


@blueprint.post(f"{GAME}/seats/<count:seat>/claim")
def claim_seat(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.claim, browser_id())


@blueprint.post(f"{GAME}/seats/<count:seat>/take-over")
def take_over_seat(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.take_over, browser_id())


@blueprint.post(f"{GAME}/seats/<count:seat>/release")
def release_seat(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.release, browser_id())


@blueprint.post(f"{GAME}/seats/<count:seat>/computer")
def seat_computer(game_id: str, seat: Seat) -> ResponseReturnValue:
    return _reseat(game_id, seat, claims.give_to_computer, Level.MEDIUM)


def _reseat(
    game_id: str, seat: Seat, change: Callable[[Game, Seat, str], Game], player: str
) -> ResponseReturnValue:
    _require_several_phones()
    if seat not in SEATS:
        abort(404)
    try:
        reseat(db(), game_id, lambda game: change(game, seat, player))
    except ConflictError as error:
        return seats(game_id, explain(error, games.load(db(), game_id).players)), status_of(error)
    return redirect_to("games.show", game_id=game_id)
