"""Settling a dispute, and joining two copies of one match."""

from flask import Blueprint
from flask_babel import gettext as _
from werkzeug import Response

from ...app import arrivals, disputes
from ..forms.matches import SettleForm
from ..host import db
from ..sessions import notify
from .shared import see, see_ledger

blueprint = Blueprint("disputes", __name__)


@blueprint.post("/matches/<match_id>/settle")
def settle(match_id: str) -> Response:
    match = disputes.settle(db(), match_id, *SettleForm.sent().choice.value)
    return see("home.index") if match.deleted else see_ledger(match_id)


@blueprint.post("/matches/<match_id>/join/<twin_id>")
def join(match_id: str, twin_id: str) -> Response:
    match = arrivals.join(db(), match_id, twin_id)
    notify(_("The two are now one match."))
    return see_ledger(match.id)
