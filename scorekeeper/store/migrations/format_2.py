"""Format 2, of release 2.0: a match's history becomes versions.

Nothing here is random, and the history is replayed in order. So two copies of one database get the
same versions, and an older copy gets the first of a newer copy's.
"""

import datetime
import json
from collections.abc import Iterator
from itertools import groupby, product
from string import ascii_lowercase, digits
from typing import Any

from sqlite_utils import Database

from .frozen import DERIVED, MIGRATED, run_script, version

_SCHEMA = """
ALTER TABLE matches ADD player_4 TEXT;
ALTER TABLE matches ADD player_5 TEXT;
ALTER TABLE matches ADD rules TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD disputes TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD turn TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD joined TEXT NOT NULL DEFAULT '';
CREATE INDEX disputed_matches ON matches (seq) WHERE disputes != '';
CREATE INDEX joined_matches ON matches (joined) WHERE joined != '';
ALTER TABLE results ADD uncounted INTEGER NOT NULL DEFAULT 0;

CREATE TABLE versions (
    match INTEGER NOT NULL REFERENCES matches,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    parents TEXT NOT NULL,
    salt INTEGER NOT NULL,
    at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (match, position)
) WITHOUT ROWID;

CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, colour INTEGER NOT NULL);
CREATE TABLE merges (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    into_name TEXT NOT NULL,
    renamed TEXT NOT NULL
);
CREATE TABLE seasons (name TEXT PRIMARY KEY, first TEXT NOT NULL, last TEXT NOT NULL)
"""
_PACK = [rank + suit for suit, rank in product("SHDC", [*"6789", "10", *"JQKA"])]
_LETTERS = dict(zip(_PACK, digits + ascii_lowercase, strict=True))

Row = dict[str, Any]


def versions_and_house_rules(db: Database) -> None:
    run_script(db, _SCHEMA)
    matches = list(db.table("matches").rows_where("deleted < 2", order_by="date, seq"))
    for _, same_date in groupby(matches, key=lambda match: match["date"]):
        rows = list(same_date)
        ids = [match["id"] for match in rows]
        for at, match in enumerate(rows):
            _write_versions(db, match, turn="" if ids == sorted(ids) else f"{at:05}")
    db.table("history").drop()


def _write_versions(db: Database, match: Row, turn: str) -> None:
    seating, rows, latest = match["seating"], list[Row](), dict[str, Row]()

    def write(field: str, value: str, salt: int, at: int, revision: int) -> None:
        before = latest.get(field, {"id": "", "value": ""})
        if value != before["value"]:
            latest[field] = version(field, value, before["id"], salt, at)
            place = {"match": match["seq"], "position": len(rows), "revision": revision}
            rows.append(latest[field] | place)

    dealer = seating[match["first_dealer"]]
    beginning = {
        "kind": f"{match['kind']} 3",
        "date": match["date"],
        "seats": "012",
        "dealer": dealer,
    }
    names = {f"name{origin}": match[f"player_{seating.index(origin) + 1}"] for origin in "012"}
    for field, value in (beginning | names).items():
        write(field, value, DERIVED, 0, 0)
    for field, value, at, revision in _history(db, match["seq"]):
        write(field, value, MIGRATED, at, revision)
    entries = sum(row["field"].startswith("hand") and bool(row["value"]) for row in rows)
    ending = {
        "seats": seating,
        "ended": "1" if match["status"] == "ended" else "",
        "deleted": str(entries) if match["deleted"] else "",
        "turn": turn,
    }
    for field, value in ending.items():
        write(field, value, MIGRATED, 0, match["last_revision"])
    db.table("versions").insert_all(rows)
    db.table("matches").update(match["seq"], {"turn": turn})


def _history(db: Database, seq: int) -> Iterator[tuple[str, str, int, int]]:
    for row in db.table("history").rows_where("match = ?", [seq], order_by="revision"):
        when = int(datetime.datetime.fromisoformat(row["at"]).timestamp()), row["revision"]
        hand = _hand(json.loads(row["entry"]), row["dealer"], row["seating"])
        yield "seats", row["seating"], *when
        yield f"hand{row['number']}", "" if row["action"] == "taken_back" else hand, *when


def _hand(entry: Row, dealer: int | None, seating: str) -> str:
    """The entry is by seat, and the text by origin. `seating` has each seat's origin."""

    def by_origin(values: list[Any]) -> str:
        ordered = (values[seating.index(origin)] for origin in "012")
        return ",".join("" if each is None else str(each) for each in ordered)

    if "plays" in entry:
        leader = 0 if dealer is None else (dealer + 1) % 3
        order = seating[leader:] + seating[:leader]
        parts = {"y": _letters(entry["plays"]), "s": "" if order == "012" else ",".join(order)}
    else:
        piles = [_letters(sorted(pile, key=_PACK.index)) for pile in entry.get("captured", ())]
        parts = {"c": by_origin(piles)} if piles else {"p": by_origin(entry["points"])}
        tricks = by_origin(entry.get("tricks") or [None] * 3)
        parts |= {"t": "" if tricks == ",," else tricks, "u": entry.get("trump") or ""}
    parts["d"] = "" if dealer is None else seating[dealer]
    return " ".join(letter + part for letter, part in parts.items() if part)


def _letters(cards: list[str]) -> str:
    return "".join(map(_LETTERS.__getitem__, cards))
