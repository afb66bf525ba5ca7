"""Counting a pile with the count keys, in both editions."""

import pytest
from playwright.sync_api import expect

from harness.tour import SWISS

pytestmark = pytest.mark.usefixtures("host")


def count(phone, keys):
    for key in keys.split():
        phone.tap("Next") if key == ">" else phone.tap_on(f"[data-count='{key}']")


def totals(phone):
    return phone.page.locator(".seat input").evaluate_all("all => all.map(each => each.value)")


def test_the_keys_add_refuse_what_the_pack_has_not_and_are_remembered(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/points")
    phone.tap("Add up the cards")
    count(phone, "A A TJ K > A A A")
    phone.sees("No more of A")
    count(phone, "TJ")
    phone.sees("Trump J is counted already")
    count(phone, "10 Q")
    phone.reload()
    assert totals(phone) == ["46", "35", ""]
    phone.tap_on(".seat-1")
    phone.tap("Erase")
    count(phone, "A")
    phone.sees("11 + 11 + 10")
    phone.tap("Save hand 1")
    phone.tap("Score hand 2")
    phone.sees("Flip through Kari’s pile")
    assert server.points(match) == [[46, 32, 74]]
    phone.open(f"/matches/{server.new_match(players=['Per', 'Siri', 'Liv'])}/hands/1/points")
    expect(phone.page.locator("[data-key='7']")).to_be_visible()


def test_the_keys_follow_the_house_rules_and_a_hand_with_no_trump(phone, server):
    match = server.new_match(rules=SWISS)
    phone.open(f"/matches/{match}/hands/1/points")
    phone.tap("Add up the cards")
    count(phone, "TJ J J J J")
    phone.sees("Is this one trump?")
    phone.tap_on("[name=trump][value=none]")
    phone.sees("Trump J no longer fits")
    phone.tap("Yes: no trump")
    count(phone, "J 8 8 last > A A A 10")
    phone.tap("Save hand 1")
    phone.sees("Hand 1 saved")
    assert server.points(match) == [[29, 43, 85]]


def test_a_sum_that_is_off_says_why_and_offers_the_keys(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/points")
    phone.key_in("604830")
    phone.sees("trump nine")
    phone.tap(phone.page.locator("#panel").get_by_role("button", name="Add up the cards"))
    count(phone, "T9 A")
    assert totals(phone) == ["25", "48", "30"]


def correct(phone, server):
    match = server.new_match({"points": [52, 37, 63]})
    phone.open(f"/matches/{match}/hands/1/points?replaces={server.hands(match)[0]['revision']}")
    phone.tap("Add up the cards")


def test_counting_goes_on_in_the_same_pile_after_a_reload_or_a_visit_elsewhere(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}")
    phone.tap("Score hand 1")
    phone.tap("Add up the cards")
    count(phone, "A")
    phone.reload()
    count(phone, "K > A")
    phone.reload()
    count(phone, "10")
    phone.back()
    phone.tap("Score hand 1")
    count(phone, "Q")
    phone.tap("Who lost")
    phone.tap("Points")
    count(phone, "J")
    assert totals(phone) == ["15", "26", ""]
    phone.tap_on(".seat-0")
    phone.reload()
    count(phone, "K")
    assert totals(phone) == ["19", "26", ""]


def test_a_half_typed_total_goes_on_after_a_reload(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/points")
    phone.key_in("60")
    phone.reload()
    phone.key_in(">5")
    phone.reload()
    phone.key_in("2")
    assert totals(phone) == ["60", "52", ""]


def test_a_reload_in_a_correction_does_not_give_up_a_counted_pile(phone, server):
    correct(phone, server)
    count(phone, "> A")
    phone.reload()
    count(phone, "> K")
    assert totals(phone) == ["", "11", "4"]


def test_erase_brings_back_the_saved_totals_of_a_correction(phone, server):
    correct(phone, server)
    for keys, counted in (("A", ["11", "37", ""]), ("A K > Q >", ["15", "3", ""])):
        count(phone, keys)
        assert totals(phone) == counted
        phone.reload()
        for _ in keys.replace(">", "").split():
            phone.tap("Erase")
        assert totals(phone) == ["52", "37", "63"]
    count(phone, "A >")
    phone.tap("Erase")
    assert totals(phone) == ["52", "37", "63"]


def test_erase_brings_back_a_typed_total_and_then_clears_it(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/points")
    phone.key_in("6052")
    phone.tap("Add up the cards")
    count(phone, "A")
    assert totals(phone) == ["60", "11", ""]
    phone.reload()
    phone.tap("Erase")
    assert totals(phone) == ["60", "52", ""]
    phone.tap("Erase")
    assert totals(phone) == ["60", "", ""]


def test_a_refused_key_leaves_the_saved_totals(phone, server):
    correct(phone, server)
    count(phone, "TJ > > TJ")
    phone.sees("Trump J is counted already")
    assert totals(phone) == ["20", "37", ""]
    phone.tap_on(".seat-0")
    phone.tap("Erase")
    assert totals(phone) == ["52", "37", "63"]
