"""A database that cannot be opened or written is refused with the cause, and left as it is."""

import sqlite3
import sys
from contextlib import closing

import pytest

from harness.tour import SIX_HANDS
from scorekeeper.store import backups
from scorekeeper.store.connection import storage_error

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
    assert "Move that file" in run("serve", db=tmp_path / "file" / "jazz.db").stderr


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no open file")
@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_no_save_is_confirmed_once_the_database_has_been_moved_away(user, path, suffix):
    match = user.new_match(HAND)
    path.with_name(path.name + suffix).rename(path.with_name("elsewhere"))
    status, answer = user.put(match, 2, HAND)
    assert (status, "moved" in str(answer)) == (503, True)


def test_a_database_cut_to_nothing_is_refused_and_its_backup_kept(server, run, path):
    server.new_match(HAND)
    server.kill()
    server.start().kill()
    [copy] = backups.copies_of(path)
    good = copy.read_bytes()
    path.write_bytes(b"")
    for command in (["verify"], ["serve", "--host", "127.0.0.1", "--port", 0]):
        refused = run(*command)
        assert (refused.exit_code, "empty" in refused.output) == (1, True)
    assert copy.read_bytes() == good


def test_an_unknown_failure_is_not_called_damage():
    with pytest.raises(sqlite3.Error) as failure:
        sqlite3.connect(":memory:").execute("SELECT rowid FROM nowhere")
    assert storage_error(failure.value).code == "database_failed"
