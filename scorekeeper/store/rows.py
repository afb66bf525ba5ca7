"""Matches and entries to and from table rows."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlite_utils import Database

from ..formats.json_input import entry_from_json
from ..formats.notation import format_seating, parse_seating
from ..jazz.entries import Entry
from ..jazz.match import Kind, Match, SavedHand, Status
from ..jazz.seats import Seat

MATCH_COLUMNS = (
    *("id", "date", "player_1", "player_2", "player_3", "first_dealer"),
    *("kind", "status", "last_revision", "seating", "deleted"),
)
SELECT_MATCHES = f"SELECT seq, {', '.join(MATCH_COLUMNS)} FROM matches"
# Random, not counted: after a backup is restored, a count would repeat what phones have seen.
NEW_VERSION = "lower(hex(randomblob(8)))"


def match_values(match: Match) -> dict[str, object]:
    values = [
        *(match.id, match.date.isoformat(), *match.players, match.first_dealer),
        *(match.kind, match.status, match.last_revision, format_seating(match.seating)),
        match.deleted,
    ]
    return dict(zip(MATCH_COLUMNS, values, strict=True))


def read_match(db: Database, row: Sequence[Any]) -> Match:
    seq, match_id, date, first, second, third, dealer, kind, status, revision, seating, deleted = (
        row
    )
    hands = db.conn.execute(
        "SELECT entry, dealer, revision FROM hands WHERE match = ? ORDER BY number", [seq]
    )
    return Match(
        id=match_id,
        date=datetime.date.fromisoformat(date),
        players=(first, second, third),
        first_dealer=dealer,
        kind=Kind(kind),
        hands=tuple(SavedHand(read_entry(text, seat), saved) for text, seat, saved in hands),
        ended=status == Status.ENDED,
        last_revision=revision,
        seating=parse_seating(seating),
        deleted=bool(deleted),
    )


@lru_cache(maxsize=1024)
def read_entry(text: str, dealer: Seat | None) -> Entry:
    entry = entry_from_json(json.loads(text))
    return entry if dealer is None else replace(entry, dealer=dealer)
