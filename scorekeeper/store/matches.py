"""Reading matches and their hands. `saving` writes them."""

import datetime
import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from sqlite_utils import Database

from ..club.periods import EVERYTHING, Scope
from ..formats.entries import entry_from_text, entry_to_text
from ..formats.ids import id_from_content
from ..formats.notation import format_rules, parse_rules
from ..jazz.entries import FLAGS, Entry
from ..jazz.errors import MalformedError, NotFoundError
from ..jazz.match import Match, MatchKind, SavedHand, Status
from ..jazz.names import name_key
from ..jazz.seats import MAX_PLAYERS, SEATS, Seat
from ..sheets.csv_export import ExtraColumns
from ..sync.fields import lineup_from_text, lineup_to_text
from .connection import read_transaction, write_transaction

GONE = 2
"""In `deleted`: the match has become a part of another, and cannot be brought back."""
MAX_OF_A_DAY = 60

_PLAYERS = tuple(f"player_{seat + 1}" for seat in range(MAX_PLAYERS))
SELECT = f"""SELECT seq, id, date, first_dealer, kind, status, last_revision, seating, deleted,
    friendly, rules, disputes, {", ".join(_PLAYERS)} FROM matches"""
_AFTER_ALL_DATES = "9999-99"
_NEWEST_FIRST = "ORDER BY date DESC, seq DESC"

_parse_rules = lru_cache(maxsize=64)(parse_rules)


def columns_of(match: Match) -> dict[str, object]:
    return {
        "id": match.id,
        "date": match.date.isoformat(),
        "first_dealer": match.first_dealer,
        "kind": match.kind,
        "status": match.status,
        "last_revision": match.last_revision,
        "seating": lineup_to_text(match.lineup),
        "deleted": int(match.deleted),
        "friendly": int(match.friendly),
        "rules": format_rules(match.rules),
        "disputes": " ".join(sorted(map(str, match.disputes))),
    } | dict(zip_longest(_PLAYERS, match.players))


def from_row(db: Database, row: Sequence[Any]) -> Match:
    """`row` has the columns of SELECT."""
    seq, match_id, date, dealer, kind, status, revision, lineup, deleted, *rest = row
    friendly, rules, disputes, *players = rest
    seating, left = lineup_from_text(lineup)
    return Match(
        id=match_id,
        date=datetime.date.fromisoformat(date),
        players=tuple(players[: len(seating)]),
        first_dealer=dealer,
        kind=MatchKind(kind),
        hands=_load_hands(db, seq),
        ended=status == Status.ENDED,
        last_revision=revision,
        seating=seating,
        left=left,
        friendly=bool(friendly),
        deleted=bool(deleted),
        rules=_parse_rules(rules),
        disputes=frozenset(int(each) if each.isdigit() else each for each in disputes.split()),
    )


def _within(scope: Scope) -> tuple[str, list[object]]:
    """A condition on `matches`, and its values."""
    clause, values = "matches.date BETWEEN ? AND ?", list[object](scope.period.as_text)
    if scope.player:
        clause += " AND EXISTS (SELECT 1 FROM results WHERE results.match = seq AND player = ?)"
        values.append(name_key(scope.player))
    return clause + ("" if scope.digital else " AND matches.kind = 'table'"), values


def _select(db: Database, clauses: str, values: Iterable[object] = ()) -> Iterator[Match]:
    with read_transaction(db):
        for row in db.conn.execute(f"{SELECT} {clauses}", list(values)):
            yield from_row(db, row)


def _ids(db: Database, where: str, *values: object) -> list[str]:
    return [row["id"] for row in db.table("matches").rows_where(where, values, select="id")]


def find(db: Database, match_id: str, *, even_deleted: bool = False) -> Match | None:
    found = list(_select(db, "WHERE id = ? AND deleted <= ?", [match_id, even_deleted]))
    return found[0] if found else None


def find_even_joined(db: Database, match_id: str) -> Match | None:
    return next(iter(list(_select(db, "WHERE id = ?", [match_id]))), None)


def load(db: Database, match_id: str, *, even_deleted: bool = False) -> Match:
    if match := find(db, match_id, even_deleted=even_deleted):
        return match
    raise _missing(db, match_id)


class State(NamedTuple):
    version: str
    """Differs after any change to the match."""
    deleted: int
    joined: str
    """The id of the match that it has become a part of."""


def state(db: Database, match_id: str) -> State | None:
    query = "SELECT version, deleted, joined FROM matches WHERE id = ?"
    row = db.conn.execute(query, [match_id]).fetchone()
    return State(*row) if row else None


def version(db: Database, match_id: str) -> str:
    if (found := state(db, match_id)) and not found.deleted:
        return found.version
    raise _missing(db, match_id)


def _missing(db: Database, match_id: str) -> NotFoundError:
    if not (found := state(db, match_id)):
        return NotFoundError("no_such_match")
    if found.joined:
        return NotFoundError("match_joined", into=found.joined)
    return NotFoundError("match_deleted")


class Page(NamedTuple):
    matches: list[Match]
    next: str | None
    """The match after which the next page starts."""


def page(db: Database, size: int, after: str | None = None, *, deleted: bool = False) -> Page:
    """Newest first. A page starts from a match, not a count, so late pages cost no more."""
    start = (_AFTER_ALL_DATES, 0)
    if after is not None:
        start = db.execute("SELECT date, seq FROM matches WHERE id = ?", [after]).fetchone()
        if start is None:
            raise MalformedError("bad_page")
    clauses = f"WHERE deleted = ? AND (date, seq) < (?, ?) {_NEWEST_FIRST} LIMIT ?"
    found = list(_select(db, clauses, [deleted, *start, size + 1]))
    return Page(found[:size], found[size - 1].id if len(found) > size else None)


def in_progress(db: Database, limit: int) -> list[Match]:
    clauses = f"INDEXED BY open_matches WHERE status = 'open' AND deleted = 0 {_NEWEST_FIRST}"
    return list(_select(db, f"{clauses} LIMIT ?", [limit]))


def oldest_first(db: Database, scope: Scope = EVERYTHING) -> Iterator[Match]:
    """One at a time, all as they stood at one moment."""
    within, values = _within(scope)
    return _select(db, f"WHERE deleted = 0 AND {within} ORDER BY date, seq", values)


def count_by_date(
    db: Database, scope: Scope, before: datetime.date | None, limit: int
) -> list[tuple[datetime.date, int]]:
    """The latest first."""
    within, values = _within(scope)
    query = f"""SELECT date, count(*) FROM matches WHERE deleted = 0 AND {within} AND date < ?
        GROUP BY date ORDER BY date DESC LIMIT ?"""
    rows = db.execute(query, [*values, str(before or _AFTER_ALL_DATES), limit])
    return [(datetime.date.fromisoformat(date), count) for date, count in rows]


def disputed(db: Database, limit: int) -> list[Match]:
    """Those with something for a player to settle."""
    clauses = """INDEXED BY disputed_matches WHERE disputes != ''
        AND (deleted = 0 OR deleted = 1 AND disputes LIKE '%deleted%') ORDER BY seq DESC LIMIT ?"""
    return list(_select(db, clauses, [limit]))


def first_unsettled(db: Database, scope: Scope) -> str | None:
    """The id of the oldest match that counts, and is open or in dispute."""
    within, values = _within(scope)
    query = f"""SELECT id FROM matches WHERE deleted = 0 AND {within} AND NOT friendly
        AND (status = 'open' OR disputes != '') AND EXISTS (SELECT 1 FROM hands WHERE match = seq)
        ORDER BY date, seq LIMIT 1"""
    return next((match_id for (match_id,) in db.execute(query, values)), None)


def ids_disputed_or_deleted(db: Database) -> list[str]:
    return _ids(db, "deleted = 1 OR deleted = 0 AND disputes != ''")


def ids_deleted_for_sure(db: Database) -> set[str]:
    """Not those whose deletion is in dispute, since a hand was entered elsewhere."""
    return set(_ids(db, "deleted = 1 AND disputes NOT LIKE '%deleted%'"))


def players_in(db: Database, scope: Scope) -> set[str]:
    within, values = _within(scope)
    query = f"SELECT DISTINCT {', '.join(_PLAYERS)} FROM matches WHERE deleted = 0 AND {within}"
    return {name for row in db.execute(query, values) for name in row if name}


def with_any_of(db: Database, keys: Collection[str]) -> Iterator[Match]:
    """Those in which one of these players sat, and all that are deleted. The latest made first."""
    clauses = f"""WHERE deleted < {GONE} AND (deleted OR seq IN (
        SELECT match FROM results WHERE player IN (SELECT value FROM json_each(?))))"""
    return _select(db, f"{clauses} ORDER BY seq DESC", [json.dumps(list(keys))])


def of_evening(
    db: Database, date: datetime.date, limit: int, kind: MatchKind = MatchKind.TABLE
) -> list[Match]:
    """Newest first."""
    clauses = "WHERE deleted = 0 AND kind = ? AND date = ? ORDER BY seq DESC LIMIT ?"
    return list(_select(db, clauses, [kind, date.isoformat(), limit]))


def versions_of_all(db: Database) -> str:
    """Differs after any change to any match."""
    return db.conn.execute("SELECT group_concat(version) FROM matches").fetchone()[0] or ""


def versions_of_evening(db: Database, date: datetime.date) -> str:
    """Differs after any change to a match of that date."""
    query = "SELECT group_concat(version) FROM matches WHERE deleted = 0 AND date = ?"
    return db.conn.execute(query, [date.isoformat()]).fetchone()[0] or ""


def versions_of_unsettled(db: Database) -> str:
    """Differs after any change to a match that is open or disputed, and when a match is added."""
    query = """SELECT
        (SELECT group_concat(version) FROM matches INDEXED BY open_matches
            WHERE status = 'open' AND deleted = 0),
        (SELECT group_concat(version) FROM matches INDEXED BY disputed_matches
            WHERE disputes != ''),
        (SELECT max(seq) FROM matches)"""
    return repr(db.conn.execute(query).fetchone())


def tables_before(db: Database, date: datetime.date, limit: int) -> list[list[str]]:
    """Who sat together in the latest table matches before a date. Friendly ones are left out."""
    rows = db.execute(
        f"""SELECT {", ".join(_PLAYERS)} FROM matches WHERE deleted = 0 AND kind = 'table'
        AND NOT friendly AND date < ? {_NEWEST_FIRST} LIMIT ?""",
        [date.isoformat(), limit],
    )
    return [list(filter(None, row)) for row in rows]


def all_tables(db: Database) -> list[tuple[str, ...]]:
    """Each party that has sat together, in the order in which they first did."""
    rows = db.execute(f"SELECT {', '.join(_PLAYERS)} FROM matches ORDER BY date, seq")
    return list(dict.fromkeys(tuple(filter(None, row)) for row in rows))


def ids_in(db: Database, scope: Scope = EVERYTHING) -> dict[str, bool]:
    """Oldest first, each with whether it is deleted."""
    within, values = _within(scope)
    query = f"SELECT id, deleted FROM matches WHERE deleted IN (0, 1) AND {within}"
    return dict(db.execute(f"{query} ORDER BY date, seq", values))


def ids_near(db: Database, date: datetime.date) -> list[str]:
    """Of that day and the days on either side, since two phones may differ about midnight."""
    query = """SELECT id FROM matches WHERE deleted IN (0, 1) AND date = date(?, ?)
        ORDER BY seq DESC LIMIT ?"""
    return [
        each
        for step in ("0 days", "-1 days", "1 days")
        for (each,) in db.conn.execute(query, [date.isoformat(), step, MAX_OF_A_DAY])
    ]


def ids_with_players(db: Database, keys: Collection[str]) -> list[str]:
    """Of those in which any of them sat. Deleted matches too."""
    query = f"SELECT id, {', '.join(_PLAYERS)} FROM matches WHERE deleted IN (0, 1) ORDER BY seq"
    return [
        match_id
        for match_id, *names in db.execute(query).fetchall()
        if any(name_key(name) in keys for name in names if name)
    ]


def with_those_joined(db: Database, match_id: str) -> list[str]:
    """The match, and the copies that have become a part of it."""
    family = [match_id]
    for member in family:
        family += _ids(db, "joined = ? AND joined != ''", member)
    return family


def years(db: Database) -> list[int]:
    query = "SELECT DISTINCT substr(date, 1, 4) FROM matches WHERE deleted = 0 ORDER BY 1 DESC"
    return [int(year) for (year,) in db.execute(query)]


def count_started(db: Database, date: datetime.date) -> int:
    return db.table("matches").count_where("deleted IN (0, 1, 2) AND date = ?", [date.isoformat()])


def has_deleted(db: Database) -> bool:
    return bool(db.table("matches").count_where("deleted = 1"))


def has_digital(db: Database) -> bool:
    return bool(db.table("matches").count_where("deleted = 0 AND kind = 'digital'"))


def is_empty(db: Database) -> bool:
    return not db.table("matches").count


def extra_columns(db: Database, scope: Scope) -> ExtraColumns:
    """Without loading the matches, so that an export can begin with its header."""
    within, values = _within(scope)
    query = f"""SELECT max(player_4 NOT NULL), max(player_5 NOT NULL), max(rules != ''),
        max(disputes != ''), max(instr(seating, '-')), max(friendly)
        FROM matches WHERE deleted = 0 AND {within}"""
    fourth, fifth, has_rules, has_disputes, left, friendly = db.execute(query, values).fetchone()
    extras = [flag for flag in FLAGS if _any_entry_has(db, scope, flag)]
    if has_rules and _any_entry_has(db, scope, "last_trick", under_rule="last_trick"):
        extras.append("last_trick")
    extras += ["left"] * bool(left) + ["friendly"] * bool(friendly)
    size = len(SEATS) + bool(fourth) + bool(fifth)
    return ExtraColumns(size, bool(has_rules), frozenset(extras), bool(has_disputes))


def _any_entry_has(db: Database, scope: Scope, key: str, under_rule: str = "") -> bool:
    within, values = _within(scope)
    query = f"""SELECT 1 FROM hands JOIN matches ON hands.match = seq
        WHERE instr(entry, json_quote(?)) AND deleted = 0 AND instr(rules, ?) AND {within}"""
    return bool(db.execute(f"{query} LIMIT 1", [key, under_rule, *values]).fetchone())


def _load_hands(db: Database, seq: int) -> tuple[SavedHand, ...]:
    query = "SELECT entry, dealer, revision FROM hands WHERE match = ? ORDER BY number"
    rows = db.conn.execute(query, [seq])
    return tuple(SavedHand(_entry_of(text, dealer), revision) for text, dealer, revision in rows)


@lru_cache(maxsize=1024)
def _entry_of(text: str, dealer: Seat | None) -> Entry:
    entry = entry_from_text(text)
    return entry if dealer is None else replace(entry, dealer=dealer)


def hand_row(number: int, hand: SavedHand) -> tuple[object, ...]:
    return number, hand.revision, entry_to_text(hand.entry), hand.entry.dealer


def delete_hands_after(db: Database, seq: int, count: int) -> None:
    db.table("hands").delete_where("match = ? AND number > ?", [seq, count])


_AMONG = "id IN (SELECT value FROM json_each(?))"


def state_of_many(db: Database, ids: Sequence[str]) -> str:
    """Differs after any change to these matches."""
    rows = db.execute(f"SELECT version FROM matches WHERE {_AMONG} ORDER BY seq", [json.dumps(ids)])
    return id_from_content(*(version for (version,) in rows))


def mark_copied(db: Database, ids: Sequence[str]) -> None:
    """It holds until a match is next changed."""
    with write_transaction(db):
        db.execute(
            f"UPDATE matches SET copied = 1 WHERE NOT copied AND {_AMONG}", [json.dumps(ids)]
        )


def count_uncopied(db: Database, match_id: str | None = None) -> int:
    """Of all finished table matches, or of just that one."""
    where = "NOT copied AND deleted = 0 AND kind = 'table' AND status != 'open'"
    where, values = (f"id = ? AND {where}", [match_id]) if match_id else (where, [])
    return db.table("matches").count_where(where, values)
