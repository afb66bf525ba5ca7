"""Saving a whole backup to a file, and restoring one."""

import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import backups
from ...formats.text_files import MAX_FILE_BYTES, refuse_large_file
from ...jazz.errors import JazzError, MalformedError
from ...store import files
from ...wording.errors import explain
from ...wording.language import gettext as _
from ..errors import status_of
from ..forms.files import UploadForm
from ..host import db, host
from ..responses import download
from ..sessions import notify
from .selection import selected
from .sending import address_when_sent
from .shared import see

blueprint = Blueprint("backups", __name__, url_prefix="/backup")


@blueprint.get("")
def show(problem: str = "") -> str:
    return render_template(
        "backup/page.html", kept=backups.kept_copies(host().path), problem=problem
    )


@blueprint.post("")
def take() -> Response:
    when_sent, name = address_when_sent(selected()), f"jazz-backup-{datetime.date.today()}.db"
    return download(backups.take(db()), name, "application/vnd.sqlite3", when_sent)


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    try:
        return preview_page(_chosen_backup())
    except JazzError as error:
        return show(explain(error)), status_of(error)


def preview_page(data: bytes) -> str:
    replacement, upload = backups.preview(db(), data), files.save_upload(host().uploads, data)
    return render_template("backup/preview.html", replacement=replacement, upload=upload)


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    try:
        data = files.read_upload(host().uploads, UploadForm.sent().upload.value)
        backups.restore(db(), host().path, data)
    except JazzError as error:
        return show(explain(error)), status_of(error)
    notify(_("The backup is restored."))
    return see("evenings.home")


def _chosen_backup() -> bytes:
    if name := request.form.get("kept"):
        return backups.read_kept(host().path, name)
    if not (file := UploadForm(request.files).file.data):
        raise MalformedError("backup_missing")
    data: bytes = file.read(MAX_FILE_BYTES + 1)
    refuse_large_file(len(data))
    return data
