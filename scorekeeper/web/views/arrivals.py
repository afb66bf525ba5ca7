"""The one way in: choose a file, link or code, see what it will do, and confirm."""

from collections import defaultdict
from urllib.parse import quote

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...app import importing
from ...app.backups import is_backup
from ...formats import groups
from ...formats.text_files import (
    MAX_FILE_BYTES,
    MAX_FILE_MEGABYTES,
    FileRefusedError,
    refuse_large_file,
)
from ...jazz.errors import JazzError, MalformedError
from ...store import files
from ...wording import importing as words
from ...wording import sheet_notes
from ...wording.errors import explain, explain_refusal
from ..errors import status_of
from ..forms.files import UploadForm, answers_in
from ..host import db, host
from ..sessions import notify
from .backups import preview_page
from .shared import see, see_ledger

_QUESTIONS_ASKED_SINGLY = 3
_LONGEST_IN_ADDRESS = 10_000

blueprint = Blueprint("arrivals", __name__, url_prefix="/receive")


@blueprint.get("")
def choose(problem: str = "", lines: list[str] | None = None) -> str:
    return render_template(
        "arrivals/open.html",
        problem=problem,
        lines=lines,
        max_bytes=MAX_FILE_BYTES,
        too_large=explain(JazzError("file_too_large", limit=MAX_FILE_MEGABYTES)),
    )


@blueprint.post("")
def take() -> ResponseReturnValue:
    """The preview has an address of its own, so that it survives a reload."""
    file, link = UploadForm(request.files).file.data, request.form.get("link", "")
    try:
        if not file and not link.strip():
            raise MalformedError("file_missing")
        if not file and groups.is_link(link):
            return see("group.join", link=link[:_LONGEST_IN_ADDRESS])
        # A phone alone forgets its uploads with the page, but not what is in the address.
        if not file and len(quote(link)) <= _LONGEST_IN_ADDRESS:
            return see(".preview", link=link)
        data = file.read(MAX_FILE_BYTES + 1) if file else link.encode()
        refuse_large_file(len(data))
        return see(".preview", upload=files.save_upload(host().uploads, data))
    except JazzError as error:
        return _refused(error)


@blueprint.get("/preview")
def preview() -> ResponseReturnValue:
    try:
        if "link" not in request.values and is_backup(data := _upload()):
            return preview_page(data)
        plan = _plan()
    except JazzError as error:
        return _refused(error)
    return _page("preview", plan=plan, words=words)


@blueprint.post("/confirm")
def confirm() -> ResponseReturnValue:
    try:
        plan = _plan()
        importing.apply(db(), plan)
        only = importing.join_twins(db(), plan, request.form.getlist("join"))
    except JazzError as error:
        return _refused(error)
    notify(" ".join(words.done(plan)))
    return see_ledger(only) if only else see("evenings.home")


def _plan() -> importing.Plan:
    if "link" in request.values:
        return importing.plan_handover(db(), request.values["link"])
    return importing.plan_file(db(), _upload(), answers_in(request.values))


def _upload() -> bytes:
    return files.read_upload(host().uploads, UploadForm.sent().upload.value)


def _page(name: str, **values: object) -> str:
    """`carried` is what the next request needs to make the same plan."""
    carried = {key: request.values[key] for key in ("upload", "link") if key in request.values}
    carried |= answers_in(request.values)
    template = f"arrivals/{name}.html"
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
