"""Sending matches as a QR code, a link or a file."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...app.sending import code_for, facts_for, mark_copied, state_of
from ...club.periods import Scope
from ...formats.handover import link_to
from ...store import matches
from ..host import db, host
from ..qr import MOST_QR_BYTES, qr_svg
from ..responses import download
from .periods import period_choices
from .selection import Selection, selected
from .shared import site_address

# Chat apps cut a longer one, or stop linking it.
LONGEST_LINK = 1000
_FEWEST_BYTES_OF_MATCH = 20

blueprint = Blueprint("sending", __name__)


@blueprint.get("/send")
@blueprint.get("/matches/<match_id>/send")
def show(match_id: str | None = None) -> str:
    chosen, link = selected(match_id), None
    when_sent = address_when_sent(chosen)
    deleted = [False] if chosen.match else list(matches.ids_in(db(), chosen.scope).values())
    has_facts = not chosen.match and bool(facts_for(db(), chosen.scope))
    if (deleted or has_facts) and len(deleted) <= LONGEST_LINK // _FEWEST_BYTES_OF_MATCH:
        link = link_to(site_address(), code_for(db(), _to_send(chosen)))
    return render_template(
        "sharing/send.html",
        chosen=chosen,
        periods=period_choices(chosen.period),
        when_sent=when_sent,
        count=len(deleted),
        deleted=sum(deleted),
        has_facts=has_facts,
        link=link if link and len(link) <= LONGEST_LINK else None,
        qr=qr_svg(link) if link and len(link) <= MOST_QR_BYTES else None,
    )


@blueprint.get("/send.txt")
@blueprint.get("/matches/<match_id>/send.txt")
def file(match_id: str | None = None) -> Response:
    """Plain text, since share sheets take few other types."""
    chosen = selected(match_id)
    when_sent = address_when_sent(chosen)
    code = code_for(db(), _to_send(chosen))
    return download(f"{code}\n".encode(), chosen.file_name(".txt"), "text/plain", when_sent)


@blueprint.post("/sent")
@blueprint.post("/matches/<match_id>/sent")
def sent(match_id: str | None = None) -> Response:
    mark_copied(db(), _to_send(selected(match_id)), request.args.get("state", ""))
    return Response(status=204)


def address_when_sent(chosen: Selection) -> str | None:
    """Where the page posts once the copy has really left, since a share sheet can be cancelled.

    A computer makes its own backups, and reminds nobody.
    """
    if host().edition != "phone":
        return None
    return chosen.url("sending.sent", state=state_of(db(), _to_send(chosen)))


def _to_send(chosen: Selection) -> str | Scope:
    return chosen.match.id if chosen.match else chosen.scope
