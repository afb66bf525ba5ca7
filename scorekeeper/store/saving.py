"""The one write of a match, and the keys that make a repeated request harmless."""

import datetime
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.match import Match, MatchKind, SavedHand
from ..sync.checking import require_room
from ..sync.fields import HAND_NUMBERS, hand_field, is_name
from ..sync.reading import ResolvedMatch, read
from ..sync.renaming import follow_merges
from ..sync.versions import Log, Version
from . import facts, games, group, matches, players, results, versions

_SqlRow = tuple[object, ...]


class Rows(NamedTuple):
    """What a change writes."""

    match_id: str
    date: datetime.date
    columns: dict[str, object]
    """Those of the match's own row that change."""
    log: list[Version]
    """All of the match's versions, with the new ones last."""
    revisions: list[int]
    """One for each new version."""
    hands: list[_SqlRow]
    keep_hands: int | None
    """How many hands remain, if any was taken back."""
    results: list[_SqlRow]
    players: Sequence[str]
    """Empty unless they have changed, or the match is deleted or brought back."""
    former_players: Sequence[str]
    outdates_game: bool


def save(
    db: Database, match_id: str, before: Match | None, log: Log, added: list[Version]
) -> Match:
    """Call in the transaction that loaded `before`."""
    if any(is_name(each.field) for each in added):
        spellings = facts.spellings(db)
        added = added + follow_merges(log, spellings.new_names, spellings.known, added[-1].at)
    reading = resolve_with_revisions(match_id, before, log, added)
    write(db, rows_for(before, log, len(added), reading))
    return reading.match


def resolve_with_revisions(
    match_id: str, before: Match | None, log: Log, added: list[Version]
) -> ResolvedMatch:
    """The match with the versions just `added` to `log`, and with this database's revisions."""
    reading = read(match_id, log)
    require_room(log, reading.match)
    touched = {version.field for version in added}
    match, old_hands = reading.match, before.hands if before else ()
    revision, hands = before.last_revision if before else 0, []
    for number, (entry, _) in enumerate(match.hands, start=1):
        old = old_hands[number - 1] if number <= len(old_hands) else None
        if old is None or old.entry != entry or hand_field(number) in touched:
            revision += 1
            old = SavedHand(entry, revision)
        hands.append(old)
    revision += len(hands) < len(old_hands)
    if before and before.seating != match.seating:
        # A correction made for the old seats must not pass as current.
        hands = [SavedHand(each.entry, before.last_revision + n) for n, each in enumerate(hands, 1)]
        revision = max(revision, before.last_revision + len(hands))
    return reading._replace(match=replace(match, hands=tuple(hands), last_revision=revision))


def rows_for(before: Match | None, log: Log, added: int, reading: ResolvedMatch) -> Rows:
    """The last `added` versions of `log` are new, and give `reading`."""
    after, old_hands = reading.match, before.hands if before else ()
    columns = matches.columns_of(after)
    if before:  # Naming an unchanged column would still rewrite its indexes.
        columns = dict(columns.items() - matches.columns_of(before).items())
    if reading.joined:
        columns |= {"joined": reading.joined, "deleted": matches.GONE}
    if reading.turn:
        columns["turn"] = reading.turn
    # Random, not counted: after a backup is restored, a count would repeat what phones have seen.
    columns["version"] = secrets.token_hex(8)
    if added:
        columns["copied"] = 0

    def revision_of(version: Version) -> int:
        number = HAND_NUMBERS.get(version.field, 0)
        return after.hands[number - 1].revision if after.has_hand(number) else after.last_revision

    every_version = list(log)
    has_other_players = not before or before.players != after.players or "deleted" in columns
    return Rows(
        after.id,
        after.date,
        columns,
        every_version,
        revisions=list(map(revision_of, every_version[len(log) - added :])),
        hands=[
            matches.hand_row(number, hand)
            for number, hand in enumerate(after.hands, start=1)
            if number > len(old_hands) or hand.revision != old_hands[number - 1].revision
        ],
        keep_hands=len(after.hands) if len(after.hands) < len(old_hands) else None,
        results=[] if after.deleted or reading.joined else results.rows_for(after),
        players=after.players if has_other_players else (),
        former_players=before.players if before and has_other_players else (),
        outdates_game=after.kind is MatchKind.DIGITAL and len(after.hands) != len(old_hands),
    )


def write(db: Database, rows: Rows) -> None:
    """The match must be stored as it was when the rows were worked out."""
    group.note_change(db, rows.match_id)
    first, values = len(rows.log) - len(rows.revisions), list(rows.columns.values())
    if first:
        [(seq,)] = db.conn.execute("SELECT seq FROM matches WHERE id = ?", [rows.match_id])
        settings = ", ".join(f"{name} = ?" for name in rows.columns)
        db.conn.execute(f"UPDATE matches SET {settings} WHERE seq = ?", [*values, seq])
    else:
        query = f"INSERT INTO matches ({', '.join(rows.columns)}) VALUES ({_blanks(len(values))})"
        seq = db.conn.execute(query, values).lastrowid
    added = map(versions.row_of, range(first, len(rows.log)), rows.log[first:], rows.revisions)
    _insert(db, "versions", seq, added)
    _insert(db, "hands", seq, rows.hands)
    _insert(db, "results", seq, rows.results)
    if rows.keep_hands is not None:
        matches.delete_hands_after(db, seq, rows.keep_hands)
    if len(rows.results) < len(rows.former_players) or not rows.results:
        results.remove(db, seq, kept=len(rows.results))
    if rows.players:
        players.register(db, rows.players)
        players.choose_spellings(db, {*rows.players, *rows.former_players})
    if rows.outdates_game:
        games.discard(db, rows.match_id)


def _insert(db: Database, table: str, seq: int, rows: Iterable[_SqlRow]) -> None:
    """Plain SQL, since `insert_all` would look the table up anew for every match."""
    if whole := [(seq, *row) for row in rows]:
        query = f"INSERT OR REPLACE INTO {table} VALUES ({_blanks(len(whole[0]))})"
        db.conn.executemany(query, whole)


def _blanks(count: int) -> str:
    return ", ".join("?" * count)


def match_of_key(db: Database, key: str | None) -> str | None:
    query = "SELECT id FROM idempotency_keys JOIN matches ON seq = match WHERE key = ?"
    row = db.conn.execute(query, [key]).fetchone() if key else None
    return row[0] if row else None


def remember_key(db: Database, key: str | None, match_id: str) -> None:
    if key:
        query = "INSERT INTO idempotency_keys SELECT ?, seq FROM matches WHERE id = ?"
        db.conn.execute(query, [key, match_id])
