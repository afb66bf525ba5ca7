"""Settling a dispute, and joining two copies of one match."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from ...app import disputes, importing
from ...jazz.match import Match
from ...wording.changes import field_title
from ...wording.language import gettext as _
from ..forms.matches import SettleForm
from ..host import db
from ..sessions import notify
from .shared import see, see_ledger

blueprint = Blueprint("disputes", __name__)


@blueprint.post("/matches/<match_id>/settle")
def settle(match_id: str) -> Response:
    field, value = SettleForm.sent().choice.value
    match, written = disputes.settle(db(), match_id, field, value)
    if written:
        said = _("Settled: %(what)s.", what=field_title(field))
        notify(said, url_for(".unsettle", match_id=match_id, versions=" ".join(written)))
    else:
        notify(_("That had been settled or changed already."))
    return _see(match)


@blueprint.post("/matches/<match_id>/unsettle")
def unsettle(match_id: str) -> Response:
    match = disputes.unsettle(db(), match_id, request.args.get("versions", "").split())
    if match.disputes:
        notify(_("The match is in dispute again."))
    else:
        notify(_("It has been changed since, so nothing was undone."))
    return _see(match)


def _see(match: Match) -> Response:
    return see("evenings.home") if match.deleted else see_ledger(match.id)


@blueprint.post("/matches/<match_id>/join/<twin_id>")
def join(match_id: str, twin_id: str) -> Response:
    match = importing.join(db(), match_id, twin_id)
    notify(_("The two are now one match."))
    return see_ledger(match.id)
