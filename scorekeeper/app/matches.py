"""Starting a match, and changing it as a whole."""

import datetime
import itertools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlite_utils import Database

from ..formats.ids import new_id
from ..jazz import edits
from ..jazz.errors import ConflictError, NotFoundError
from ..jazz.match import Match, MatchKind, Status
from ..jazz.names import clean_players
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import Seat, Seating
from ..store import matches, versions
from ..store.connection import write_transaction
from ..sync.fields import RULES
from ..sync.hand_text import rules_from_text
from .changing import Edit, change, create
from .evenings import tonight


def start(
    db: Database,
    names: Sequence[str],
    dealer: Seat,
    key: str | None,
    rules: Rules = JAZZ,
    kind: MatchKind = MatchKind.TABLE,
    date: datetime.date | None = None,
) -> Match:
    match = Match(new_id(), date or tonight(db), clean_players(names), dealer, kind, rules=rules)
    edits.require_seat(match, dealer)
    return create(db, match, key)


def rematch(db: Database, match_id: str) -> Match:
    with write_transaction(db):
        match = matches.load(db, match_id)
        players, dealer = match.players, match.left_of(match.first_dealer)
        # One key for the whole table: phones that tap Rematch get the same match, until it is
        # deleted, or over and from an earlier evening.
        for count in itertools.count():
            with suppress(NotFoundError):
                key = f"rematch {match_id} {count}"
                again = start(db, players, dealer, key, rules_at_start(db, match))
                if again.status is Status.OPEN or again.date == tonight(db):
                    break
    return again


def rules_at_start(db: Database, match: Match) -> Rules:
    """The rules in force, but without the rounds that were added to break a tie."""
    lengths = [
        rules_from_text(each.value).hands for each in versions.load(db, match.id).of_field(RULES)
    ]
    hands = match.rules.hands
    while (shorter := hands - match.size) in (*lengths, JAZZ.hands) and _was_tied(match, shorter):
        hands = shorter
    return replace(match.rules, hands=hands)


def _was_tied(match: Match, number: int) -> bool:
    return match.has_hand(number) and len(replace(match, hands=match.hands[:number]).leaders) > 1


def change_details(
    db: Database,
    match_id: str,
    seating: Seating,
    names: Mapping[Seat, str],
    date: datetime.date | None,
    key: str | None,
) -> Match:
    """Takes only what was changed, so that a stale page undoes nothing done elsewhere."""

    def edit(match: Match) -> Match:
        renamed = tuple(names.get(seat, name) for seat, name in enumerate(match.players))
        return replace(edits.rename(match, renamed), date=date or match.date)

    return _change_as_seated(db, match_id, seating, edit, key)


def swap_seats(
    db: Database, match_id: str, seating: Seating, seats: tuple[Seat, Seat], key: str | None
) -> Match:
    def edit(match: Match) -> Match:
        return edits.swap_seats(edits.require_table(match), *seats)

    return _change_as_seated(db, match_id, seating, edit, key)


def change_dealer(
    db: Database,
    match_id: str,
    seating: Seating,
    hand: tuple[int, int] | None,
    dealer: Seat,
    key: str | None,
) -> Match:
    """`hand` is a saved hand's number and revision, or None for the first dealer."""

    def edit(match: Match) -> Match:
        if hand is None:
            return edits.change_first_dealer(edits.require_table(match), dealer)
        return edits.change_dealer(edits.require_table(match), hand[0], dealer, hand[1])

    return _change_as_seated(db, match_id, seating, edit, key)


def change_rules(db: Database, match_id: str, rules: Rules, key: str | None) -> Match:
    def edit(match: Match) -> Match:
        return edits.change_rules(edits.require_table(match), rules)

    return change(db, match_id, edit, key)


def add_round(db: Database, match_id: str, hands: int) -> Match:
    """Break a tie. `hands` is the length that was offered, so that a second tap adds nothing."""

    def edit(match: Match) -> Match:
        longer = edits.rules_with_one_more_round(match)
        return edits.change_rules(match, longer) if longer and longer.hands == hands else match

    return change(db, match_id, edit)


def end_early(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.end_early)


def reopen(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.reopen)


def delete(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.delete, even_deleted=True)


def undelete(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.undelete, even_deleted=True)


def _change_as_seated(
    db: Database, match_id: str, seating: Seating, edit: Edit, key: str | None
) -> Match:
    def checked(match: Match) -> Match:
        if seating != match.seating:
            raise ConflictError("seats_changed")
        return edit(match)

    return change(db, match_id, checked, key)
