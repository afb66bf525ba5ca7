"""Stakes, payments, seasons and spellings go from copy to copy."""

import datetime
import json
import shutil
from pathlib import Path

import pytest

from harness.server import ROOT
from scorekeeper.formats import handover
from scorekeeper.sync.versions import Version
from tests.support.copies import Copy, exchange, unpacked

OLA_LOSES = {"points": [60, 52, 40]}
SHEETS = ROOT / "tests" / "cases" / "sheets"
RELEASED = ROOT / "tests" / "released" / "2.0"


def played(copy, third="Åse", date="2026-01-08"):
    return copy.new_match(OLA_LOSES, players=["Kari", "Ola", third], date=date, rules={"hands": 1})


def merge(copy, name, into):
    return copy.press(copy.open(f"/players/merge?name={name}&into={into}"), "Merge")


def rename(copy, name, new):
    return copy.press(copy.open(f"/players/rename?name={name}"), "Rename everywhere", into=new)


def third_players(copy):
    return [match["players"][2] for match in copy.all_matches()]


@pytest.fixture
def owing(ours, theirs):
    played(ours)
    ours.set_stake("2026-01-01", "10")
    theirs.receive(ours.sent())


def test_the_command_sends_the_whole_book(ours, theirs, run):
    played(ours, "Aase"), played(ours)
    merge(ours, "Aase", "Åse")
    ours.set_stake("2026-01-01", "0.10")
    ours.pay("Ola", "Aase", "0.15")
    dates = {"first": "2026-01-01", "last": "2026-06-30"}
    ours.press(ours.open("/seasons"), "Save the season", season="Spring", **dates)
    code = run("send", db=ours.path).stdout
    said = run("import", "-", input=code, db=theirs.path).stdout
    for line in (
        "Stake: 0.10 kr for each +1",
        "Ola paid Åse 0.15 kr",
        "Season: Spring",
        "Aase is Åse",
    ):
        assert line in said
    assert theirs.balances() == {"Kari": "0.20 kr", "Åse": "0.05 kr", "Ola": "-0.25 kr"}
    assert "Kari" in theirs.open("/players?period=season:Spring").text
    assert run("import", "-", input=code, db=theirs.path).stdout == "Already here: 2 matches.\n"
    assert run("verify", "--hands", 0, db=theirs.path).exit_code == 0


def test_a_match_goes_alone_and_an_evening_with_its_stake(ours, theirs):
    match = played(ours)
    for day, amount in (("2025-01-01", "1"), ("2026-01-01", "2"), ("2026-02-01", "3")):
        ours.set_stake(day, amount)
    ours.pay("Ola", "Kari", "1")
    assert "stake" not in unpacked(ours.sent(match))
    theirs.receive(ours.request("GET", "/send.txt?period=2026-01-08").text)
    assert theirs.balances()["Kari"] == "2 kr"
    assert theirs.open("/evenings/2026-01-08/options").text.count("for each +1 from") == 1


@pytest.mark.usefixtures("owing")
def test_a_disputed_match_is_not_owed_for(ours, theirs):
    [match] = ours.all_matches()
    ours.correct(match["id"], 1, {"points": [61, 51, 40]})
    theirs.correct(match["id"], 1, {"points": [52, 60, 40]})
    exchange(ours, theirs)
    assert ours.balances() == theirs.balances() == {}


@pytest.mark.usefixtures("owing")
def test_a_payment_noted_on_two_phones_counts_once_and_is_asked_about(ours, theirs):
    for copy in (ours, theirs):
        copy.pay("Ola", "Kari", "10")
    assert "It is counted once" in theirs.preview(ours.sent()).text
    exchange(ours, theirs)
    for copy in (ours, theirs):
        assert copy.to_pay() == ["Ola Åse 10"]
        assert "Were there two payments?" in copy.open("/accounts").text
    ours.press(ours.open("/accounts"), "One payment")
    exchange(ours, theirs)
    assert ("two payments" in theirs.open("/accounts").text, theirs.to_pay()) == (
        False,
        ["Ola Åse 10"],
    )


@pytest.mark.usefixtures("owing")
def test_undoing_a_payment_that_was_noted_twice_undoes_both_notes(ours, theirs):
    for copy in (ours, theirs):
        copy.pay("Ola", "Kari", "10")
    exchange(ours, theirs)
    ours.press(ours.open("/accounts"), "Undo: Ola paid Kari")
    assert ours.balances()["Kari"] == "10 kr"


@pytest.mark.usefixtures("owing")
def test_two_equal_payments_can_be_two(ours, theirs):
    ours.pay("Ola", "Kari", "3"), ours.pay("Ola", "Kari", "3"), theirs.pay("Ola", "Kari", "3")
    assert "two payments" not in ours.open("/accounts").text
    ours.receive(theirs.sent())
    ours.press(ours.open("/accounts"), "Two payments")
    theirs.receive(ours.sent())
    assert "two payments" not in theirs.open("/accounts").text
    assert theirs.balances()["Kari"] == "1 kr"


@pytest.mark.usefixtures("owing")
@pytest.mark.parametrize(("answer", "left"), [("One payment", "6 kr"), ("Two payments", "2 kr")])
def test_two_copies_that_answer_differently_are_asked_again(ours, theirs, answer, left):
    for copy in (ours, theirs):
        copy.pay("Ola", "Kari", "4")
    exchange(ours, theirs)
    ours.press(ours.open("/accounts"), "One payment")
    theirs.press(theirs.open("/accounts"), "Two payments")
    exchange(ours, theirs)
    for copy in (ours, theirs):
        assert "Were there two payments?" in copy.open("/accounts").text
        assert copy.balances()["Kari"] == "6 kr"
    ours.press(ours.open("/accounts"), answer)
    theirs.receive(ours.sent())
    assert "two payments" not in theirs.open("/accounts").text
    assert theirs.balances()["Kari"] == left


def test_copies_that_spell_a_name_in_different_cases_list_the_same_payments(ours, theirs):
    for copy, name in ((ours, "spelling-copy-a.csv"), (theirs, "spelling-copy-b.csv")):
        copy.press(copy.upload((SHEETS / name).read_bytes()), "Import")
    ours.set_stake("2026-01-01", "1")
    exchange(ours, theirs)
    assert ours.ask("GET", "/api/accounts") == theirs.ask("GET", "/api/accounts")
    assert list(theirs.balances()) == ["Ada", "Bo", "Cy", "Di"]
    ours.press(ours.open(f"/matches/{first_of(ours, 'Cy')}/options"), "Delete this match")
    assert "ada" in ours.balances()


def first_of(copy, player):
    return next(each["id"] for each in copy.all_matches() if player in each["players"])


def test_an_evening_takes_along_only_its_own_peoples_spellings_and_payments(ours, theirs):
    played(ours, "Aase"), played(ours), merge(ours, "Aase", "Åse")
    played(ours, "Mor", "2026-01-01"), rename(ours, "Mor", "Mamma")
    for payer in ("Mamma", "Åse"):
        ours.pay(payer, "Kari", "5")
    today = datetime.date.today()
    sent = unpacked(ours.request("GET", f"/send.txt?from=2026-01-08&to={today}").text)
    assert ("name Aase" in sent, sent.count('"paid '), "Mor" in sent, "Mamma" in sent) == (
        True,
        1,
        False,
        False,
    )
    theirs.receive(ours.sent())
    assert theirs.balances() == ours.balances() != {}


@pytest.mark.usefixtures("owing")
def test_two_stakes_for_one_evening_are_asked_about(ours, theirs):
    ours.set_stake("2026-01-08", "1"), theirs.set_stake("2026-01-08", "2")
    exchange(ours, theirs)
    assert ours.balances() == theirs.balances()
    ours.press(ours.open("/accounts"), "2 kr for each +1")
    theirs.receive(ours.sent())
    assert ("different stakes" in theirs.open("/accounts").text, theirs.balances()["Kari"]) == (
        False,
        "2 kr",
    )


def test_merges_that_cross_end_as_one_player_and_can_be_undone(ours, theirs):
    played(ours, "Erik"), played(ours, "Eirik")
    theirs.receive(ours.sent())
    merge(ours, "Erik", "Eirik"), merge(theirs, "Eirik", "Erik")
    played(theirs, "Erik")
    exchange(ours, theirs)
    for copy in (ours, theirs):
        assert third_players(copy) == ["Eirik"] * 3
        assert "dispute" not in copy.open("/").text
    theirs.press(theirs.open("/players/player?name=Erik"), "Undo the merge with Erik")
    exchange(ours, theirs)
    assert third_players(ours) == third_players(theirs) == ["Erik", "Eirik", "Erik"]


def test_two_renames_of_one_player_end_as_one(ours, theirs):
    played(ours)
    theirs.receive(ours.sent())
    rename(ours, "Åse", "Åse B"), rename(theirs, "Åse", "Åse Berg")
    played(ours, "Åse B"), played(theirs, "Åse Berg")
    exchange(ours, theirs)
    assert third_players(ours) == third_players(theirs) == ["Åse B"] * 3
    rename(theirs, "Åse B", "Åse Z")
    assert third_players(theirs) == ["Åse Z"] * 3


def test_a_renamed_player_keeps_their_colour_and_is_found_by_the_old_name(ours):
    ledger = f"/matches/{played(ours)}"
    before = ours.open(ledger).html
    rename(ours, "Åse", "Zara")
    assert ours.open(ledger).html.count("colour-2") == before.count("colour-2") > 0
    names = {"player_0": "Kari", "player_1": "Ola", "player_2": "åse"}
    ours.press(ours.open("/matches/new"), "Start the match", **names)
    rename(ours, "Zara", "ZARA")
    assert third_players(ours) == ["ZARA"] * 2
    assert "ZARA" in ours.open("/players").text
    assert "Another player is called kari" in rename(ours, "Ola", "kari").text
    assert "earlier spelling of ZARA" in rename(ours, "Ola", "Åse").text


def test_a_renamed_match_that_comes_alone_keeps_its_new_name(ours, theirs):
    match = played(ours)
    theirs.receive(ours.sent())
    played(theirs, "Aase"), merge(theirs, "Aase", "Åse")
    rename(ours, "Åse", "Zara")
    theirs.receive(ours.sent(match))
    assert theirs.match(match)["players"][2] == "Zara"


@pytest.mark.usefixtures("owing")
def test_a_restore_says_which_facts_it_would_drop_and_keeps_them(ours):
    backup = ours.request("POST", "/backup", data=ours.open("/backup").forms[0]["fields"]).data
    ours.press(ours.upload(backup), "Restore this")
    ours.pay("Ola", "Kari", "4"), ours.set_stake("2026-03-01", "1")
    dates = {"first": "2026-01-01", "last": "2026-06-30"}
    ours.press(ours.open("/seasons"), "Save the season", season="Spring", **dates)
    preview = ours.upload(backup)
    for line in ("Ola paid Kari 4 kr", "1 kr for each +1, from 1 Mar 2026", "Season: Spring"):
        assert line in preview.text
    ours.press(preview, "Restore this")
    assert ours.balances()["Kari"] == "10 kr"
    ours.press(ours.press(ours.open("/backup"), "As it was before"), "Restore this")
    assert ours.balances()["Kari"] == "6 kr"


def test_a_database_of_format_2_has_its_stake_from_the_beginning_and_its_merge_undoable(tmp_path):
    ours, theirs = (
        Copy(Path(shutil.copy(RELEASED / "scorekeeper.db", tmp_path / n))) for n in "ab"
    )
    assert "5 kr for each +1 from the beginning" in ours.open("/evenings/2020-01-01/options").text
    assert not theirs.preview(ours.sent()).buttons
    ours.press(ours.open("/players/player?name=Åse"), "Undo the merge with Aase")
    theirs.receive(ours.sent())
    assert theirs.match("jz1k3ea1mw6hw7bk")["players"][2] == "Aase"


PAID = "paid jz1k3ea1mw6hw7bk"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("stake 2026-01-01", "-1 kr"),
        ("stake 2026-01-01", ""),
        ("stake soon", "1"),
        ("season A", "2026-02-01 2026-01-01"),
        ("season A", "2026-02-01"),
        ("name A", "\0"),
        ("colour A", "1"),
        *[
            (PAID, json.dumps(["2026-01-01", *rest], separators=(",", ":")))
            for rest in (["A", 1, "1", "", 0], ["A", "B", "0", "", 0], ["A", "B", 1, "", 0], ["A"])
        ],
    ],
)
def test_a_fact_that_the_app_would_not_write_is_refused(ours, field, value):
    code = handover.write([], [Version.of(field, value, (), 2, 0)])
    assert "damaged" in ours.preview(code).text
