"""Giving the matches of a format 1 database their versions.

Nothing here is random, and the history is replayed in order. So two copies of one database get
the same versions, and an older copy gets the first of a newer one's.
"""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from sqlite_utils import Database

from ..formats.notation import parse_seating
from ..jazz.match import Match
from ..jazz.rules import JAZZ
from ..jazz.seats import SEATS, picked, trio
from ..sync import fields
from ..sync.hand_text import TAKEN_BACK, hand_to_text
from ..sync.versions import Log, Source
from . import hands, matches, players, saving, versions

# The columns that `matches.from_row` takes, as a format 1 row has them.
_MATCHES = """SELECT seq, id, date, first_dealer, kind, status, last_revision, seating, deleted,
    '', '', player_1, player_2, player_3 FROM matches WHERE deleted < 2 ORDER BY date, seq"""
_HISTORY = """SELECT revision, number, action, entry, dealer, seating, at FROM history
    WHERE match = ? ORDER BY revision"""


def write_versions(db: Database) -> None:
    for _, same_date in groupby(db.execute(_MATCHES).fetchall(), key=lambda row: row[2]):
        rows = list(same_date)
        turns = fields.turns_for([row[1] for row in rows])
        for row, turn in zip(rows, turns, strict=True):
            _write_match(db, row[0], matches.from_row(db, row), turn)


def _write_match(db: Database, seq: int, match: Match, turn: str) -> None:
    log = Log()
    first_seated = replace(
        match,
        players=picked(match.players, trio(map(match.seating.index, SEATS))),
        first_dealer=match.seating[match.first_dealer],
        seating=SEATS,
        hands=(),
        ended=False,
        deleted=False,
    )
    begun = fields.write_changes(log, None, first_seated, Source.DERIVED, 0)
    written = [(each, 0) for each in begun]
    for field, value, at, revision in _changes(db, seq, match, log, turn):
        if value != next((each.value for each in log.live(field)), ""):
            written.append((log.write(field, value, Source.MIGRATED, at), revision))
    rows = [versions.row_of(at, *each) for at, each in enumerate(written)]
    saving.insert(db, "versions", seq, rows)
    if turn:
        db.table("matches").update(seq, {"turn": turn})
    players.note(db, match.players)


def _changes(
    db: Database, seq: int, match: Match, log: Log, turn: str
) -> Iterator[tuple[str, str, int, int]]:
    for revision, number, action, text, dealer, seating, when in db.execute(_HISTORY, [seq]):
        at = int(datetime.datetime.fromisoformat(when).timestamp())
        yield fields.SEATING, seating, at, revision
        value = hand_to_text(hands.entry_of(text, dealer), parse_seating(seating), JAZZ)
        yield (
            fields.hand_field(number),
            TAKEN_BACK if action == "taken_back" else value,
            at,
            revision,
        )
    last = match.last_revision
    yield fields.SEATING, fields.seating_to_text(match.seating), 0, last
    yield fields.ENDED, fields.values_of(match)[fields.ENDED], 0, last
    yield fields.DELETED, str(fields.entries_in(log)) if match.deleted else "", 0, last
    yield fields.TURN, turn, 0, last
