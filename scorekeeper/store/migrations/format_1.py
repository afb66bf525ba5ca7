"""Format 1, of release 1.0."""

from sqlite_utils import Database

from .frozen import run_script

_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE matches (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    player_1 TEXT NOT NULL,
    player_2 TEXT NOT NULL,
    player_3 TEXT NOT NULL,
    first_dealer INTEGER NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    last_revision INTEGER NOT NULL,
    seating TEXT NOT NULL,
    version TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX matches_by_date ON matches (deleted, date, seq);
CREATE INDEX open_matches ON matches (date, seq) WHERE status = 'open' AND deleted = 0;
CREATE TABLE hands (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    entry TEXT NOT NULL,
    dealer INTEGER,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
CREATE TABLE history (
    match INTEGER NOT NULL REFERENCES matches,
    revision INTEGER NOT NULL,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    entry TEXT NOT NULL,
    dealer INTEGER,
    seating TEXT NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (match, revision)
) WITHOUT ROWID;
CREATE TABLE requests (
    key TEXT PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches
) WITHOUT ROWID;
CREATE TABLE results (
    match INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    date TEXT NOT NULL,
    place INTEGER,
    hands INTEGER NOT NULL,
    total INTEGER NOT NULL,
    middle INTEGER NOT NULL,
    over_100 INTEGER NOT NULL,
    no_trick INTEGER NOT NULL,
    all_tricks INTEGER NOT NULL,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE TABLE games (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, state TEXT NOT NULL);
CREATE TABLE ratings (
    record TEXT NOT NULL,
    position INTEGER NOT NULL,
    rating TEXT NOT NULL,
    PRIMARY KEY (record, position)
) WITHOUT ROWID
"""


def first_schema(db: Database) -> None:
    run_script(db, _SCHEMA)
