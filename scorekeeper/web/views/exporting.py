"""Exports, and the template for a score sheet."""

import datetime
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...app import exporting
from ...jazz.match import Match
from ...sheets import csv_export, titles
from ...store.connection import connect
from ..host import db, host
from ..language import current_language
from ..responses import download
from .shared import load_match

_CSV, _WORKBOOK = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

blueprint = Blueprint("exporting", __name__)


@blueprint.get("/export")
@blueprint.get("/matches/<match_id>/export")
def export_form(match_id: str | None = None) -> str:
    return render_template("export.html", match=load_match(match_id) if match_id else None)


@blueprint.get("/export.csv")
@blueprint.get("/matches/<match_id>/export.csv")
def export(match_id: str | None = None) -> Response:
    results = request.args.get("results", "") not in ("", "0")
    match = load_match(match_id) if match_id else None
    pieces = _csv_pieces(host().path, match, results, _delimiter())
    return download(pieces, f"{_file_name(match)}{'-results' * results}.csv", _CSV)


@blueprint.get("/export.xlsx")
@blueprint.get("/matches/<match_id>/export.xlsx")
def export_workbook(match_id: str | None = None) -> Response:
    match = load_match(match_id) if match_id else None
    workbook = b"".join(exporting.as_workbook(db(), match))
    return download(workbook, f"{_file_name(match)}.xlsx", _WORKBOOK)


@blueprint.get("/import/template.csv")
def template() -> Response:
    header, example = titles.template(current_language())
    return download(csv_export.encoded(header, [example], _delimiter()), "jazz-template.csv", _CSV)


def _file_name(match: Match | None) -> str:
    return f"jazz-{match.date}-{match.id}" if match else f"jazz-{datetime.date.today()}"


def _csv_pieces(path: Path, match: Match | None, results: bool, delimiter: str) -> Iterator[bytes]:
    # A connection of its own: the download outlasts the request.
    with closing(connect(path)) as own:
        yield from exporting.as_csv(own, match, results=results, delimiter=delimiter)


def _delimiter() -> str:
    return csv_export.parse_delimiter(request.args.get("delimiter", ","))
