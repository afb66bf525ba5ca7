"""Home on a phone counts the finished matches that are nowhere else as they now stand."""

import io
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.hosts.browser.phone import Phone
from scorekeeper.web import create_app
from tests.support.copies import Copy
from tests.support.user import User

from .test_backups import RELEASED

HAND = {"points": [60, 52, 40]}


def phone_with(path):
    return User(create_app(Phone(path, path.with_name("uploads"), "static"), guard=lambda: None))


@pytest.fixture
def phone(path):
    return phone_with(path)


def finished(copy):
    return copy.new_match(HAND, rules={"hands": 1})


def reminded_of(phone):
    found = re.search(r"(\d+) finished match", phone.open("/").text)
    return int(found[1]) if found else 0


def confirm(phone, answer):
    assert phone.request("POST", answer.headers["X-When-Sent"]).status_code == 204


def test_a_backup_counts_once_it_has_left_and_until_a_match_is_corrected(phone):
    match, _ = finished(phone), finished(phone)
    answer = phone.request("POST", "/backup")
    assert reminded_of(phone) == 2
    confirm(phone, answer)
    assert reminded_of(phone) == 0
    phone.correct(match, 1, {"points": [52, 60, 40]})
    assert reminded_of(phone) == 1
    confirm(phone, answer)
    assert reminded_of(phone) == 1


def test_taking_a_backup_writes_nothing(phone):
    finished(phone)
    connection = phone.client.application.extensions["host"].db.conn
    before = connection.total_changes
    assert phone.request("POST", "/backup").data.startswith(b"SQLite")
    assert connection.total_changes == before


def test_a_match_that_was_sent_or_received_or_restored_is_not_counted(phone, tmp_path):
    other = Copy(tmp_path / "other.db")
    sent, _, _ = finished(phone), finished(phone), other.new_match(*[HAND] * 12)
    confirm(phone, phone.request("GET", f"/matches/{sent}/send.txt"))
    phone.press(phone.press(phone.open("/receive"), "See what", link=other.sent()), "Receive")
    assert (len(phone.api("GET", "")[1]["matches"]), reminded_of(phone)) == (3, 1)
    file = io.BytesIO(phone.request("POST", "/backup").data), "jazz.db"
    phone.press(phone.press(phone.open("/receive"), "See what", file=file), "Restore this")
    assert reminded_of(phone) == 0


def test_a_backup_that_release_2_noted_still_counts(tmp_path):
    released = RELEASED.parents[1] / "2.0" / "scorekeeper.db"
    plain, noted = (shutil.copy(released, tmp_path / name) for name in ("plain.db", "noted.db"))
    with closing(sqlite3.connect(noted)) as db, db:
        db.execute("INSERT OR REPLACE INTO settings VALUES ('last_copy', '[1000, []]')")
    assert reminded_of(phone_with(plain)) > reminded_of(phone_with(noted)) == 0
