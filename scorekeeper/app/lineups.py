"""Changing a match's players: their names, their order, and who is at the table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz import lineups
from ..jazz.edits import require_seat, require_table
from ..jazz.errors import ConflictError, RuleError
from ..jazz.match import Match, MatchKind, Status
from ..jazz.names import clean_name, name_key
from ..jazz.seats import Lineup, Seat
from .changing import change, change_undoably
from .players import as_known


class Arrival(NamedTuple):
    name: str
    seat: Seat
    takes_chair: bool
    """Of the player in `seat`. Otherwise the newcomer sits down on that player's left."""


class LineupChange(NamedTuple):
    """What the Players screen has sent, by the seats that it was drawn with."""

    lineup: Lineup
    typed: Mapping[Seat, str]
    """Only the names that were changed, so that a stale page undoes nothing done elsewhere."""
    took_over: Mapping[Seat, bool]
    """The answers to whether a typed name is someone else."""
    arrival: Arrival | None = None
    leaves: Seat | None = None
    moves_up: Seat | None = None


def set_playing(
    db: Database, match_id: str, names: Sequence[str], key: str | None, expected_version: str | None
) -> Match:
    def edit(match: Match) -> Match:
        return lineups.set_playing(match, _as_known(db, match, names))

    return change(db, match_id, edit, key, expected_version=expected_version)


def change_players(db: Database, match_id: str, sent: LineupChange, key: str | None) -> list[str]:
    def edit(match: Match) -> Match:
        if sent.lineup != match.lineup:
            raise ConflictError("seats_changed")
        chairs = {seat: name for seat, name in sent.typed.items() if _took_over(match, sent, seat)}
        mended = {seat: name for seat, name in sent.typed.items() if seat not in chairs}
        match = lineups.rename(match, [mended.get(*each) for each in enumerate(match.players)])
        table = _table(match, sent, chairs)
        if sent.moves_up is not None:
            match, table = _moved_up(match, table, sent.moves_up)
        if table == list(match.present_players):
            return match
        changed = lineups.set_playing(match, _as_known(db, match, table))
        return lineups.without_passers_by(changed)

    return change_undoably(db, match_id, edit, key)


def _took_over(match: Match, sent: LineupChange, seat: Seat) -> bool:
    """Asks where a new name would give someone else's hands to a newcomer."""
    name = clean_name(sent.typed[require_seat(match, seat)])
    is_open = match.status is Status.OPEN and match.kind is MatchKind.TABLE
    if not (is_open and seat in match.present) or name_key(name) in map(
        name_key, match.present_players
    ):
        return False
    if name_key(name) in map(name_key, match.players):  # Someone who had left is back.
        return True
    if seat in match.contenders and seat not in sent.took_over:
        raise RuleError("name_or_newcomer", seat=seat, name=name)
    return sent.took_over.get(seat, False)


def _table(match: Match, sent: LineupChange, chairs: Mapping[Seat, str]) -> list[str]:
    names = {seat: [chairs.get(seat, match.players[seat])] for seat in match.present}
    if sent.leaves in names:
        names[sent.leaves] = []
    if arrival := sent.arrival:
        if arrival.seat not in names:
            raise ConflictError("seats_changed")
        names[arrival.seat] = [*names[arrival.seat] * (not arrival.takes_chair), arrival.name]
    return [name for each in names.values() for name in each]


def _moved_up(match: Match, table: list[str], seat: Seat) -> tuple[Match, list[str]]:
    if seat not in match.present[1:]:
        raise ConflictError("seats_changed")
    above = match.present[match.present.index(seat) - 1]
    one, other = match.players[seat], match.players[above]
    swapped = [{one: other, other: one}.get(name, name) for name in table]
    return lineups.swap_seats(require_table(match), seat, above), swapped


def _as_known(db: Database, match: Match, names: Sequence[str]) -> list[str]:
    """A name that the match has stays, even if it has been merged with another elsewhere."""
    in_match = set(map(name_key, match.players))
    pairs = zip(names, as_known(db, names), strict=True)
    return [name if name_key(name) in in_match else known for name, known in pairs]
