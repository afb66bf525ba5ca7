import sqlite3

import pytest

from harness.server import ROOT
from tests.support.copies import Copy

HAND = {"points": [60, 52, 40]}
RELEASED = ROOT / "tests" / "released" / "1.0" / "scorekeeper.db"


@pytest.fixture
def ours(path):
    return Copy(path)


def backup_of(copy):
    token = next(iter(copy.open("/backup").forms.values()))["fields"]["csrf_token"]
    return copy.request("POST", "/backup", data={"csrf_token": token}).data


def preview(copy, data):
    return copy.upload(data)


def test_a_restore_shows_what_it_replaces_and_can_be_put_back(ours, tmp_path):
    other = Copy(tmp_path / "other.db")
    other.new_match(HAND, HAND)
    ours.new_match(HAND, players=["Per", "Pål", "Espen"])
    before, page = ours.all_matches(), preview(ours, backup_of(other))
    assert "Espen" in page.text
    assert ours.all_matches() == before
    for _ in range(2):
        assert "The backup is restored" in ours.press(page, "Restore this backup").text
    assert ours.all_matches() == other.all_matches()
    ours.press(ours.press(ours.open("/backup"), "As it was before"), "Restore this backup")
    assert ours.all_matches() == before


def test_a_backup_is_a_database_that_the_command_line_opens(ours, run, tmp_path):
    ours.new_match(HAND)
    (tmp_path / "backup.db").write_bytes(backup_of(ours))
    exported = run("export", db=tmp_path / "backup.db").stdout
    assert ("Kari" in exported, exported) == (True, run("export").stdout)


def test_a_released_database_is_restored_through_its_migration(ours, run):
    ours.press(preview(ours, RELEASED.read_bytes()), "Restore this backup")
    assert run("export").stdout_bytes == RELEASED.with_name("hands.csv").read_bytes()


def foreign_database(_):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE notes (text)")
    return db.serialize()


@pytest.mark.parametrize(
    "spoil", [foreign_database, lambda data: data[: len(data) // 2], lambda _: b"date,hand\n"]
)
def test_what_is_not_a_sound_backup_is_refused_and_changes_nothing(ours, spoil):
    ours.new_match(HAND)
    before, page = ours.all_matches(), preview(ours, spoil(backup_of(ours)))
    assert (page.status in (400, 422), "Restore this backup" in page.text) == (True, False)
    assert ours.all_matches() == before
