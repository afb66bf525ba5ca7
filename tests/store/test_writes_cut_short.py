"""A limit on the size of files stands in for a full disk, and for a kill in mid-write."""

import io
import multiprocessing
import os
import shutil
import signal
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from harness.server import ROOT
from scorekeeper.app import backups
from scorekeeper.store import restoring
from scorekeeper.store.connection import StorageError
from scorekeeper.store.integrity import audit
from scorekeeper.store.opening import open_database
from tests.support.copies import Copy

resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork")

HAND = {"points": [60, 52, 40]}
RELEASED = ROOT / "tests" / "released" / "1.0" / "scorekeeper.db"
CUTS = 12


def cut_short(work, path, most_bytes, *, killed):
    """Runs `work` in a process of its own. Gives what it had confirmed by its end."""
    reader, writer = multiprocessing.Pipe(duplex=False)

    def run():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        with suppress(StorageError, sqlite3.Error, AssertionError):
            work(path, writer.send)
        os._exit(0)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    confirmed = []
    while reader.poll():
        confirmed.append(reader.recv())
    return confirmed


def checkpoint(db):
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def saving(path, confirm):
    copy = Copy(path)
    for _ in range(15):
        confirm(copy.new_match(*[HAND] * 6))
        checkpoint(copy.db)


def importing(path, confirm):
    copy = Copy(path)
    rows = [f"2026-03-{day:02},Per,{60 + day},Siri,52,Liv,{40 - day}" for day in range(1, 29)]
    sheet = "\n".join(["date,player_1,points_1,player_2,points_2,player_3,points_3", *rows])
    file = (io.BytesIO(sheet.encode()), "sheet.csv")
    copy.press(copy.press(copy.open("/receive"), "See what it holds", file=file), "Import")
    for match in copy.all_matches():
        confirm(match["id"])
    checkpoint(copy.db)


def opening(path, _):
    checkpoint(open_database(path))


def in_use(path):
    """Larger than the log grows, so that it is a checkpoint that meets the limit."""
    with closing(open_database(path)) as db:
        db.execute("INSERT INTO settings VALUES ('ballast', zeroblob(3000000))")
        db.vacuum()


def released(path):
    shutil.copy(RELEASED, path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA journal_mode = WAL")


def put_back(path):
    """A copy from the backups folder has no log yet, so it is migrated with a journal."""
    with closing(sqlite3.connect(RELEASED.as_uri() + "?immutable=1", uri=True)) as db:
        db.execute("VACUUM INTO ?", [str(path)])


def ids_in(path):
    with closing(open_database(path)) as db:
        assert not audit(db).faults
        return {each for (each,) in db.execute("SELECT id FROM matches")}


@pytest.mark.parametrize("killed", [False, True], ids=["disk full", "killed"])
@pytest.mark.parametrize(
    ("prepare", "work"),
    [
        (in_use, saving),
        (in_use, importing),
        (released, opening),
        (put_back, opening),
        (Path.touch, opening),
    ],
    ids=["saves", "an import", "a migration", "a migration of a backup", "the first start"],
)
@pytest.mark.long
def test_whatever_was_confirmed_opens_whole(tmp_path, prepare, work, killed):
    prepare(start := tmp_path / "start.db")
    had = ids_in(shutil.copy(start, tmp_path / "before.db"))
    cut_short(work, whole := shutil.copy(start, tmp_path / "whole.db"), 2**40, killed=killed)
    least, most = start.stat().st_size, whole.stat().st_size
    assert least < most
    for most_bytes in range(least + 1, most, (most - least) // CUTS):
        path = shutil.copy(start, tmp_path / f"{most_bytes}.db")
        confirmed = cut_short(work, path, most_bytes, killed=killed)
        assert ids_in(path) >= {*had, *confirmed}, most_bytes


def test_no_save_is_confirmed_between_a_restores_copy_and_its_replacing(path, monkeypatch):
    ours, other, statuses = Copy(path), Copy(path), []
    backup, match = backups.take(ours.db), ours.new_match()
    other.db.execute("PRAGMA busy_timeout = 1")

    def save_first(*databases, replace=restoring.replace_with):
        statuses.append(other.put(match, 1, HAND)[0])
        replace(*databases)

    monkeypatch.setattr(restoring, "replace_with", save_first)
    backups.restore(ours.db, path, backup)
    assert (statuses, ours.all_matches()) == ([503], [])


@pytest.mark.parametrize("share", [0.5, 1.01], ids=["the copy", "its migration"])
def test_a_backup_with_no_room_to_be_opened_is_not_called_damaged(path, share):
    data = RELEASED.read_bytes()

    def preview(path, tell):
        try:
            backups.preview(sqlite3.connect(":memory:"), data)
        except Exception as error:
            tell(repr(error))

    told = cut_short(preview, path, int(len(data) * share), killed=False)
    assert told == ["StorageError('disk_full')"]


def test_a_backup_with_no_folder_to_be_opened_in_is_refused_in_words(path, monkeypatch):
    ours = Copy(path)
    file = (io.BytesIO(backups.take(ours.db)), "x.db")
    monkeypatch.setattr(tempfile, "tempdir", str(path / "nowhere"))
    page = ours.press(ours.open("/receive"), "See what it holds", file=file)
    assert (page.status, "A file is in the way" in page.text) == (503, True)
