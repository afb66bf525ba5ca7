"""Saving an entry form, which may be old, stale or a repeat, to the match as it now stands."""

from ..formats.json_output import entry_to_text
from ..jazz import edits
from ..jazz.agreement import combined
from ..jazz.entries import Entry, Totals
from ..jazz.match import Match
from ..store import history, matches
from .forms.entry import EntryForm
from .host import db


def save_entry(match_id: str, number: int, sent: EntryForm, entry: Entry) -> None:
    replaces, seen = sent.optional_count("replaces"), sent.count("seen")

    def enter(match: Match) -> Match:
        history.refuse_if_taken_back_since(db(), match, number, seen)
        offered = edits.for_current_seats(edits.require_table(match), entry, sent.seats)
        revision = None if _only_says_less(match, number, offered) else replaces
        return edits.enter_hand(match, number, offered, revision)

    matches.change(db(), match_id, enter, sent.request_key((entry_to_text(entry), entry.dealer)))


def _only_says_less(match: Match, number: int, offered: Entry) -> bool:
    """The Points tab cannot show cards or all tricks, so saving it unchanged must not drop them."""
    if not match.has_hand(number) or not isinstance(offered, Totals):
        return False
    saved = match.row(number)
    return offered.trump == saved.tally.trump and bool(combined(saved.entry, offered, saved.dealer))
