"""Receiving matches, settling disputes, and joining two copies of one match."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug import Response

from ...app import disputes, receiving
from ...formats.text_files import MAX_FILE_BYTES
from ...jazz.errors import JazzError
from ...store import uploads
from ...wording import news
from ...wording.errors import explain
from ..errors import status_of
from ..forms.files import UploadForm
from ..forms.matches import SettleForm
from ..host import db, host
from ..sessions import notify
from .shared import see, see_ledger

MOST_MATCHES_SHOWN = 50

blueprint = Blueprint("receiving", __name__)


@blueprint.get("/receive")
def form(problem: str = "") -> str:
    return render_template("handover/receive.html", problem=problem)


@blueprint.post("/receive")
def preview_sent() -> ResponseReturnValue:
    file = UploadForm(request.files).file.data
    return preview(file.read(MAX_FILE_BYTES + 1) if file else request.form.get("link", "").encode())


def preview(data: bytes) -> ResponseReturnValue:
    try:
        receipt = receiving.preview(db(), data)
        upload = uploads.keep(host().uploads, data) if receipt.news else None
    except JazzError as error:
        return form(explain(error)), status_of(error)
    # What needs a look comes first, so that it is never among those left off.
    ordered = sorted(receipt.news, key=lambda each: not (each.twin or each.after.disputes))
    return render_template(
        "handover/preview.html",
        receipt=receipt,
        shown=ordered[:MOST_MATCHES_SHOWN],
        upload=upload,
        news=news,
    )


@blueprint.post("/receive/confirm")
def confirm() -> ResponseReturnValue:
    try:
        data = uploads.read(host().uploads, UploadForm.sent().upload.value)
        receipt = receiving.receive(db(), data, request.form.getlist("join"))
    except JazzError as error:
        return form(explain(error)), status_of(error)
    if len(receipt.ids) == 1 and len(receipt.news) <= 1:
        return see_ledger(receipt.ids[0])
    notify(news.summary(receipt))
    return see("home.index")


@blueprint.post("/matches/<match_id>/settle")
def settle(match_id: str) -> Response:
    match = disputes.settle(db(), match_id, *SettleForm.sent().choice.value)
    return see("home.index") if match.deleted else see_ledger(match_id)


@blueprint.post("/matches/<match_id>/join/<twin_id>")
def join(match_id: str, twin_id: str) -> Response:
    match = receiving.join(db(), match_id, twin_id)
    notify(_("The two are now one match."))
    return see_ledger(match.id)
