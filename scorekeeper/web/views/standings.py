"""The group's standings for any period."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...app import accounts, exporting, standings
from ...club.standings import ORDERS
from ...sheets.csv_export import parse_delimiter, standings_to_csv
from ...wording.results import in_order
from ..host import db
from ..responses import download
from .periods import chosen_period, counts_digital, period_choices
from .selection import selected

blueprint = Blueprint("standings", __name__)


@blueprint.get("/players")
def show() -> str:
    period, digital = chosen_period(), counts_digital()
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
    )


@blueprint.get("/players.csv")
def export() -> Response:
    chosen = selected()
    table = in_order(exporting.standings_in(db(), chosen.scope, chosen.counts_digital))
    pieces = standings_to_csv(table, parse_delimiter(request.args.get("delimiter", ",")))
    return download(pieces, chosen.file_name("-standings.csv"), "text/csv")
