"""The entry that each hand of a match now has."""

from dataclasses import replace
from functools import lru_cache

from sqlite_utils import Database

from ..formats.entries import entry_from_text, entry_to_text
from ..jazz.entries import Entry
from ..jazz.match import SavedHand
from ..jazz.seats import Seat


def load(db: Database, seq: int) -> tuple[SavedHand, ...]:
    query = "SELECT entry, dealer, revision FROM hands WHERE match = ? ORDER BY number"
    rows = db.conn.execute(query, [seq])
    return tuple(SavedHand(entry_of(text, dealer), revision) for text, dealer, revision in rows)


@lru_cache(maxsize=1024)
def entry_of(text: str, dealer: Seat | None) -> Entry:
    entry = entry_from_text(text)
    return entry if dealer is None else replace(entry, dealer=dealer)


def row_of(number: int, hand: SavedHand) -> tuple[object, ...]:
    return number, hand.revision, entry_to_text(hand.entry), hand.entry.dealer


def keep_first(db: Database, seq: int, count: int) -> None:
    db.table("hands").delete_where("match = ? AND number > ?", [seq, count])
