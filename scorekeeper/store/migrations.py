"""The schema. A released migration never changes: add another below it."""

import json

from sqlite_utils import Database, Migrations

from ..jazz.match import Match
from ..jazz.names import told_apart
from ..sync.fields import NAMES
from ..sync.versions import Source
from . import matches, players, results, saving, settings, versions
from .connection import run_script
from .format_1 import write_versions
from .format_2 import write_facts

migrations = Migrations("scorekeeper")

_FIRST_SCHEMA = """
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


@migrations()
def first_schema(db: Database) -> None:
    run_script(db, _FIRST_SCHEMA)


_SECOND_SCHEMA = """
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


@migrations()
def versions_and_house_rules(db: Database) -> None:
    run_script(db, _SECOND_SCHEMA)
    write_versions(db)
    db.table("history").drop()


@migrations()
def plain_table_names(db: Database) -> None:
    db.rename_table("ratings", "reviews")
    db.rename_table("requests", "idempotency_keys")


@migrations()
def looser_name_keys(db: Database) -> None:
    players.key_again(db)


@migrations()
def copied_matches(db: Database) -> None:
    """Before this, a setting noted the last match in the last backup, and those still open."""
    db.execute("ALTER TABLE matches ADD copied INTEGER NOT NULL DEFAULT 0")
    last, then_open = json.loads(settings.read(db, "last_copy") or "[0, []]")
    where = "seq <= ? AND seq NOT IN (SELECT value FROM json_each(?))"
    db.execute(f"UPDATE matches SET copied = 1 WHERE {where}", [last, json.dumps(then_open)])
    db.table("settings").delete_where("name = 'last_copy'")


_THIRD_SCHEMA = """
CREATE TABLE facts (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    parents TEXT NOT NULL,
    salt INTEGER NOT NULL,
    at INTEGER NOT NULL,
    request_key TEXT UNIQUE
);
CREATE INDEX facts_by_field ON facts (field)
"""


@migrations()
def facts_as_versions(db: Database) -> None:
    run_script(db, _THIRD_SCHEMA)
    write_facts(db)
    db.table("seasons").drop()
    db.table("merges").drop()
    db.table("settings").delete_where("name = 'stake'")


@migrations()
def deletions_alone(db: Database) -> None:
    db.execute(
        "CREATE TABLE deletions (id TEXT PRIMARY KEY, versions TEXT NOT NULL, seen TEXT NOT NULL)"
    )


def apply_all(db: Database) -> None:
    """Matches that this release reads differently are read again. That comes last, since today's
    code writes today's tables."""
    migrations.apply(db)
    for match_id in sorted({*results.outdated(db), *matches.ids_disputed_or_deleted(db)}):
        _read_again(db, matches.load(db, match_id, even_deleted=True))
    players.choose_spellings(
        db, [name for (name,) in db.execute("SELECT DISTINCT name FROM results")]
    )


def _read_again(db: Database, match: Match) -> None:
    """Two who sat together, and now have one name, are told apart with no question."""
    log = versions.load(db, match.id)
    added = [
        log.write(NAMES[origin], new, Source.MIGRATED, 0)
        for origin, old, new in zip(
            match.seating, match.players, told_apart(match.players), strict=True
        )
        if new != old and NAMES[origin] not in match.disputes
    ]
    saving.save(db, match.id, match, log, added)
