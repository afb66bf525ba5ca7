"""Score sheets out and in."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import exporting, importing
from ...formats import csv_export, handover
from ...formats.problems import FileRefusedError
from ...formats.sheets import titles
from ...formats.sheets.findings import Answers
from ...formats.text_files import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from ...jazz.errors import JazzError, MalformedError
from ...jazz.match import Match
from ...store import uploads
from ...store.connection import connect
from ...wording import imports, sheet_notes
from ...wording.errors import explain, explain_refusal
from ..errors import status_of
from ..forms.files import UploadForm, answers_in
from ..host import db, host
from ..language import current_language
from ..responses import download
from ..sessions import notify
from . import receiving
from .shared import load_match, see

_CSV, _WORKBOOK = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_QUESTIONS_ASKED_SINGLY = 3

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
        return receiving.preview(data) if handover.is_handover(data) else _preview(data, {})
    except JazzError as error:
        return _refused(error)


@blueprint.get("/import/preview")
def preview_again() -> ResponseReturnValue:
    """With the player's answers."""
    try:
        data = uploads.read(host().uploads, UploadForm.sent().upload.value)
        return _preview(data, answers_in(request.args))
    except JazzError as error:
        return _refused(error)


@blueprint.post("/import/confirm")
def confirm_import() -> ResponseReturnValue:
    try:
        data = uploads.read(host().uploads, UploadForm.sent().upload.value)
        answers = answers_in(request.form)
        try:
            plan = importing.prepare(db(), data, datetime.date.today(), answers)
        except FileRefusedError as error:  # What was stored has changed since the preview.
            return _ask(error, data, answers)
        importing.bring_in(db(), plan)
    except JazzError as error:
        return _refused(error)
    notify(imports.summary(plan, done=True))
    return see("home.index")


def _preview(data: bytes, answers: Answers) -> ResponseReturnValue:
    try:
        plan = importing.prepare(db(), data, datetime.date.today(), answers)
    except FileRefusedError as error:
        return _ask(error, data, answers)
    return render_template(
        "transfer/preview.html",
        plan=plan,
        upload=uploads.keep(host().uploads, data),
        answers=answers,
        imports=imports,
        notes=sheet_notes,
    )


def _ask(error: FileRefusedError, data: bytes, answers: Answers) -> ResponseReturnValue:
    """An answer may also make a problem go away, so questions come first."""
    if not error.questions:
        return _refused(error)
    topics = defaultdict(list)
    for question in error.questions:
        topics[question.choice and question.choice.topic].append(question)
    return render_template(
        "transfer/questions.html",
        topics=topics,
        singly=_QUESTIONS_ASKED_SINGLY,
        problems=explain_refusal(error),
        upload=uploads.keep(host().uploads, data),
        answers=answers,
        notes=sheet_notes,
    )


def _file_name(match: Match | None) -> str:
    return f"jazz-{match.date}-{match.id}" if match else f"jazz-{datetime.date.today()}"


def _csv_pieces(path: Path, match: Match | None, results: bool, delimiter: str) -> Iterator[bytes]:
    # A connection of its own: the download outlasts the request.
    with closing(connect(path)) as own:
        yield from exporting.as_csv(own, match, results=results, delimiter=delimiter)


def _delimiter() -> str:
    return csv_export.parse_delimiter(request.args.get("delimiter", ","))


def _import_page(problem: str = "", lines: list[str] | None = None) -> str:
    too_large = explain(JazzError("file_too_large", limit=MAX_FILE_MEGABYTES))
    return render_template(
        "transfer/import.html",
        problem=problem,
        lines=lines,
        max_bytes=MAX_FILE_BYTES,
        too_large=too_large,
    )


def _refused(error: JazzError) -> ResponseReturnValue:
    lines = explain_refusal(error) if isinstance(error, FileRefusedError) else []
    is_large = error.code in ("file_too_large", "workbook_too_large", "too_many_rows")
    status = 413 if is_large else 422 if lines else status_of(error)
    return _import_page(explain(error), lines), status
