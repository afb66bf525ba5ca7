"""The group's standings for any period, and its seasons."""

import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import standings
from ...club.periods import Period
from ...club.standings import ORDERS
from ...jazz.errors import JazzError
from ...sheets.csv_export import parse_delimiter
from ...sheets.standings import standings_to_csv
from ...store import seasons
from ...wording.errors import explain
from ...wording.results import in_order
from ..errors import status_of
from ..forms.players import SeasonForm
from ..host import db
from ..responses import download
from .periods import chosen_period, named_season, period_choices
from .shared import see

blueprint = Blueprint("standings", __name__)


@blueprint.get("/players")
def show() -> str:
    period, digital = chosen_period(), bool(request.args.get("digital"))
    order = request.args.get("sort", "")
    order = order if order in ORDERS else "total"
    table = in_order(standings.standings(db(), period.dates, digital=digital), order)
    return render_template(
        "players/standings.html",
        standings=table,
        order=order,
        period=period,
        periods=period_choices(period),
        digital=digital,
    )


@blueprint.get("/players.csv")
def export() -> Response:
    digital = bool(request.args.get("digital"))
    table = in_order(standings.standings(db(), chosen_period().dates, digital=digital))
    pieces = standings_to_csv(table, parse_delimiter(request.args.get("delimiter", ",")))
    return download(pieces, f"jazz-standings-{datetime.date.today()}.csv", "text/csv")


@blueprint.route("/seasons", methods=["GET", "POST"])
def edit_seasons() -> ResponseReturnValue:
    form, problem, status = SeasonForm.sent(), "", 200
    if request.method == "POST":
        try:
            dates = Period(form.checked().first.value, form.last.value)
            season = standings.save_season(db(), form.season.value, dates, form.replacing.value)
            return see(".show", period=named_season(season).key)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    known = seasons.all_seasons(db())
    return render_template(
        "players/seasons.html", form=form, seasons=known, problem=problem
    ), status


@blueprint.post("/seasons/remove")
def remove_season() -> Response:
    name = SeasonForm.sent().season.value
    removed = next((each for each in seasons.all_seasons(db()) if each.name == name), None)
    standings.remove_season(db(), name)
    # The form is left filled in, so that one tap puts the season back.
    first, last = removed.dates.as_text if removed else (None, None)
    return see(".edit_seasons", season=name, first=first, last=last)
