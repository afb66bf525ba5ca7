"""Changing a match as a whole: names, seats, date, dealers, its end, and a rematch."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ...formats.dates import parse_date
from ...formats.ids import new_id
from ...formats.notation import parse_whole_number
from ...jazz import edits
from ...jazz.errors import JazzError, NotFoundError
from ...jazz.match import Match
from ...jazz.seats import SEATS, left_of, right_of, trio
from ...store import matches
from ...wording.errors import explain
from ..errors import status_of
from ..forms.simple import MatchOptionsForm
from ..host import db
from ..sessions import notify
from .shared import load_match, see, see_ledger

blueprint = Blueprint("options", __name__, url_prefix="/matches/<match_id>")


@blueprint.get("/options")
def show(match_id: str) -> str:
    return _page(load_match(match_id), MatchOptionsForm.sent())


@blueprint.post("/details")
def details(match_id: str) -> ResponseReturnValue:
    def edit(match: Match, form: MatchOptionsForm) -> Match:
        # Only what was changed here, so that a stale page undoes nothing done elsewhere.
        def latest(field: str, stored: str) -> str:
            return stored if form.text(field) == form.text(f"was_{field}") else form.text(field)

        names = trio(latest(f"player_{seat}", match.players[seat]) for seat in SEATS)
        return replace(edits.rename(match, names), date=parse_date(latest("date", str(match.date))))

    return _apply(match_id, edit, _("Names and date saved."))


@blueprint.post("/seats")
def swap(match_id: str) -> ResponseReturnValue:
    def edit(match: Match, form: MatchOptionsForm) -> Match:
        staying = form.seat("staying")
        return edits.swap_seats(edits.require_table(match), left_of(staying), right_of(staying))

    return _apply(match_id, edit, _("Seats swapped. Each player's scores went with them."))


@blueprint.post("/dealer")
def dealer(match_id: str) -> ResponseReturnValue:
    def edit(match: Match, form: MatchOptionsForm) -> Match:
        match, seat = edits.require_table(match), form.seat("dealer")
        if not form.text("hand"):
            return edits.change_first_dealer(match, seat)
        number, _colon, revision = form.text("hand").partition(":")
        return edits.change_dealer(
            match, parse_whole_number(number), seat, parse_whole_number(revision)
        )

    return _apply(match_id, edit, _("Dealer changed."))


@blueprint.post("/end")
def end(match_id: str) -> Response:
    matches.change(db(), match_id, edits.end_early)
    notify(_("The match is ended."), url_for(".reopen", match_id=match_id))
    return see_ledger(match_id)


@blueprint.post("/reopen")
def reopen(match_id: str) -> Response:
    matches.change(db(), match_id, edits.reopen)
    return see_ledger(match_id)


@blueprint.post("/delete")
def delete(match_id: str) -> Response:
    matches.delete(db(), match_id)
    notify(_("The match is deleted."), url_for(".undelete", match_id=match_id))
    return see("home.index")


@blueprint.post("/undelete")
def undelete(match_id: str) -> Response:
    matches.undelete(db(), match_id)
    return see_ledger(match_id)


@blueprint.post("/rematch")
def rematch(match_id: str) -> Response:
    match = load_match(match_id)
    again = Match(new_id(), datetime.date.today(), match.players, left_of(match.first_dealer))
    try:
        # One key for the whole table: three phones that tap Rematch get the same match.
        again = matches.create(db(), again, f"rematch {match_id} {again.date}")
    except NotFoundError:  # That rematch has been deleted.
        again = matches.create(db(), again, MatchOptionsForm.sent().request_key(match_id))
    return see_ledger(again.id)


def _apply(
    match_id: str, edit: Callable[[Match, MatchOptionsForm], Match], done: str
) -> ResponseReturnValue:
    form = MatchOptionsForm.sent()
    key = form.request_key(form.data)
    try:
        matches.change(db(), match_id, lambda match: edit(form.with_same_seats(match), form), key)
    except JazzError as error:
        match = load_match(match_id)
        if error.code == "seats_changed":
            form = MatchOptionsForm.of(MultiDict())
        return _page(match, form, explain(error, match.players)), status_of(error)
    notify(done)
    return see_ledger(match_id)


def _page(match: Match, form: MatchOptionsForm, problem: str = "") -> str:
    swap_refusal = ""
    try:
        edits.require_free_seats(match)
    except JazzError as error:
        swap_refusal = explain(error)
    return render_template(
        "options.html", match=match, form=form, problem=problem, swap_refusal=swap_refusal
    )
