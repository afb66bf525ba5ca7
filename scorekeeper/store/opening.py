"""Opening the database file: make it, or check it and bring it up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from ..jazz.match import Match
from ..jazz.names import told_apart
from ..sync.fields import name_field
from ..sync.versions import Source
from . import backups, matches, players, results, saving, settings, versions
from .connection import StorageError, connect, file_error, storage_error, write_transaction
from .migrations import migrations

APPLICATION_ID = int.from_bytes(b"JAZZ")


def default_path() -> Path:
    from platformdirs import user_data_path  # Late, since a phone does not need it.

    return user_data_path("jazz-scorekeeper", appauthor=False) / "scorekeeper.db"


def open_database(path: Path) -> Database:
    """A file that is not ours, not sound or too new is refused before anything is written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        elif not path.stat().st_size and _has_held_data(path):
            raise StorageError("database_empty")
        if Path(f"{path.resolve()}-journal").exists():
            connect(path).close()  # Only a connection that may write undoes a half-made change.
        if not _is_blank(path):
            _refuse_if_unsound(path)
        db = connect(path)
        try:
            _bring_up_to_date(db, path)
        except BaseException:
            db.close()
            raise
    except OSError as error:
        refusal = file_error(error, path.parent)
        is_read_only = refusal.code == "folder_forbidden"
        raise StorageError("database_read_only") if is_read_only else refusal from None
    except sqlite3.Error as error:
        raise storage_error(error) from None
    return db


def _has_held_data(path: Path) -> bool:
    """An empty file is a fine place for a new database, unless it is an old one cut to nothing."""
    return bool(backups.copies_of(path, backups.DAILY)) or _has_log(path)


def _has_log(path: Path) -> bool:
    return Path(f"{path.resolve()}-wal").exists()


def _is_blank(path: Path) -> bool:
    # `immutable` leaves no trace beside someone else's file, but it also ignores the log.
    # A file whose checkpoint was cut short is whole only together with its log.
    with closing(connect(path, "mode=ro" if _has_log(path) else "mode=ro&immutable=1")) as db:
        if db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
            return False
        if db.execute("PRAGMA page_count").fetchone()[0] or path.stat().st_size:
            raise StorageError("database_foreign")
    return True


def _refuse_if_unsound(path: Path) -> None:
    with closing(connect(path, "mode=ro")) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StorageError("database_damaged")
        known = {migration.name for migration in migrations.pending(Database(memory=True))}
        if any(applied.name not in known for applied in migrations.applied(db)):
            raise StorageError("database_newer")


def _bring_up_to_date(db: Database, path: Path) -> None:
    if pending := migrations.pending(db):
        if migrations.applied(db):
            backups.copy_before_migration(db, path, pending[0].name)
        with write_transaction(db):
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            migrations.apply(db)
            refresh_derived_tables(db)
    settings.ensure_secrets(db)
    # Last, so that the application id is in the main file, where the next start looks for it.
    db.execute("PRAGMA journal_mode = WAL")


def refresh_derived_tables(db: Database) -> None:
    """After a migration: derive again what an earlier release derived differently."""
    players.rekey(db)
    tables = matches.all_tables(db)
    for table in tables:
        players.register(db, table)
    for match_id in sorted({*results.outdated(db), *matches.ids_disputed_or_deleted(db)}):
        _read_again(db, matches.load(db, match_id, even_deleted=True))
    players.choose_spellings(db, {name for table in tables for name in table})


def _read_again(db: Database, match: Match) -> None:
    """Two who sat together, and now have one name, are told apart with no question."""
    log = versions.load(db, match.id)
    added = [
        log.write(name_field(origin), new, Source.MIGRATED, 0)
        for origin, old, new in zip(
            match.seating, match.players, told_apart(match.players), strict=True
        )
        if new != old and name_field(origin) not in match.disputes
    ]
    saving.save(db, match.id, match, log, added)
