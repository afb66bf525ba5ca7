"""Changing a match as a whole: names, seats, date, dealers, its end, and a rematch."""

from collections.abc import Callable
from itertools import combinations

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ...app import matches
from ...app.importing import twin_of
from ...jazz import edits
from ...jazz.errors import JazzError
from ...jazz.match import Match
from ...wording.errors import explain
from ...wording.language import gettext as _
from ..errors import status_of
from ..forms.base import Form
from ..forms.matches import DealerForm, DetailsForm, SwapForm
from ..host import db
from ..sessions import notify
from .shared import load_match, see, see_ledger

blueprint = Blueprint("options", __name__, url_prefix="/matches/<match_id>")


@blueprint.get("/options")
def show(match_id: str) -> str:
    return _page(load_match(match_id), Form.sent())


@blueprint.post("/details")
def details(match_id: str) -> ResponseReturnValue:
    form = DetailsForm.sent()

    def apply(key: str | None) -> Match:
        seating = form.seating.value
        return matches.change_details(db(), match_id, seating, form.new_names, form.new_date, key)

    return _apply(match_id, form, apply, _("Names and date saved."))


@blueprint.post("/seats")
def swap(match_id: str) -> ResponseReturnValue:
    form = SwapForm.sent()

    def apply(key: str | None) -> Match:
        return matches.swap_seats(db(), match_id, form.seating.value, form.pair.value, key)

    return _apply(match_id, form, apply, _("Seats swapped. Each player's scores went with them."))


@blueprint.post("/dealer")
def dealer(match_id: str) -> ResponseReturnValue:
    form = DealerForm.sent()

    def apply(key: str | None) -> Match:
        seating, hand = form.seating.value, form.hand.value
        return matches.change_dealer(db(), match_id, seating, hand, form.dealer.value, key)

    return _apply(match_id, form, apply, _("Dealer changed."))


@blueprint.post("/end")
def end(match_id: str) -> Response:
    matches.end_early(db(), match_id)
    notify(_("The match is ended."), url_for(".reopen", match_id=match_id))
    return see_ledger(match_id)


@blueprint.post("/reopen")
def reopen(match_id: str) -> Response:
    matches.reopen(db(), match_id)
    return see_ledger(match_id)


@blueprint.post("/delete")
def delete(match_id: str) -> Response:
    matches.delete(db(), match_id)
    notify(_("The match is deleted."), url_for(".undelete", match_id=match_id))
    return see("evenings.home")


@blueprint.post("/undelete")
def undelete(match_id: str) -> Response:
    matches.undelete(db(), match_id)
    return see_ledger(match_id)


@blueprint.post("/rematch")
def rematch(match_id: str) -> Response:
    return see_ledger(matches.rematch(db(), match_id).id)


def _apply(
    match_id: str, form: Form, apply: Callable[[str | None], Match], done: str
) -> ResponseReturnValue:
    try:
        apply(form.checked().request_key(form.data))
    except JazzError as error:
        match = load_match(match_id)
        if error.code == "seats_changed":
            form = Form(MultiDict())
        return _page(match, form, explain(error, match.players)), status_of(error)
    notify(done)
    return see_ledger(match_id)


def _page(match: Match, form: Form, problem: str = "") -> str:
    swap_refusal = ""
    try:
        edits.require_free_seats(match)
    except JazzError as error:
        swap_refusal = explain(error)
    return render_template(
        "options.html",
        match=match,
        form=form,
        problem=problem,
        swap_refusal=swap_refusal,
        twin=twin_of(db(), match),
        pairs=list(combinations(match.seats, 2)),
    )
