"""One saved hand: what decided it, its piles, and what can be done with it."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from ...app import hands
from ...jazz.cards import Card, in_hand_order
from ...jazz.entries import Plays, leader_in
from ...jazz.match import Row
from ...jazz.seats import SEATS, Trio, trio
from ...jazz.table import Table
from ...wording.language import gettext as _
from ..forms.tabs import tab_for
from ..host import db
from ..sessions import notify
from .shared import HAND, load_match, see, see_ledger

blueprint = Blueprint("hand", __name__, url_prefix=HAND)


@blueprint.get("")
def show(match_id: str, number: int) -> str | Response:
    match = load_match(match_id)
    if number == match.next_number:  # Back leads here after the hand was taken back.
        return see_ledger(match_id)
    row = match.row(number)
    return render_template(
        "hand.html", match=match, row=row, piles=_piles(row), tab=tab_for(row.entry)
    )


@blueprint.post("/drop-play/<count:revision>")
def drop_play(match_id: str, number: int, revision: int) -> Response:
    row = hands.drop_read_play(db(), match_id, number, revision).row(number)
    undo = url_for("revisions.undo", match_id=match_id, number=number, revision=row.revision)
    notify(_("The play is dropped. The piles and the score stay."), undo)
    return see(".show", match_id=match_id, number=number)


def _piles(row: Row) -> Trio[list[tuple[Card, ...]]] | None:
    """Each player's cards: trick by trick where the play is known, and otherwise as one group."""
    if isinstance(row.entry, Plays):
        tricks = Table.after(row.entry.cards, leader_in(row.entry, row.dealer)).tricks
        return trio([each.cards for each in tricks if each.winner == place] for place in SEATS)
    piles = row.tally.piles
    return piles and trio([in_hand_order(pile, row.tally.trump)] for pile in piles)
