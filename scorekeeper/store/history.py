"""What was entered, corrected and taken back, and when."""

import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlite_utils import Database

from ..formats.json_output import entry_to_text
from ..formats.notation import format_seating, parse_seating
from ..jazz.edits import for_current_seats
from ..jazz.entries import Entry
from ..jazz.errors import ConflictError, NotFoundError
from ..jazz.match import Match
from .rows import read_entry


class Action(StrEnum):
    ENTERED = "entered"
    CORRECTED = "corrected"
    RESEATED = "reseated"
    TAKEN_BACK = "taken_back"


class Event(NamedTuple):
    revision: int
    number: int
    action: Action
    entry: Entry
    """By the match's present seats."""
    at: datetime.datetime


def record(db: Database, seq: int, before: Match | None, after: Match) -> None:
    old_hands = before.hands if before else ()
    changed = Action.RESEATED if before and before.seating != after.seating else Action.CORRECTED
    events = [
        (revision, number, changed if number <= len(old_hands) else Action.ENTERED, entry)
        for number, (entry, revision) in enumerate(after.hands, start=1)
        if before is None or revision > before.last_revision
    ]
    if len(after.hands) < len(old_hands):
        events.append((after.last_revision, len(old_hands), Action.TAKEN_BACK, old_hands[-1].entry))
    seating = format_seating(after.seating)
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    db.conn.executemany(
        "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (seq, revision, number, action, entry_to_text(entry), entry.dealer, seating, now)
            for revision, number, action, entry in events
        ],
    )


def events(db: Database, match: Match, after_revision: int = 0) -> list[Event]:
    """Newest first."""
    rows = db.conn.execute(
        "SELECT revision, number, action, entry, dealer, history.seating, at"
        " FROM history JOIN matches ON seq = match WHERE id = ? AND revision > ?"
        " ORDER BY revision DESC",
        [match.id, after_revision],
    )
    return [
        Event(
            revision,
            number,
            Action(action),
            for_current_seats(match, read_entry(entry, dealer), parse_seating(seating)),
            datetime.datetime.fromisoformat(at),
        )
        for revision, number, action, entry, dealer, seating, at in rows
    ]


def event(db: Database, match: Match, revision: int) -> Event:
    for each in events(db, match, revision - 1):
        if each.revision == revision:
            return each
    raise NotFoundError("no_such_revision")


def refuse_if_taken_back_since(db: Database, match: Match, number: int, revision: int) -> None:
    """A save from before a take-back must not undo it."""
    if match.has_hand(number) or match.last_revision == revision:
        return
    for each in events(db, match, revision):
        if each.number == number and each.action is Action.TAKEN_BACK:
            raise ConflictError("hand_taken_back", number=number)
