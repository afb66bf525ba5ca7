"""Changing one's mind about a hand: two entries side by side, taking back, and the history."""

from flask import Blueprint, redirect, render_template, url_for
from flask_babel import gettext as _
from werkzeug import Response

from ...app import hands
from ...formats.json_output import entry_to_text
from ...formats.notation import format_seating
from ...jazz import edits
from ...jazz.agreement import combined
from ...jazz.entries import Entry, dealer_in, tally_of
from ...jazz.errors import ConflictError, NotFoundError
from ...jazz.match import Kind, Match, Status
from ...store import history
from ..forms.matches import OfferForm
from ..host import db
from ..sessions import notify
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
    dealer = dealer_in(offered, match.dealer_of(number))
    return render_template(
        "compare.html",
        match=match,
        number=number,
        form=form,
        saved=saved,
        tally=tally_of(offered, dealer),
        dealer=dealer,
        # A form left open on one phone may have been used for the hand after its own.
        may_be_next=bool(saved)
        and form.text("why") == "second"
        and offered.dealer is None
        and match.status is Status.OPEN,
        agrees=saved is not None and combined(saved.entry, offered, saved.dealer) is not None,
    )


@blueprint.post(f"{HAND}/compare")
def choose_offered(match_id: str, number: int) -> Response:
    form = OfferForm.sent()

    try:
        key = form.request_key(form.text("entry"))
        hands.choose(db(), match_id, number, form.offered, form.replaces.value, key)
    except ConflictError as error:
        if error.code not in ("hand_differs", "hand_taken_back"):
            raise
        match = load_match(match_id)
        return redirect(comparison_url(match, number, form.offered(match), "conflict"), 303)
    return see("ledger.show", match_id=match_id, saved=number)


@blueprint.post(f"{HAND}/take-back/<count:revision>")
def take_back(match_id: str, number: int, revision: int) -> Response:
    try:
        hands.take_back(db(), match_id, number, revision)
    except NotFoundError:  # Two phones may ask for the same thing at once.
        load_match(match_id)
    except ConflictError as error:
        if error.code != "hand_changed":
            raise
        match = load_match(match_id)
        seen = history.event(db(), match, revision).entry
        return redirect(comparison_url(match, number, seen, "take_back"), 303)
    undo = url_for(".undo_take_back", match_id=match_id, revision=revision)
    notify(_("Hand %(number)s taken back.", number=number), undo)
    return see_ledger(match_id)


@blueprint.post("/matches/<match_id>/history/<count:revision>/undo")
def undo_take_back(match_id: str, revision: int) -> Response:
    match = edits.require_table(load_match(match_id))
    event = history.event(db(), match, revision)

    def offer(now: Match) -> Entry:
        return edits.for_current_seats(now, event.entry, match.seating)

    try:
        hands.enter(db(), match_id, event.number, offer, None, None)
    except ConflictError:
        return redirect(comparison_url(match, event.number, event.entry, "restore"), 303)
    return see("ledger.show", match_id=match_id, saved=event.number)


@blueprint.get("/matches/<match_id>/history")
def show_history(match_id: str) -> str:
    match = load_match(match_id)
    events = [
        (event, tally_of(event.entry), _restore_url(match, event))
        for event in history.events(db(), match)
    ]
    return render_template("history.html", match=match, events=events)


def _restore_url(match: Match, event: history.Event) -> str | None:
    """None where restoring is not possible, or would change nothing."""
    number, entry = event.number, event.entry
    if match.kind is not Kind.TABLE or number > match.next_number:
        return None
    if (
        match.has_hand(number)
        and edits.enter_hand(match, number, entry, match.row(number).revision) == match
    ):
        return None
    return comparison_url(match, number, entry, "restore")
