"""A draft, or a page that Back leads to, never passes for the match as it now stands."""

import pytest
from playwright.sync_api import expect

from harness.tour import start_game

pytestmark = pytest.mark.usefixtures("host")

HAND = {"points": [60, 52, 40]}


def totals(phone):
    return [phone.page.input_value(f"[name=points_{seat}]") for seat in range(3)]


def open_hand(phone, action):
    phone.tap_on("#hand-1")
    phone.tap(action)


def test_a_correction_outlasts_a_reload_but_not_leaving(phone, server):
    phone.open(f"/matches/{server.new_match({'points': [102, 25, 25]})}")
    open_hand(phone, "Correct")
    phone.key_in("70")
    phone.reload()
    assert totals(phone)[0] == "70"
    phone.back()
    phone.tap("Correct")
    assert totals(phone) == ["102", "25", "25"]


def enter_the_play(phone):
    phone.tap_on(".menu summary")
    phone.tap("Enter the play")


def test_a_check_belongs_to_one_entry_and_can_start_over(phone, server):
    match = server.new_match(HAND)
    phone.open(f"/matches/{match}")
    plays = phone.page.locator("[name=plays]")
    phone.tap_on("#hand-1")
    enter_the_play(phone)
    phone.tap_cards(["KC", "7C"])
    phone.back()
    enter_the_play(phone)
    phone.sees("began to enter these cards earlier")
    phone.tap("Start over")
    expect(plays).to_have_value("")
    phone.tap_cards(["AS"])
    server.take_back(match)
    server.put(match, 1, HAND)
    phone.back()
    enter_the_play(phone)
    expect(plays).to_have_value("")


def test_back_draws_each_page_afresh(phone, server):
    match = server.new_match()
    phone.open("/")
    phone.tap_on(".tile.current")
    phone.tap("Score hand 1")
    server.put(match, 1, HAND)
    phone.back()
    assert "Score hand 2" in phone.page.inner_text("body")
    phone.back()
    assert "−2" in phone.page.inner_text(".tile.current")


def test_back_on_players_shows_the_choice_that_the_table_is_for(phone, server):
    start_game(server, length="match")
    phone.open("/players")
    phone.page.check("[name=digital]")
    phone.page.wait_for_url("**digital=on*")
    phone.back()
    expect(phone.page.locator("[name=digital]")).not_to_be_checked()


def test_a_draft_keeps_a_switch_both_on_and_off(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/cards")
    whole_pack = phone.page.locator("[name=whole_pack]")
    for is_on in (True, False):
        whole_pack.set_checked(is_on)
        phone.reload()
        expect(whole_pack).to_be_checked(checked=is_on)


def test_a_deleted_match_is_not_called_deleted_once_it_is_back(new_phone, server):
    match = server.new_match(HAND)
    watching, deleting = new_phone(), new_phone()
    watching.open(f"/matches/{match}")
    deleting.open(f"/matches/{match}/options")
    deleting.tap("Delete")
    watching.sees("This match was deleted")
    deleting.tap("Undo")
    watching.sees("Score hand 2")
