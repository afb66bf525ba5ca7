"""Standings for any period, and naming seasons."""

from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import accounts, exporting, standings
from ...app.facts import remove as remove_fact
from ...club.periods import Period, Scope
from ...club.standings import ORDERS
from ...formats.dates import parse_date
from ...formats.facts import FactKind, field_of
from ...jazz.errors import JazzError, RuleError
from ...sheets.csv_export import parse_delimiter, standings_to_csv
from ...sheets.titles import column_title
from ...store import facts, matches
from ...wording.errors import explain
from ...wording.language import current_language
from ...wording.results import in_order
from ..errors import status_of
from ..forms import Form, ParsedField
from ..host import db
from ..periods import (
    counts_digital,
    named_season,
    period_choices,
    period_or_running_season,
    selected,
)
from ..responses import download, redirect_to
from .accounts import notify_change


def _season_name(text: str) -> str:
    if not text.strip():
        raise RuleError("season_unnamed")
    return text


class SeasonForm(Form):
    season = ParsedField(_season_name)
    replacing = ParsedField(str)
    """The season whose dates are being changed."""
    first = ParsedField(parse_date)
    last = ParsedField(parse_date)


blueprint = Blueprint("standings", __name__)


@blueprint.get("/players")
def show() -> str:
    period, digital = period_or_running_season(), counts_digital()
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
        book=accounts.book(db()),
        unsettled=matches.first_unsettled(db(), Scope(period.dates, digital=digital)),
    )


@blueprint.get("/players.csv")
def export_csv() -> Response:
    chosen = selected()
    table = in_order(exporting.standings_in(db(), chosen.scope, chosen.counts_digital))
    delimiter = parse_delimiter(request.args.get("delimiter", ","))
    pieces = standings_to_csv(table, delimiter, partial(column_title, language=current_language()))
    return download(pieces, chosen.file_name("-standings.csv"), "text/csv")


@blueprint.route("/seasons", methods=["GET", "POST"])
def seasons() -> ResponseReturnValue:
    form, problem, status = SeasonForm.from_request(), "", 200
    if request.method == "POST":
        try:
            dates = Period(form.validated().first.value, form.last.value)
            season = standings.save_season(db(), form.season.value, dates, form.replacing.value)
            return redirect_to("standings.show", period=named_season(season).key)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    known = facts.seasons(db())
    return render_template(
        "players/seasons.html", form=form, seasons=known, problem=problem
    ), status


@blueprint.post("/seasons/remove")
def remove_season() -> Response:
    field = field_of(FactKind.SEASON, SeasonForm.from_request().season.value)
    notify_change(remove_fact(db(), field), url_for("standings.seasons"))
    return redirect_to("standings.seasons")
