"""A saved hand: its page, comparing it with another entry, taking it back, and its history."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from ...app import hands
from ...formats.entries import entry_from_text, entry_to_text
from ...formats.notation import parse_optional_number
from ...jazz import edits
from ...jazz.agreement import combined
from ...jazz.cards import Card, in_hand_order
from ...jazz.entries import Entry, Plays, dealer_in, leader_in, tally_of
from ...jazz.errors import ConflictError, JazzError, NotFoundError
from ...jazz.lineups import for_successors, has_a_leaver
from ...jazz.match import Match, MatchKind, Row, Status
from ...jazz.seats import SEATS, Trio, trio
from ...jazz.table import Table
from ...store import versions
from ...store.connection import read_transaction
from ...sync import history
from ...sync.fields import lineup_to_text, names_in
from ...sync.history import HandEvent, MatchEvent
from ...wording.language import gettext as _
from ..forms import Form, ParsedField, SeatedForm, optional, parse_seat
from ..host import db
from ..responses import redirect_to
from ..routes import HAND, load_match, redirect_to_ledger, saved_url
from ..sessions import notify
from .tabs import tab_for


class ComparisonForm(SeatedForm):
    """An entry that is offered in place of the saved one."""

    entry = ParsedField(entry_from_text)
    dealer = ParsedField(optional(parse_seat))
    replaces = ParsedField(parse_optional_number)
    why = ParsedField(str)

    def offered(self, match: Match) -> Entry:
        entry = replace(self.entry.value, dealer=self.dealer.value)
        return self.for_current_seats(match, entry)


blueprint = Blueprint("hands", __name__)


@blueprint.get(HAND)
def show(match_id: str, number: int) -> str | Response:
    match = load_match(match_id)
    if number == match.next_number:  # Back leads here after the hand was taken back.
        return redirect_to_ledger(match_id)
    row = match.row(number)
    return render_template(
        "hand/page.html", match=match, row=row, piles=_piles(row), tab=tab_for(row.entry)
    )


@blueprint.post(f"{HAND}/drop-play/<count:revision>")
def drop_play(match_id: str, number: int, revision: int) -> Response:
    row = hands.drop_read_play(db(), match_id, number, revision).row(number)
    undo = url_for("hands.undo", match_id=match_id, number=number, revision=row.revision)
    notify(_("The play is dropped. The piles and the score stay."), undo)
    return redirect_to("hands.show", match_id=match_id, number=number)


def _piles(row: Row) -> Trio[list[tuple[Card, ...]]] | None:
    """Each player's cards: trick by trick where the play is known, and otherwise as one group."""
    if isinstance(row.entry, Plays):
        tricks = Table.after(row.entry.cards, leader_in(row.entry, row.dealer)).tricks
        return trio([each.cards for each in tricks if each.winner == place] for place in SEATS)
    piles = row.tally.piles
    return piles and trio([in_hand_order(pile, row.tally.trump)] for pile in piles)


def comparison_url(match: Match, number: int, offered: Entry, why: str) -> str:
    """The entry travels in the address, so that it survives a reload and nothing is stored."""
    return url_for(
        "hands.compare",
        match_id=match.id,
        number=number,
        entry=entry_to_text(offered),
        dealer=offered.dealer,
        seating=lineup_to_text(match.lineup),
        why=why,
    )


@blueprint.get(f"{HAND}/compare")
def compare(match_id: str, number: int) -> str:
    match, form = edits.require_table(load_match(match_id)), ComparisonForm.from_request()
    offered = form.offered(match)
    saved = match.row(number) if match.has_hand(number) else None
    dealer = dealer_in(offered, match.dealer_of(number))
    if has_a_leaver(match, number, offered):
        return _ask_who_played(match, offered)
    # Someone may have typed a later hand into a form that was left open.
    may_be_later = bool(saved) and form.why.value == "second"
    return render_template(
        "hand/compare.html",
        match=match,
        number=number,
        form=form,
        saved=saved,
        offered=offered,
        tally=tally_of(offered, dealer, match.rules),
        dealer=dealer,
        same_as=_later_hand_like(match, number, offered) if may_be_later else None,
        may_be_next=may_be_later and _could_be_next(match, offered),
        agrees=saved is not None and _agrees(match, saved, offered),
    )


def _ask_who_played(match: Match, offered: Entry) -> str:
    entries = filter(None, [for_successors(match, offered), offered])
    choices = [(each, entry_to_text(each), tally_of(each, rules=match.rules)) for each in entries]
    return render_template("hand/who_played.html", match=match, choices=choices)


@blueprint.post(f"{HAND}/compare")
def choose_offered(match_id: str, number: int) -> Response:
    form, match = ComparisonForm.from_request(), load_match(match_id)
    sent = hands.Submission(
        number, form.offered(match), match.seating, form.replaces.value, even_if_ended=True
    )
    try:
        match = hands.save(db(), match_id, sent, form.request_key(form.text("entry")))
    except ConflictError as error:
        if error.code not in ("hand_differs", "hand_taken_back"):
            raise
        match = load_match(match_id)
        why = "conflict" if form.replaces.value else "second"
        return redirect(comparison_url(match, number, form.offered(match), why), 303)
    return redirect(saved_url(match, number), 303)


@blueprint.post(f"{HAND}/take-back/<count:revision>")
def take_back(match_id: str, number: int, revision: int) -> Response:
    try:
        match = hands.take_back(db(), match_id, number, revision)
    except NotFoundError:  # Two phones may ask for the same thing at once.
        match = load_match(match_id)
    except ConflictError as error:
        match = load_match(match_id)
        seen = hands.as_of(db(), match, number, revision)
        if error.code != "hand_changed" or seen is None:
            raise
        return redirect(comparison_url(match, number, seen, "take_back"), 303)
    undo_url = url_for("hands.undo", match_id=match_id, number=number, revision=revision + 1)
    notify(_("Hand %(number)s is deleted.", number=number), undo_url)
    return redirect_to_ledger(match_id)


@blueprint.post(f"{HAND}/undo/<count:revision>")
def undo(match_id: str, number: int, revision: int) -> Response:
    try:
        match = hands.undo(
            db(), match_id, number, revision, Form.from_request().request_key("undo")
        )
    except ConflictError:
        match = load_match(match_id)
        if (earlier := hands.as_of(db(), match, number, revision - 1)) is None:
            raise
        return redirect(comparison_url(match, number, earlier, "restore"), 303)
    if match.has_hand(number):
        notify(_("Hand %(number)s is as it was before.", number=number))
    else:
        again = url_for("hands.undo", match_id=match_id, number=number, revision=revision + 1)
        notify(_("Hand %(number)s is deleted.", number=number), again)
    return redirect_to_ledger(match_id)


@blueprint.get("/matches/<match_id>/history")
def show_history(match_id: str) -> str:
    with read_transaction(db()):
        match, log = load_match(match_id), versions.load(db(), match_id)
    events = [(event, _restore_url(match, event)) for event in history.events(match, log)]
    return render_template("hand/history.html", match=match, events=events, called=names_in(log))


def _agrees(match: Match, row: Row, offered: Entry) -> bool:
    return combined(row.entry, offered, row.dealer, match.rules) is not None


def _later_hand_like(match: Match, number: int, offered: Entry) -> int | None:
    later = (
        row for row in match.rows[number:] if _agrees(match, row, replace(offered, dealer=None))
    )
    return next((row.number for row in later), None)


def _could_be_next(match: Match, offered: Entry) -> bool:
    number = match.next_number
    is_as_due = offered.dealer in (None, match.dealer_of(number))
    return match.status is Status.OPEN and is_as_due and offered.seats == match.playing(number)


def _restore_url(match: Match, event: HandEvent | MatchEvent) -> str | None:
    """None where restoring is not possible, or would change nothing."""
    if isinstance(event, MatchEvent) or match.kind is not MatchKind.TABLE:
        return None
    number, entry = event.number, event.entry
    revision = match.row(number).revision if match.has_hand(number) else None
    try:
        restored = edits.enter_even_if_ended(match, number, entry, revision)
    except JazzError:
        return None
    return None if restored == match else comparison_url(match, number, entry, "restore")
