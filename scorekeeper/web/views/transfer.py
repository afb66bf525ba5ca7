"""CSV out and in."""

import datetime
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import exporting
from ...app.importing import import_file
from ...formats import csv_export, handover
from ...formats.problems import FileRefusedError
from ...formats.sheet import TEMPLATE_COLUMNS
from ...formats.text_files import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from ...jazz.errors import JazzError, MalformedError
from ...jazz.match import Match
from ...store import uploads
from ...store.connection import connect
from ...wording import imports
from ...wording.errors import explain, explain_problem
from ..errors import status_of
from ..forms.files import UploadForm
from ..host import db, host
from ..sessions import notify
from . import receiving
from .shared import load_match, see

MOST_LINES_SHOWN = 100

blueprint = Blueprint("transfer", __name__)


@blueprint.get("/export")
@blueprint.get("/matches/<match_id>/export")
def export_form(match_id: str | None = None) -> str:
    return render_template("transfer/export.html", match=load_match(match_id) if match_id else None)


@blueprint.get("/export.csv")
@blueprint.get("/matches/<match_id>/export.csv")
def export(match_id: str | None = None) -> Response:
    results = request.args.get("results", "") not in ("", "0")
    match = load_match(match_id) if match_id else None
    name = f"jazz-{match.date}-{match.id}" if match else f"jazz-{datetime.date.today()}"
    pieces = _csv_pieces(host().path, match, results, _delimiter())
    return _download(pieces, name + "-results" * results)


@blueprint.get("/import/template.csv")
def template() -> Response:
    return _download(csv_export.encoded(TEMPLATE_COLUMNS, [], _delimiter()), "jazz-template")


@blueprint.get("/import")
def import_form() -> str:
    return _import_page()


@blueprint.post("/import")
def preview_import() -> ResponseReturnValue:
    try:
        file = UploadForm(request.files).file.data
        if not file:
            raise MalformedError("file_missing")
        data = file.read(MAX_FILE_BYTES + 1)
        if handover.is_handover(data):
            return receiving.preview(data)
        plan = import_file(db(), data, datetime.date.today(), preview=True)
        upload = uploads.keep(host().uploads, data) if plan.additions else None
    except JazzError as error:
        return _refused(error)
    return render_template(
        "transfer/preview.html", plan=plan, upload=upload, imports=imports, most=MOST_LINES_SHOWN
    )


@blueprint.post("/import/confirm")
def confirm_import() -> ResponseReturnValue:
    try:
        data = uploads.read(host().uploads, UploadForm.sent().upload.value)
        plan = import_file(db(), data, datetime.date.today())
    except JazzError as error:
        return _refused(error)
    notify(imports.summary(plan, done=True))
    return see("home.index")


def _csv_pieces(path: Path, match: Match | None, results: bool, delimiter: str) -> Iterator[bytes]:
    # A connection of its own: the download outlasts the request.
    with closing(connect(path)) as own:
        yield from exporting.as_csv(own, match, results=results, delimiter=delimiter)


def _delimiter() -> str:
    return csv_export.parse_delimiter(request.args.get("delimiter", ","))


def _download(pieces: Iterator[bytes], name: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(pieces, mimetype="text/csv", headers=disposition)


def _import_page(problem: str = "", lines: list[str] | None = None, more: int = 0) -> str:
    too_large = explain(JazzError("file_too_large", limit=MAX_FILE_MEGABYTES))
    return render_template(
        "transfer/import.html",
        problem=problem,
        lines=lines,
        more=more,
        max_bytes=MAX_FILE_BYTES,
        too_large=too_large,
    )


def _refused(error: JazzError) -> ResponseReturnValue:
    problems = error.problems if isinstance(error, FileRefusedError) else []
    lines = [explain_problem(problem) for problem in problems[:MOST_LINES_SHOWN]]
    status = 413 if error.code == "file_too_large" else 422 if problems else status_of(error)
    return _import_page(explain(error), lines, len(problems) - len(lines)), status
