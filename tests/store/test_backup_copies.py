"""The copies that are made each day, before a migration, and on request."""

import datetime
import shutil
import threading

from sqlite_utils import Database, Migrations

from harness.tour import SIX_HANDS
from scorekeeper.hosts.server.daily_backup import copy_daily, keep_copying
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.store import backups, migrations, opening
from tests.support.user import User

HAND = SIX_HANDS[0]


def test_one_copy_a_day_is_made_and_the_last_seven_are_kept(app, user, path):
    db, first_day = app.extensions["host"].db, datetime.date(2026, 1, 1)
    user.new_match()
    for day in range(9):
        copy_daily(db, path, first_day + datetime.timedelta(day))
    last = backups.folder_for(path) / "jazz-2026-01-09.db"
    before = last.read_bytes()
    user.new_match()
    copy_daily(db, path, datetime.date(2026, 1, 9))
    assert sorted(copy.name for copy in last.parent.iterdir()) == [
        f"jazz-2026-01-0{day}.db" for day in range(3, 10)
    ]
    assert last.read_bytes() == before


def test_a_copy_is_made_on_each_day_that_the_server_runs(user, path):
    user.new_match(HAND)
    days, has_seen_all, warnings = [1, 1, 2, 3], threading.Event(), []

    def today():
        if not days:
            has_seen_all.set()
        return datetime.date(2026, 5, days.pop(0) if days else 3)

    stop = keep_copying(path, warnings.append, today, seconds=0.01)
    assert has_seen_all.wait(60)
    stop()
    assert ([copy.stem[-2:] for copy in backups.copies_of(path)], warnings) == (
        ["01", "02", "03"],
        [],
    )


def test_a_copy_is_made_before_a_migration_and_a_failed_one_changes_nothing(
    user, run, path, monkeypatch
):
    user.new_match(HAND)
    before, later = run("export").stdout_bytes, Migrations("scorekeeper")
    for each in migrations.migrations.pending(Database(memory=True)):
        later(name=each.name)(each.fn)

    @later()
    def breaks(db):
        db.execute("DELETE FROM hands")
        db.execute("SELECT * FROM nothing_at_all")

    with monkeypatch.context() as patch:
        for module in (opening, migrations):
            patch.setattr(module, "migrations", later)
        assert run("code").exit_code == 1
    copy = backups.folder_for(path) / "jazz-before-breaks.db"
    assert run("export", db=copy).stdout_bytes == run("export").stdout_bytes == before


def test_a_backup_is_whole_and_never_overwrites(user, run, tmp_path):
    match, copy = user.new_match(*SIX_HANDS), tmp_path / "copy.db"
    assert run("backup", copy).exit_code == 0
    assert "already exists" in run("backup", copy).stderr
    assert User(create_app(shutil.copy(copy, tmp_path / "opened.db"))).match(match) == user.match(
        match
    )
