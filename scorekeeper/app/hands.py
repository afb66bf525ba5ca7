"""Entering a hand, and changing one's mind about it."""

from collections.abc import Callable

from sqlite_utils import Database

from ..jazz import edits
from ..jazz.agreement import combined
from ..jazz.entries import Entry, Totals
from ..jazz.match import Match
from ..store import history
from .changing import change

Offer = Callable[[Match], Entry]
"""Gives an entry by the seats of the match as it stands when the entry is saved."""


def enter(
    db: Database, match_id: str, number: int, offer: Offer, replaces: int | None, key: str | None
) -> Match:
    def edit(match: Match) -> Match:
        return edits.enter_hand(edits.require_table(match), number, offer(match), replaces)

    return change(db, match_id, edit, key)


def enter_from_form(
    db: Database,
    match_id: str,
    number: int,
    offer: Offer,
    replaces: int | None,
    key: str | None,
    seen: int,
) -> Match:
    """A form may be old, stale or a repeat. `seen` is the last revision when it was drawn."""

    def edit(match: Match) -> Match:
        history.refuse_if_taken_back_since(db, match, number, seen)
        offered = offer(edits.require_table(match))
        revision = None if _only_says_less(match, number, offered) else replaces
        return edits.enter_hand(match, number, offered, revision)

    return change(db, match_id, edit, key)


def choose(
    db: Database, match_id: str, number: int, offer: Offer, replaces: int | None, key: str | None
) -> Match:
    """Save the entry that a player has picked from two."""

    def edit(match: Match) -> Match:
        return edits.enter_even_if_ended(edits.require_table(match), number, offer(match), replaces)

    return change(db, match_id, edit, key)


def take_back(
    db: Database, match_id: str, number: int, revision: int, key: str | None = None
) -> Match:
    def edit(match: Match) -> Match:
        return edits.take_back(edits.require_table(match), number, revision)

    return change(db, match_id, edit, key)


def _only_says_less(match: Match, number: int, offered: Entry) -> bool:
    """The Points tab cannot show cards or all tricks, so saving it unchanged must not drop them."""
    if not match.has_hand(number) or not isinstance(offered, Totals):
        return False
    saved = match.row(number)
    return offered.trump == saved.tally.trump and bool(combined(saved.entry, offered, saved.dealer))
