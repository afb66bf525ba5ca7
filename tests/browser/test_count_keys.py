"""Counting a pile with the count keys, in both editions."""

import pytest
from playwright.sync_api import expect

from tests.support.tour import SWISS

pytestmark = pytest.mark.usefixtures("host")


def count(phone, keys):
    for key in keys.split():
        phone.tap("Next") if key == ">" else phone.tap_on(f"[data-count='{key}']")


def totals(phone):
    return phone.page.locator(".seat input").evaluate_all("all => all.map(each => each.value)")


def test_the_keys_add_refuse_what_the_pack_has_not_and_are_remembered(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/points")
    phone.tap("Count with keys")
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
    phone.tap("Count with keys")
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
    phone.tap(phone.page.locator("#panel").get_by_role("button", name="Count with keys"))
    count(phone, "T9 A")
    assert totals(phone) == ["25", "48", "30"]
