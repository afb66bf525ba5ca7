"""Friendly matches, members, and money that explains itself."""

import csv
import io

import openpyxl
import pytest

from tests.support.copies import exchange

OLA_LOSES, ONE = {"points": [60, 52, 40]}, {"hands": 1}
TONIGHT, LAST_WEEK = "2026-12-30", "2026-12-23"


def standings(user):
    return {each["name"]: each["total"] for each in user.ask("GET", "/api/standings")[1]["players"]}


def name_a_season(user):
    user.press(
        user.open("/seasons"), "Save", season="Autumn", first="2026-08-01", last="2026-12-31"
    )


def test_the_switch_is_shown_only_where_a_match_counts_for_something(user):
    match = user.new_match()
    pages = ("/matches/new", f"/matches/{match}/options")
    assert not any("friendly" in user.open(each).text for each in pages)
    name_a_season(user)
    assert all("A friendly match" in user.open(each).text for each in pages)


def test_a_friendly_match_is_kept_and_exported_and_counts_for_nothing(user):
    user.set_stake("2026-01-01", "5")
    match = user.new_match(OLA_LOSES, rules=ONE, friendly=True)
    assert (user.match(match)["friendly"], standings(user), user.balances()) == (True, {}, {})
    assert "friendly" in user.open("/").text
    for query in ("", "?results=1"):
        [row] = csv.DictReader(io.StringIO(user.request("GET", f"/export.csv{query}").text))
        assert row["friendly"] == "true"
    again = user.press(user.open(f"/matches/{match}"), "Rematch").url.rpartition("/")[2]
    assert user.match(again)["friendly"]
    assert (
        user.api("POST", "", {"players": list("ABC"), "first_dealer": "A", "friendly": 1})[0] == 400
    )


def test_a_match_becomes_friendly_later_on_every_copy_and_can_count_again(ours, theirs):
    ours.set_stake("2026-01-01", "5")
    match = ours.new_match(OLA_LOSES, rules=ONE)
    exchange(ours, theirs)
    done = ours.press(ours.open(f"/matches/{match}/options"), "Save", friendly="on")
    exchange(ours, theirs)
    assert theirs.balances() == {}
    ours.press(done, "Undo")
    exchange(ours, theirs)
    assert ("friendly" in theirs.match(match), theirs.balances()["Ola"]) == (False, "-10 kr")


@pytest.fixture
def with_guest(ours):
    ours.set_stake("2026-01-01", "5")
    for _ in range(2):
        ours.new_match(OLA_LOSES, players=["Gjest", "Ola", "Åse"], rules=ONE, date=LAST_WEEK)
    ours.new_match(OLA_LOSES, players=["Åse", "Kari", "Gjest"], rules=ONE, date=LAST_WEEK)
    ours.new_match(OLA_LOSES, players=["Liv", "Kari", "Åse"], rules=ONE, date="2026-01-08")
    page = ours.open("/players/player?name=Gjest")
    for form in page.forms.values():
        form["fields"].pop("member", None)
    return ours.press(page, "Save")


def test_one_who_is_no_member_keeps_figures_and_debts_below_the_ranking(ours, theirs, with_guest):
    theirs.receive(ours.sent())
    for copy in (ours, theirs):
        text = copy.open("/players").text
        assert "1 Åse 2 evenings" in text
        assert "2 Liv" in text
        assert "Not members Gjest 1 evening" in text
        assert copy.balances()["Gjest"] == "15 kr"
    assert "1 Gjest" in ours.open(f"/evenings/{LAST_WEEK}").text
    ours.press(with_guest, "Undo")
    assert "Not members" not in ours.open("/players").text


def test_who_is_here_begins_with_last_times_members_and_offers_no_guest(ours, with_guest):
    ours.press(ours.open("/players/rename?name=Gjest"), "Rename", into="Gro")
    page = ours.open("/tonight/round")
    assert [name for name in ("Kari", "Liv", "Ola", "Åse") if f'"{name}" checked' in page.html] == [
        "Kari",
        "Ola",
        "Åse",
    ]
    assert ("Liv" in page.text, "Gro" in page.text, "Gro" in ours.open("/matches/new").text) == (
        True,
        False,
        False,
    )


def test_standings_open_on_the_running_season_and_not_final_leads_to_the_open_match(user):
    user.new_match(OLA_LOSES, players=["Liv", "Ola", "Åse"], rules=ONE, date="2026-01-08")
    match = user.new_match(OLA_LOSES, date=LAST_WEEK)
    name_a_season(user)
    page = user.open("/players")
    assert ("Liv" in page.text, "Liv" in user.open("/players?period=all").text) == (False, True)
    assert user.follow(page, "Not final").url.endswith(match)


def test_a_plain_rename_offers_the_old_name_back_and_no_merge_to_undo(user):
    user.new_match(OLA_LOSES)
    page = user.press(user.open("/players/rename?name=Ola"), "Rename", into="Olav")
    assert "Undo the merge" not in page.text
    user.press(page, "Change the name back to Ola")
    assert "Ola" in standings(user)


@pytest.fixture
def debts(user):
    user.set_stake("2026-01-01", "25")
    user.new_match(OLA_LOSES, OLA_LOSES, rules={"hands": 2}, date=LAST_WEEK)
    user.new_match(OLA_LOSES, players=["Ola", "Kari", "Åse"], rules=ONE)


def test_money_shows_what_was_brought_forward_and_only_accounts_lists_the_payments(user, debts):
    home = user.open("/")
    assert "Ola −100 + 25 = −75 kr" in home.text
    assert "Kari +50 − 50 = 0 kr" in home.text
    assert "pays" not in home.text + user.open("/players").text + user.open("/players/result").text
    page = user.follow(home, "Still to pay")
    assert "Ola Brought forward −100 · Tonight +25 −75 kr" in page.text
    assert "Ola pays Åse 75 kr" in page.text


def test_all_paid_counts_once_is_undone_as_one_and_refuses_a_list_that_has_changed(user):
    user.set_stake("2026-01-01", "5")
    user.new_match(OLA_LOSES, rules=ONE)
    owed, page = user.balances(), user.open("/accounts")
    done, _ = (user.press(page, "All paid") for _ in range(2))
    assert (user.balances(), done.text.count("Ola paid")) == ({}, 4)
    stale = user.press(done, "Undo")
    assert user.balances() == owed
    user.new_match(OLA_LOSES, rules=ONE)
    assert "nothing was noted" in user.press(stale, "All paid").text
    assert user.balances()["Ola"] == "-20 kr"


def test_an_evenings_workbook_holds_only_that_evenings_money(user, debts):
    data = user.request("GET", f"/export.xlsx?period={TONIGHT}").data
    cells = [
        cell for row in openpyxl.load_workbook(io.BytesIO(data))["money"].values for cell in row
    ]
    assert {cell for cell in cells if isinstance(cell, int)} == {25, -50}
