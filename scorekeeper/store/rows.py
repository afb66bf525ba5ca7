"""Matches and entries to and from table rows."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlite_utils import Database

from ..formats.entry_text import entry_from_text
from ..formats.notation import format_rules, parse_rules, parse_seating
from ..jazz.entries import Entry
from ..jazz.match import Kind, Match, SavedHand, Status
from ..jazz.seats import MOST_PLAYERS, Seat
from ..sync.fields import seating_to_text

PLAYER_COLUMNS = tuple(f"player_{seat + 1}" for seat in range(MOST_PLAYERS))
MATCH_COLUMNS = (
    *("id", "date", "first_dealer", "kind", "status", "last_revision", "seating"),
    *("deleted", "rules", "disputes", *PLAYER_COLUMNS),
)
SELECT_MATCHES = f"SELECT seq, {', '.join(MATCH_COLUMNS)} FROM matches"

_parse_rules = lru_cache(maxsize=64)(parse_rules)


def match_values(match: Match) -> dict[str, object]:
    values = [
        *(match.id, match.date.isoformat(), match.first_dealer, match.kind, match.status),
        *(match.last_revision, seating_to_text(match.seating), int(match.deleted)),
        *(format_rules(match.rules), " ".join(sorted(map(str, match.disputes)))),
        *(*match.players, *[None] * (MOST_PLAYERS - match.size)),
    ]
    return dict(zip(MATCH_COLUMNS, values, strict=True))


def read_match(db: Database, row: Sequence[Any]) -> Match:
    seq, match_id, date, dealer, kind, status, revision, seating, deleted, *rest = row
    rules, disputes, *players = rest
    hands = db.conn.execute(
        "SELECT entry, dealer, revision FROM hands WHERE match = ? ORDER BY number", [seq]
    )
    return Match(
        id=match_id,
        date=datetime.date.fromisoformat(date),
        players=tuple(players[: len(seating)]),
        first_dealer=dealer,
        kind=Kind(kind),
        hands=tuple(SavedHand(read_entry(text, seat), saved) for text, seat, saved in hands),
        ended=status == Status.ENDED,
        last_revision=revision,
        seating=parse_seating(seating),
        deleted=bool(deleted),
        rules=_parse_rules(rules),
        disputes=frozenset(int(each) if each.isdigit() else each for each in disputes.split()),
    )


@lru_cache(maxsize=1024)
def read_entry(text: str, dealer: Seat | None) -> Entry:
    entry = entry_from_text(text)
    return entry if dealer is None else replace(entry, dealer=dealer)
