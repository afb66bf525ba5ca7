"""Changing one's mind about a hand: two entries side by side, taking back, and the history."""

from flask import Blueprint, redirect, render_template, url_for
from flask_babel import gettext as _
from werkzeug import Response

from ...formats.json_output import entry_to_text
from ...formats.notation import format_seating
from ...jazz import edits
from ...jazz.agreement import combined
from ...jazz.entries import Entry, tally_of
from ...jazz.errors import ConflictError
from ...jazz.match import Match
from ...store import history, matches
from ..forms.simple import OfferForm
from ..sessions import notify
from ..site import db
from .shared import HAND, load_match, see, see_ledger

blueprint = Blueprint("revisions", __name__)


def comparison_url(match: Match, number: int, offered: Entry, why: str) -> str:
    """The entry travels in the address, so that it survives a reload and nothing is stored."""
    return url_for(
        "revisions.compare",
        match_id=match.id,
        number=number,
        entry=entry_to_text(offered),
        dealer=offered.dealer,
        seating=format_seating(match.seating),
        why=why,
    )


@blueprint.get(f"{HAND}/compare")
def compare(match_id: str, number: int) -> str:
    match, form = edits.require_table(load_match(match_id)), OfferForm.sent()
    offered = form.offered(match)
    saved = match.row(number) if match.has_hand(number) else None
    dealer = match.dealer_of(number) if offered.dealer is None else offered.dealer
    return render_template(
        "compare.html",
        match=match,
        number=number,
        form=form,
        saved=saved,
        offered=offered,
        tally=tally_of(offered, dealer),
        dealer=dealer,
        agrees=saved is not None and combined(saved.entry, offered, saved.dealer) is not None,
    )


@blueprint.post(f"{HAND}/compare")
def choose_offered(match_id: str, number: int) -> Response:
    form = OfferForm.sent()

    def enter(match: Match) -> Match:
        # Whoever chooses a hand that is missing from an ended match wants it counted.
        reopened = edits.reopen(edits.require_table(match))
        entered = edits.enter_hand(
            reopened, number, form.offered(match), form.optional_count("replaces")
        )
        return edits.end_early(entered) if match.ended else entered

    try:
        matches.change(db(), match_id, enter, form.request_key(form.text("entry")))
    except ConflictError as error:
        if error.code not in ("hand_differs", "hand_taken_back"):
            raise
        match = load_match(match_id)
        return redirect(comparison_url(match, number, form.offered(match), "conflict"), 303)
    return see("ledger.show", match_id=match_id, saved=number)


@blueprint.post(f"{HAND}/take-back/<count:revision>")
def take_back(match_id: str, number: int, revision: int) -> Response:
    def edit(match: Match) -> Match:
        # Two phones may ask for the same thing at once.
        if not edits.require_table(match).has_hand(number):
            return match
        return edits.take_back(match, number, revision)

    try:
        matches.change(db(), match_id, edit)
    except ConflictError as error:
        if error.code != "hand_changed":
            raise
        match = load_match(match_id)
        seen = history.event(db(), match, revision).entry
        return redirect(comparison_url(match, number, seen, "take_back"), 303)
    undo = url_for(".undo_take_back", match_id=match_id, revision=revision)
    notify(_("Hand %(number)s is taken back.", number=number), undo)
    return see_ledger(match_id)


@blueprint.post("/matches/<match_id>/history/<count:revision>/undo")
def undo_take_back(match_id: str, revision: int) -> Response:
    match = edits.require_table(load_match(match_id))
    event = history.event(db(), match, revision)

    def enter(now: Match) -> Match:
        return edits.enter_hand(
            now, event.number, edits.for_current_seats(now, event.entry, match.seating)
        )

    try:
        matches.change(db(), match_id, enter)
    except ConflictError:
        return redirect(comparison_url(match, event.number, event.entry, "restore"), 303)
    return see("ledger.show", match_id=match_id, saved=event.number)


@blueprint.get("/matches/<match_id>/history")
def show_history(match_id: str) -> str:
    match = load_match(match_id)
    events = [
        (
            event,
            tally_of(event.entry, event.entry.dealer or 0),
            comparison_url(match, event.number, event.entry, "restore"),
        )
        for event in history.events(db(), match)
    ]
    return render_template("history.html", match=match, events=events)
