"""An evening's scoreboard, its stake, and seating a round."""

import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import evenings, rounds, standings
from ...club.debts import payments
from ...club.periods import Period
from ...formats.dates import parse_date
from ...formats.ids import id_from_content
from ...jazz.errors import JazzError
from ...jazz.match import Status
from ...store import matches
from ...store.connection import reading
from ...wording.errors import explain
from ...wording.results import in_order
from ..errors import status_of
from ..forms.players import RoundForm, StakeForm
from ..host import db
from ..language import current_language
from ..responses import polled
from .periods import evening
from .shared import see

blueprint = Blueprint("evenings", __name__)


@blueprint.get("/tonight")
def tonight() -> Response:
    return see(".show", day=evenings.tonight(db()))


@blueprint.get("/evenings/<day>")
def show(day: str) -> str:
    return _drawn("evening/page.html", parse_date(day))


@blueprint.get("/evenings/<day>/board")
def poll(day: str) -> Response:
    date = parse_date(day)
    return polled(_etag(date), lambda: _drawn("evening/board.html", date))


@blueprint.route("/evenings/<day>/options", methods=["GET", "POST"])
def options(day: str) -> ResponseReturnValue:
    date, form, problem, status = parse_date(day), StakeForm.sent(), "", 200
    if request.method == "POST":
        try:
            evenings.set_stake(db(), form.checked().stake.value, form.unit.value)
            return see(".show", day=date)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    page = render_template(
        "evening/options.html",
        period=evening(date),
        stake=evenings.stake(db()),
        form=form,
        problem=problem,
    )
    return page, status


@blueprint.route("/tonight/round", methods=["GET", "POST"])
def new_round() -> ResponseReturnValue:
    form, problem, status = RoundForm.sent(), "", 200
    if request.method == "POST":
        try:
            date = rounds.start_round(db(), form.checked().names, form.rules, form.started.value)
            return see(".show", day=date)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    party = rounds.party(db())
    return render_template("evening/round.html", party=party, form=form, problem=problem), status


def _etag(date: datetime.date) -> str:
    drawn_from = matches.versions_of_evening(db(), date), repr(evenings.stake(db()))
    return id_from_content(*drawn_from, current_language())


def _drawn(template: str, date: datetime.date) -> str:
    with reading(db()):
        table, stake = standings.totals(db(), Period.evening(date)), evenings.stake(db())
        played = matches.of_evening(db(), date, rounds.MOST_MATCHES_IN_EVENING)
        return render_template(
            template,
            period=evening(date),
            is_tonight=date == evenings.tonight(db()),
            etag=_etag(date),
            standings=in_order(table),
            playing=[match for match in played[::-1] if match.status is Status.OPEN],
            over=[match for match in played if match.status is not Status.OPEN],
            stake=stake,
            payments=payments({each.name: each.total for each in table}, stake.amount),
        )
