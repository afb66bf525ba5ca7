"""Taking away a stake, a payment or a season, and putting it back."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from ...app import facts
from ...formats.facts import Kind
from ...jazz.errors import MalformedError
from ...wording.facts import removed
from ..host import db
from ..responses import local_path
from ..sessions import notify

blueprint = Blueprint("facts", __name__, url_prefix="/facts")


@blueprint.post("/remove")
def remove() -> Response:
    return remove_with_undo(_field(), local_path(request.args.get("next")))


@blueprint.post("/put-back")
def put_back() -> Response:
    facts.put_back(db(), _field())
    return redirect(local_path(request.args.get("next")), 303)


def remove_with_undo(field: str, page: str) -> Response:
    if fact := facts.remove(db(), field):
        notify(removed(fact), url_for("facts.put_back", field=field, next=page))
    return redirect(page, 303)


def _field() -> str:
    """A merge is undone from the player's page, since it changes matches too."""
    if not (field := request.args.get("field", "")).startswith(
        (Kind.STAKE, Kind.PAID, Kind.SEASON)
    ):
        raise MalformedError("bad_form")
    return field
