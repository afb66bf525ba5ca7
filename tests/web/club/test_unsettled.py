"""An open or disputed match is marked wherever its totals go, and settling can be undone."""

import csv
import datetime

import pytest

from scorekeeper.store import integrity
from tests.support.copies import Copy, exchange

HAND, OTHER = {"points": [60, 52, 40]}, {"points": [52, 60, 40]}


@pytest.fixture
def ours(path):
    return Copy(path)


@pytest.fixture
def theirs(tmp_path):
    return Copy(tmp_path / "theirs.db")


@pytest.fixture
def disputed(ours, theirs):
    match = ours.new_match(rules={"hands": 1})
    theirs.receive(ours.sent())
    ours.put(match, 1, HAND)
    theirs.put(match, 1, OTHER)
    exchange(ours, theirs)
    return match


def pages_with_totals(match):
    own = f"/matches/{match}"
    return (
        own,
        f"{own}/result",
        f"/evenings/{datetime.date.today()}",
        "/players",
        "/players/result",
        "/players/player?name=Ola",
    )


def rows(text):
    return list(csv.DictReader(text.lstrip("\ufeff").splitlines()))


def assert_marked(copy, run, match, cause, column):
    for path in pages_with_totals(match):
        assert cause in copy.open(path).text.partition("Not final")[2][:60], path
    assert "Not final" in run("standings").stderr
    assert [each["final"] for each in copy.request("GET", "/api/standings").json["players"]] == [
        False
    ] * 3
    assert [each[column] for each in rows(copy.open("/players.csv").html)] == ["1"] * 3


def test_an_open_match_is_marked(ours, run):
    assert_marked(ours, run, ours.new_match(HAND), "still open", "open_matches")


def test_a_disputed_match_is_marked_until_it_is_settled(ours, run, disputed):
    assert_marked(ours, run, disputed, "in dispute", "disputed_matches")
    assert "share the win, for now" in ours.open(f"/matches/{disputed}").text
    assert rows(run("export", "--results").stdout)[0]["disputed"] == "true"
    ours.press(ours.open(f"/matches/{disputed}"), "Kari 60")
    for path in pages_with_totals(disputed):
        assert "Not final" not in ours.open(path).text, path
    assert "disputed" not in run("export", "--results").stdout + ours.open("/players.csv").html


def test_a_match_with_no_hands_is_shared_as_that_and_with_no_places(ours):
    text = ours.open(f"/matches/{ours.new_match()}/result").text
    assert "No hands have been scored here yet. Not final: this match is still open. – " in text


def test_settling_is_confirmed_and_can_be_undone_on_every_copy(ours, theirs, disputed):
    before, ledger = ours.all_matches(), ours.open(f"/matches/{disputed}")
    settled = ours.press(ledger, "Kari 60")
    assert "Settled: Hand 1." in settled.text
    assert "settled or changed already" in ours.press(ledger, "Kari 52").text
    theirs.receive(ours.sent())
    for _ in range(2):
        assert "in dispute again" in ours.press(settled, "Undo").text
    theirs.receive(ours.sent())
    assert ours.all_matches() == theirs.all_matches() == before
    assert integrity.audit(ours.db).faults == []


def test_undo_leaves_a_hand_that_was_corrected_since_it_was_settled(ours, disputed):
    settled = ours.press(ours.open(f"/matches/{disputed}"), "Kari 60")
    ours.correct(disputed, 1, {"points": [30, 70, 52]})
    assert "nothing was undone" in ours.press(settled, "Undo").text
    assert ours.points(disputed) == [[30, 70, 52]]
