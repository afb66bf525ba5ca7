"""Exports, and the template for a score sheet."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...app import exporting
from ...club.periods import Scope
from ...jazz.match import Match
from ...sheets import csv_export, titles
from ...store.connection import connect
from ...wording.language import current_language
from ..host import db, host
from ..responses import download
from .periods import period_choices
from .selection import Selection, selected
from .shared import see

_CSV, _WORKBOOK = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

blueprint = Blueprint("exporting", __name__)


@blueprint.get("/export")
@blueprint.get("/matches/<match_id>/export")
def export_form(match_id: str | None = None) -> str:
    chosen = selected(match_id)
    return render_template(
        "sharing/export.html", chosen=chosen, periods=period_choices(chosen.period)
    )


@blueprint.get("/export.csv")
@blueprint.get("/matches/<match_id>/export.csv")
def export(match_id: str | None = None) -> Response:
    chosen, rows = selected(match_id), request.args.get("results", "")
    if rows == "standings":
        return see("standings.export", **chosen.query, delimiter=_delimiter())
    results = rows not in ("", "0")
    pieces = _csv_pieces(host().path, _to_export(chosen), results, _delimiter())
    return download(pieces, chosen.file_name(f"{'-results' * results}.csv"), _CSV)


@blueprint.get("/export.xlsx")
@blueprint.get("/matches/<match_id>/export.xlsx")
def export_workbook(match_id: str | None = None) -> Response:
    chosen = selected(match_id)
    pieces = exporting.as_workbook(db(), _to_export(chosen), count_digital=chosen.counts_digital)
    return download(b"".join(pieces), chosen.file_name(".xlsx"), _WORKBOOK)


@blueprint.get("/template.csv")
def template() -> Response:
    header, example = titles.template(current_language())
    return download(csv_export.encoded(header, [example], _delimiter()), "jazz-template.csv", _CSV)


def _to_export(chosen: Selection) -> Match | Scope | None:
    return chosen.match or (chosen.scope if chosen.query else None)


def _csv_pieces(
    path: Path, chosen: Match | Scope | None, results: bool, delimiter: str
) -> Iterator[bytes]:
    # A connection of its own: the download outlasts the request.
    with closing(connect(path)) as own:
        yield from exporting.as_csv(own, chosen, results=results, delimiter=delimiter)


def _delimiter() -> str:
    return csv_export.parse_delimiter(request.args.get("delimiter", ","))
