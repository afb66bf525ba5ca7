import datetime
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from scorekeeper.hosts.server.daily_backup import copy_daily
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.store import backups, migrations, opening
from tests.support.tour import SIX_HANDS
from tests.support.user import User

HAND = SIX_HANDS[0]


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def damaged(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 8192 + data[12288:])


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (damaged, "backups folder"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "backups folder"),
        (lambda path: path.write_text("match,kind\n" * 50), "not a database"),
        (foreign, "Choose another file"),
        (
            lambda path: sql(
                path,
                "UPDATE _sqlite_migrations SET name = 'later' WHERE id = 2",
            ),
            "Upgrade",
        ),
    ],
    ids=["damaged", "cut short", "text", "foreign", "newer"],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(run, path, spoil, advice):
    run("code")
    spoil(path)
    before = path.read_bytes()
    result = run("code", "--new")
    assert (result.exit_code, advice in result.stderr, path.read_bytes()) == (1, True, before)


def test_a_folder_that_cannot_be_made_says_what_to_do(run, tmp_path):
    (tmp_path / "file").touch()
    assert "choose another with --db" in run("serve", db=tmp_path / "file" / "jazz.db").stderr


@pytest.mark.parametrize(
    ("pragma", "code"),
    [
        ("query_only = ON", "database_read_only"),
        ("max_page_count = 1", "disk_full"),
        ("busy_timeout = 1", "database_locked"),
    ],
)
def test_a_failed_write_names_its_cause_keeps_the_entry_and_damages_nothing(
    app, user, run, path, pragma, code
):
    match, db = user.new_match(), app.extensions["host"].db
    form = user.press(
        user.open(f"/matches/{match}/hands/1/points"), "Save", points_0="61", points_1="48"
    )
    # Makes any hand need new pages, which a full disk cannot give.
    db.execute(
        "CREATE TRIGGER ballast AFTER INSERT ON versions"
        " BEGIN REPLACE INTO settings VALUES ('ballast', zeroblob(99999)); END"
    )
    db.execute(f"PRAGMA {pragma}")
    with closing(sqlite3.connect(path)) as other:
        if code == "database_locked":
            other.execute("BEGIN IMMEDIATE")
        status, body = user.put(match, 1, HAND)
        page = user.press(form, "Save")
    assert (status, body["error"]["code"], page.status) == (503, code, 503)
    assert "nothing was saved" in page.text
    assert (user.hands(match), run("verify", "--hands", 0).exit_code) == ([], 0)
    db.conn.executescript("PRAGMA query_only = OFF; PRAGMA max_page_count = 99999")
    assert "Hand 1 saved" in user.press(page, "Save").text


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


def test_a_copy_is_made_before_a_migration_and_a_failed_one_changes_nothing(
    user, run, path, monkeypatch
):
    user.new_match(HAND)
    before, later = run("export").stdout_bytes, Migrations("scorekeeper")
    later()(migrations.first_schema)
    later()(migrations.versions_and_house_rules)

    @later()
    def breaks(db):
        db.execute("DELETE FROM hands")
        db.execute("SELECT * FROM nothing_at_all")

    with monkeypatch.context() as patch:
        patch.setattr(opening, "migrations", later)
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
