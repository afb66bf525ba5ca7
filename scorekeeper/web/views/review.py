"""Reviewing a recorded hand. The page asks for one play at a time, which is also its progress."""

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ... import bots
from ...jazz.cards import CARDS_IN_TRICK, PACK
from ...jazz.errors import NotFoundError
from ...jazz.seats import SEATS
from ...store import ratings
from ...wording import reviews
from ...wording.words import seat_names
from ..charts import Chart, line_chart
from ..host import db, host
from ..responses import is_from_script
from .replay import Source, source
from .shared import GAME, HAND

MOST_MISTAKES_SHOWN = 4

blueprint = Blueprint("review", __name__)


@blueprint.route(f"{HAND}/review", methods=["GET", "POST"])
@blueprint.route(f"{GAME}/review", methods=["GET", "POST"])
def show(
    match_id: str | None = None, number: int = 0, game_id: str | None = None
) -> ResponseReturnValue:
    found = source(match_id, number, game_id)
    if not found.is_record:
        raise NotFoundError("no_record")
    rated = ratings.load(db(), found.hand)
    if request.method == "POST":
        done = len(rated) if len(rated) == len(PACK) else _rate_next(found, len(rated))
        return jsonify(done=done) if is_from_script() else redirect(request.path, 303)
    if len(rated) < len(PACK):
        return render_template("replay/reviewing.html", source=found, done=len(rated))
    worst = sorted((each for each in rated if each.is_mistake), key=lambda each: -each.cost)
    return render_template(
        "replay/review.html",
        source=found,
        names=seat_names(found.players),
        ratings=rated,
        mistakes=sorted(worst[:MOST_MISTAKES_SHOWN]),
        chart=_expected_scores(found, rated),
        reviews=reviews,
    )


def _rate_next(found: Source, position: int) -> int:
    ratings.save(db(), found.hand, host().think(bots.rate, found.hand, position, seed=position))
    return position + 1


def _expected_scores(found: Source, rated: list[bots.Rating]) -> Chart:
    """Each player's own estimate after their card in each trick, and then the real score."""
    scores = found.hand.table.tally().verdict.scores
    series: list[list[float]] = [[], [], []]
    for rating in rated[:-CARDS_IN_TRICK]:
        series[rating.seat].append(reviews.estimate_of_play(rating).scores[rating.seat])
    for seat in SEATS:
        series[seat].append(scores[seat])
    return line_chart(series, {at: str(at + 1) for at in range(len(series[0]))})
