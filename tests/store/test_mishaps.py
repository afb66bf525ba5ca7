import datetime
import sqlite3
import sys
import threading

import pytest

from scorekeeper.hosts.server.daily_backup import keep_copying
from scorekeeper.store import backups
from scorekeeper.store.connection import storage_error

HAND = {"points": [60, 52, 40]}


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


def test_an_unknown_failure_is_not_called_damage():
    with pytest.raises(sqlite3.Error) as failure:
        sqlite3.connect(":memory:").execute("SELECT rowid FROM nowhere")
    assert storage_error(failure.value).code == "database_failed"
