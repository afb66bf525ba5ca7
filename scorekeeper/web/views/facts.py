"""Saying that a stake, a payment or a season has changed, and undoing that."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from ...app import facts
from ...formats.facts import last_stated
from ...store.facts import load_field
from ...sync.versions import Version
from ...wording.changes import fact, fact_removed
from ..host import db
from ..responses import local_path
from ..sessions import notify

blueprint = Blueprint("facts", __name__, url_prefix="/facts")


@blueprint.post("/<any(stake, paid, season):kind>/undo")
def undo(kind: str) -> Response:
    """A merge is undone from the player's page, since it changes matches too."""
    facts.undo(db(), f"{kind} {request.args.get('name')}", request.args.get("version", ""))
    return redirect(local_path(request.args.get("next")), 303)


def notify_change(change: Version | None, page: str) -> None:
    """Undo leads to `page`."""
    if change:
        stated = last_stated(load_field(db(), change.field), change.field)
        kind, _, name = change.field.partition(" ")
        undo_url = url_for("facts.undo", kind=kind, name=name, version=change.id, next=page)
        notify((fact if change.value else fact_removed)(stated), undo_url)
