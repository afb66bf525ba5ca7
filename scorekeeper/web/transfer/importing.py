"""Opening a file, link or backup: choose it, see what it will do, and confirm."""

import datetime
from collections import defaultdict
from urllib.parse import quote

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ...app import backups, importing
from ...app.backups import is_backup
from ...formats import groups
from ...formats.text_files import (
    MAX_FILE_BYTES,
    MAX_FILE_MEGABYTES,
    FileRefusedError,
    refuse_large_file,
)
from ...jazz.errors import JazzError, MalformedError
from ...sheets.findings import ANSWERS, Answers, parse_answers
from ...store import files
from ...wording import importing as words
from ...wording import sheet_notes
from ...wording.errors import explain, explain_refusal
from ...wording.language import gettext as _
from ..errors import status_of
from ..forms import Form, ParsedField
from ..host import db, host
from ..periods import selected
from ..responses import download, redirect_to
from ..routes import redirect_to_ledger
from ..sessions import notify
from .sharing import address_when_sent


class UploadForm(Form):
    file = FileField()
    upload = ParsedField(str)


def answers_in(values: MultiDict[str, str]) -> Answers:
    """A sheet decides what is asked, so these are not fields of a form."""
    given = [f"{key}={value}" for key, value in values.items() if key.partition("@")[0] in ANSWERS]
    return parse_answers(given)


_QUESTIONS_ASKED_SINGLY = 3
_MAX_LINK_IN_URL = 10_000

blueprint = Blueprint("importing", __name__)


@blueprint.get("/receive")
def choose(problem: str = "", lines: list[str] | None = None) -> str:
    return render_template(
        "importing/open.html",
        problem=problem,
        lines=lines,
        max_bytes=MAX_FILE_BYTES,
        too_large=explain(JazzError("file_too_large", limit=MAX_FILE_MEGABYTES)),
    )


@blueprint.post("/receive")
def upload() -> ResponseReturnValue:
    """The preview has an address of its own, so that it survives a reload."""
    file, link = UploadForm(request.files).file.data, request.form.get("link", "")
    try:
        if not file and not link.strip():
            raise MalformedError("file_missing")
        if not file and groups.is_link(link):
            return redirect_to("group.join", link=link[:_MAX_LINK_IN_URL])
        # A phone alone forgets its uploads with the page, but not what is in the address.
        if not file and len(quote(link)) <= _MAX_LINK_IN_URL:
            return redirect_to("importing.preview", link=link)
        data = file.read(MAX_FILE_BYTES + 1) if file else link.encode()
        refuse_large_file(len(data))
        return redirect_to("importing.preview", upload=files.save_upload(host().uploads, data))
    except JazzError as error:
        return _refused(error)


@blueprint.get("/receive/preview")
def preview() -> ResponseReturnValue:
    try:
        if "link" not in request.values and is_backup(data := _upload()):
            return _backup_preview(data)
        plan = _plan()
    except JazzError as error:
        return _refused(error)
    return _page("preview", plan=plan, words=words)


@blueprint.post("/receive/confirm")
def confirm() -> ResponseReturnValue:
    try:
        plan = _plan()
        importing.apply(db(), plan)
        only = importing.join_twins(db(), plan, request.form.getlist("join"))
    except JazzError as error:
        return _refused(error)
    notify(" ".join(words.done(plan)))
    return redirect_to_ledger(only) if only else redirect_to("evenings.home")


def _plan() -> importing.Plan:
    if "link" in request.values:
        return importing.plan_handover(db(), request.values["link"])
    return importing.plan_file(db(), _upload(), answers_in(request.values))


def _upload() -> bytes:
    return files.read_upload(host().uploads, UploadForm.from_request().upload.value)


def _page(name: str, **values: object) -> str:
    """`carried` is what the next request needs to make the same plan."""
    carried = {key: request.values[key] for key in ("upload", "link") if key in request.values}
    carried |= answers_in(request.values)
    template = f"importing/{name}.html"
    return render_template(template, carried=carried, notes=sheet_notes, **values)


def _refused(error: JazzError) -> ResponseReturnValue:
    lines = explain_refusal(error) if isinstance(error, FileRefusedError) else []
    # An answer may also make a problem go aso questions come first.
    if isinstance(error, FileRefusedError) and error.questions:
        topics = defaultdict(list)
        for question in error.questions:
            topics[question.choice and question.choice.topic].append(question)
        return _page("questions", topics=topics, singly=_QUESTIONS_ASKED_SINGLY, problems=lines)
    is_large = error.code in ("file_too_large", "workbook_too_large", "too_many_rows")
    status = 413 if is_large else 422 if lines else status_of(error)
    return choose(explain(error), lines), status


@blueprint.get("/backup")
def backup(problem: str = "") -> str:
    return render_template(
        "backup/page.html", kept=backups.kept_copies(host().path), problem=problem
    )


@blueprint.post("/backup")
def download_backup() -> Response:
    when_sent, name = address_when_sent(selected()), f"jazz-backup-{datetime.date.today()}.db"
    return download(backups.take(db()), name, "application/vnd.sqlite3", when_sent)


@blueprint.post("/backup/preview")
def preview_backup() -> ResponseReturnValue:
    try:
        return _backup_preview(_chosen_backup())
    except JazzError as error:
        return backup(explain(error)), status_of(error)


def _backup_preview(data: bytes) -> str:
    replacement, upload = backups.preview(db(), data), files.save_upload(host().uploads, data)
    return render_template("backup/preview.html", replacement=replacement, upload=upload)


@blueprint.post("/backup/restore")
def restore_backup() -> ResponseReturnValue:
    try:
        data = files.read_upload(host().uploads, UploadForm.from_request().upload.value)
        backups.restore(db(), host().path, data)
    except JazzError as error:
        return backup(explain(error)), status_of(error)
    notify(_("The backup is restored."))
    return redirect_to("evenings.home")


def _chosen_backup() -> bytes:
    if name := request.form.get("kept"):
        return backups.read_kept(host().path, name)
    if not (file := UploadForm(request.files).file.data):
        raise MalformedError("backup_missing")
    data: bytes = file.read(MAX_FILE_BYTES + 1)
    refuse_large_file(len(data))
    return data
