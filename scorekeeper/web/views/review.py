"""Reviewing a recorded hand. The page asks for one step at a time, and shows what is found."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...jazz.cards import CARDS_IN_TRICK
from ...jazz.errors import NotFoundError
from ...jazz.seats import SEATS
from ...play import reviewing
from ...play.bots import Review
from ...play.reviewing import review_further
from ...wording import play
from ...wording.words import seat_names
from ..charts import Chart, line_chart
from ..host import db, host
from ..responses import is_from_script
from .replay import Source, source
from .shared import GAME, HAND

blueprint = Blueprint("review", __name__)


@blueprint.route(f"{HAND}/review", methods=["GET", "POST"])
@blueprint.route(f"{GAME}/review", methods=["GET", "POST"])
def show(
    match_id: str | None = None, number: int = 0, game_id: str | None = None
) -> ResponseReturnValue:
    found = source(match_id, number, game_id)
    if not found.is_record:
        raise NotFoundError("no_record")
    if request.method != "POST":
        return _draw("replay/review.html", found, reviewing.stored_review(db(), found.hand))
    review = review_further(db(), found.hand, host().think, rates_all="all" in request.form)
    if is_from_script():
        return _draw("replay/reviewing.html", found, review)
    return redirect(request.path + "?all" * ("all" in request.form), 303)


def _draw(template: str, found: Source, review: Review) -> str:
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
