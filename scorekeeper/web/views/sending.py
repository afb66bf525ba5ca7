"""Sending matches as a QR code, a link or a file."""

import datetime

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...app.sending import code_for, note_copied, state_of
from ...store import matches
from ..host import db, host
from ..qr import MOST_QR_BYTES, qr_svg
from ..responses import download
from .periods import chosen_period, period_choices
from .shared import load_match

# Messaging apps cut or fold a longer text.
LONGEST_LINK = 8000
_FEWEST_BYTES_OF_MATCH = 20

blueprint = Blueprint("sending", __name__)


@blueprint.get("/send")
@blueprint.get("/matches/<match_id>/send")
def show(match_id: str | None = None) -> str:
    match, period = load_match(match_id) if match_id else None, chosen_period()
    deleted = [False] if match else list(matches.ids_in(db(), period.dates).values())
    link, when_sent = None, address_when_sent(match_id)
    if 0 < len(deleted) <= LONGEST_LINK // _FEWEST_BYTES_OF_MATCH:
        # The data is after the #, which browsers send to no host.
        site = request.headers.get("X-Site-Url") or f"{request.host_url}receive"
        link = f"{site}#{code_for(db(), match_id or period.dates)}"
    return render_template(
        "send.html",
        match=match,
        period=period,
        periods=period_choices(period),
        when_sent=when_sent,
        count=len(deleted),
        deleted=sum(deleted),
        link=link if link and len(link) <= LONGEST_LINK else None,
        qr=qr_svg(link) if link and len(link) <= MOST_QR_BYTES else None,
    )


@blueprint.get("/send.txt")
@blueprint.get("/matches/<match_id>/send.txt")
def file(match_id: str | None = None) -> Response:
    """Plain text, since share sheets take few other types."""
    when_sent = address_when_sent(match_id)
    code = code_for(db(), match_id or chosen_period().dates)
    date = load_match(match_id).date if match_id else datetime.date.today()
    return download(f"{code}\n".encode(), f"jazz-{date}.txt", "text/plain", when_sent)


@blueprint.post("/sent")
@blueprint.post("/matches/<match_id>/sent")
def sent(match_id: str | None = None) -> Response:
    note_copied(db(), match_id or chosen_period().dates, request.args.get("state", ""))
    return Response(status=204)


def address_when_sent(match_id: str | None = None) -> str | None:
    """Where the page posts once the copy has really left, since a share sheet can be cancelled.

    A computer makes its own backups, and reminds nobody.
    """
    if host().edition != "phone":
        return None
    period = chosen_period()
    state = state_of(db(), match_id or period.dates)
    return url_for("sending.sent", match_id=match_id, period=period.key or None, state=state)
