"""Starting a match, and changing it as a whole."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlite_utils import Database

from ..formats.ids import new_id
from ..jazz import edits
from ..jazz.errors import ConflictError, NotFoundError
from ..jazz.match import Kind, Match
from ..jazz.names import clean_players
from ..jazz.seats import Seat, Trio, left_of, trio
from ..store import matches
from ..store.connection import writing
from .changing import Edit, change, create


def start(
    db: Database, names: Sequence[str], dealer: Seat, key: str | None, kind: Kind = Kind.TABLE
) -> Match:
    match = Match(new_id(), datetime.date.today(), clean_players(names), dealer, kind)
    return create(db, match, key)


def rematch(db: Database, match_id: str, key: str | None) -> Match:
    with writing(db):
        match = matches.load(db, match_id)
        players, dealer = match.players, left_of(match.first_dealer)
        try:
            # One key for the whole table: three phones that tap Rematch get the same match.
            return start(db, players, dealer, f"rematch {match_id} {datetime.date.today()}")
        except NotFoundError:  # That rematch has been deleted.
            return start(db, players, dealer, key)


def change_details(
    db: Database,
    match_id: str,
    seating: Trio[Seat],
    names: Mapping[Seat, str],
    date: datetime.date | None,
    key: str | None,
) -> Match:
    """Takes only what was changed, so that a stale page undoes nothing done elsewhere."""

    def edit(match: Match) -> Match:
        renamed = trio(names.get(seat, name) for seat, name in enumerate(match.players))
        return replace(edits.rename(match, renamed), date=date or match.date)

    return _change_as_seated(db, match_id, seating, edit, key)


def swap_seats(
    db: Database, match_id: str, seating: Trio[Seat], seats: tuple[Seat, Seat], key: str | None
) -> Match:
    def edit(match: Match) -> Match:
        return edits.swap_seats(edits.require_table(match), *seats)

    return _change_as_seated(db, match_id, seating, edit, key)


def change_dealer(
    db: Database,
    match_id: str,
    seating: Trio[Seat],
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


def end_early(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.end_early)


def reopen(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.reopen)


def delete(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.delete, even_deleted=True)


def undelete(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.undelete, even_deleted=True)


def _change_as_seated(
    db: Database, match_id: str, seating: Trio[Seat], edit: Edit, key: str | None
) -> Match:
    def checked(match: Match) -> Match:
        if seating != match.seating:
            raise ConflictError("seats_changed")
        return edit(match)

    return change(db, match_id, checked, key)
