"""Replaying a hand, playing on from any point in it, and reviewing it."""

from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...formats.notation import parse_card
from ...jazz.cards import CARDS_IN_TRICK, PACK, Trump
from ...jazz.entries import Captured, Plays, leader_in
from ...jazz.errors import NotFoundError, RuleError
from ...jazz.hand import Hand
from ...jazz.rules import Rules
from ...jazz.seats import SEATS, Seat, Trio, right_of
from ...jazz.tally import Piles
from ...play import games, reviewing
from ...play.bots import Review
from ...play.game import Branch
from ...play.games import play_on as branch_off
from ...play.reconstruction import reconstruct_in_time
from ...play.reviewing import review_further
from ...wording import play
from ...wording.errors import explain
from ...wording.words import seat_names
from ..charts import Chart, line_chart
from ..felt import felt
from ..forms import Form, ParsedField, optional, parse_count
from ..host import db, host
from ..responses import is_from_script, redirect_to
from ..routes import GAME, HAND, load_match


class BranchForm(Form):
    position = ParsedField(parse_count)
    card = ParsedField(optional(parse_card))


blueprint = Blueprint("replay", __name__)


class ReplayedHand(NamedTuple):
    """A finished hand, in a match or on its own."""

    hand: Hand
    players: Trio[str]
    route: dict[str, str | int]
    back: str
    is_record: bool = True
    """False for a play that was only made up to fit the piles."""
    from_piles: bool = False


def replayed_hand(
    match_id: str | None = None, number: int = 0, game_id: str | None = None
) -> ReplayedHand:
    if match_id is None:
        game = games.load(db(), game_id or "")
        if not game.hand.table.is_over:
            raise NotFoundError("no_record")
        return ReplayedHand(
            game.hand, game.players, {"game_id": game.id}, url_for("games.show", game_id=game.id)
        )
    match = load_match(match_id)
    row = match.row(number)
    route: dict[str, str | int] = {"match_id": match_id, "number": number}
    back = url_for("ledger.show", match_id=match_id)
    entry, players = row.entry, row.of_those_playing(match.players)
    dealer = right_of(leader_in(entry, row.dealer))
    if isinstance(entry, Plays):
        hand = Hand.from_record(entry.cards, dealer, match.rules)
        return ReplayedHand(hand, players, route, back, from_piles=entry.from_piles)
    if isinstance(entry, Captured) and entry.is_whole_pack:
        hand = _one_way(entry.piles, entry.trump, dealer, match.rules, entry.last_trick)
        return ReplayedHand(hand, players, route, back, is_record=False)
    raise NotFoundError("no_record")


@lru_cache(maxsize=64)
def _one_way(piles: Piles, trump: Trump, dealer: Seat, rules: Rules, last: Seat | None) -> Hand:
    return host().think(reconstruct_in_time, piles, trump, dealer, rules, last)


@blueprint.get(f"{HAND}/replay")
@blueprint.get(f"{HAND}/replay/<count:position>")
@blueprint.get(f"{GAME}/replay")
@blueprint.get(f"{GAME}/replay/<count:position>")
def show(
    match_id: str | None = None, number: int = 0, game_id: str | None = None, position: int = 0
) -> str:
    if position > len(PACK):
        abort(404)
    try:
        found = replayed_hand(match_id, number, game_id)
    except (NotFoundError, RuleError) as error:
        if not match_id or error.code not in ("no_record", "no_legal_play", "search_timed_out"):
            raise
        match = load_match(match_id)
        return render_template(
            "replay/none.html", match=match, row=match.row(number), why=explain(error)
        )
    names = seat_names(found.players)
    frames = [felt(found.hand.rewound(at), names, near=0) for at in range(len(PACK) + 1)]
    return render_template(
        "replay/page.html", source=found, names=names, frames=frames, position=position
    )


@blueprint.post(f"{HAND}/play-on")
@blueprint.post(f"{GAME}/play-on")
def play_on(match_id: str | None = None, number: int = 0, game_id: str | None = None) -> Response:
    found, form = replayed_hand(match_id, number, game_id), BranchForm.from_request()
    position = min(max(form.position.value, 0), len(PACK) - 1)
    hand = found.hand.rewound(position)
    if form.card.value:
        hand = hand.play(form.card.value)
    came_from = url_for(
        "replay.show", match_id=match_id, number=number or None, game_id=game_id, position=position
    )
    branch = Branch(came_from, found.hand.table.plays)
    return redirect_to(
        "games.show", game_id=branch_off(db(), form.new_id(hand), found.players, hand, branch)
    )


@blueprint.route(f"{HAND}/review", methods=["GET", "POST"])
@blueprint.route(f"{GAME}/review", methods=["GET", "POST"])
def show_review(
    match_id: str | None = None, number: int = 0, game_id: str | None = None
) -> ResponseReturnValue:
    found = replayed_hand(match_id, number, game_id)
    if not found.is_record:
        raise NotFoundError("no_record")
    if request.method != "POST":
        return _render_review(
            "replay/review.html", found, reviewing.stored_review(db(), found.hand)
        )
    review = review_further(db(), found.hand, host().think, rates_all="all" in request.form)
    if is_from_script():
        return _render_review("replay/reviewing.html", found, review)
    return redirect(request.path + "?all" * ("all" in request.form), 303)


def _render_review(template: str, found: ReplayedHand, review: Review) -> str:
    return render_template(
        template,
        source=found,
        names=seat_names(found.players),
        review=review,
        chart=_expected_scores(review) if review.is_finished else None,
        reviews=play,
    )


def _expected_scores(review: Review) -> Chart:
    """Each player's own estimate after their card in each trick, and then the real score."""
    scores = review.hand.table.tally().verdict.scores
    series: list[list[float]] = [[], [], []]
    for rating in review.ratings[:-CARDS_IN_TRICK]:
        series[rating.seat].append(rating.estimate(rating.played).scores[rating.seat])
    for seat in SEATS:
        series[seat].append(scores[seat])
    return line_chart(series, {at: str(at + 1) for at in range(len(series[0]))})
