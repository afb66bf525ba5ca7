"""Hands entered while nobody answers wait on the phone, and land in order."""

import re

import pytest
from playwright.sync_api import expect

from tests.cases import ORDINARY


@pytest.fixture
def match(phone, server):
    """An open ledger whose coming forms are on the phone, and a computer that is then off."""
    match = server.new_match()
    phone.open("/")
    phone.tap_on(".tile.current")
    phone.keeps_form(12)
    server.kill()
    return match


def score(phone, number, digits):
    phone.tap(f"Score hand {number}")
    phone.key_in(digits)
    phone.tap(f"Save hand {number}")
    phone.sees(f"Score hand {number + 1}")


@pytest.mark.journey
def test_play_goes_on_and_every_hand_lands_in_order(phone, server, match):
    score(phone, 1, "7050")
    score(phone, 2, "3090")
    rows = phone.page.locator(".waiting .figures")
    expect(rows).to_have_text(["Kari 70 · Ola 50 · Åse 32", "Kari 30 · Ola 90 · Åse 32"])
    phone.tap("Score hand 3")
    phone.tap("Back")
    phone.tap("Back")
    for _ in range(3):
        phone.back()
    expect(rows).to_have_count(2)
    server.start()
    phone.sees("Hand 2 saved")
    expect(rows).to_have_count(0)
    assert server.points(match) == [[70, 50, 32], [30, 90, 32]]


def test_later_hands_wait_for_one_that_is_refused(phone, server, match):
    score(phone, 1, "7050")
    score(phone, 2, "3090")
    refusal = {"status": 422, "json": {"error": {"message": "A reason."}}}
    phone.page.route("**/hands/1/points", lambda route: route.fulfill(**refusal), times=1)
    server.start()
    phone.sees("Hand 1 was not saved. A reason.")
    assert server.hands(match) == []
    phone.tap("Open")
    phone.tap("Save hand 1")
    phone.sees("Hand 3 of 12")
    assert server.points(match) == [[70, 50, 32], [30, 90, 32]]


def test_a_second_save_of_one_form_does_not_take_the_place_of_the_first(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/points")
    server.kill()
    for digits in ("7050", "3090"):
        phone.tap_on("[name=points_0]")
        phone.key_in(digits[:2])
        phone.tap_on("[name=points_1]")
        phone.key_in(digits[2:])
        phone.tap("Save hand 1")
        phone.sees("not sent yet")
    server.start()
    phone.tap("Save mine as hand 2")
    phone.sees("Score hand 3")
    assert server.points(match) == [[70, 50, 32], [30, 90, 32]]


def test_home_follows_a_waiting_hand_that_lands(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/points")
    phone.page.route("**/hands/1/points", lambda route: route.abort())
    phone.key_in("6148")
    phone.tap("Save hand 1")
    phone.sees("Waiting to be saved")
    phone.tap("Back")
    phone.does_not_see("−2")
    phone.page.unroute("**/hands/1/points")
    phone.sees("−2")


def test_a_table_that_enters_cards_goes_on_by_points(phone, server):
    match = server.new_match({"captured": ORDINARY["captured"], "trump": ORDINARY["trump"]})
    phone.open(f"/matches/{match}")
    expect(phone.control("Score hand 2")).to_have_attribute("href", re.compile("/photo"))
    phone.keeps_form(12)
    server.kill()
    score(phone, 2, "7050")
    server.start()
    phone.sees("Hand 2 saved")
    assert server.points(match)[1] == [70, 50, 32]


def test_a_kept_ledger_does_not_offer_to_undo_an_old_save(phone, server):
    phone.open(f"/matches/{server.new_match()}")
    score(phone, 1, "7050")
    phone.sees("Hand 1 saved")
    phone.keeps_form(12)
    phone.tap("Score hand 2")
    server.kill()
    phone.back()
    phone.sees("Score hand 2")
    phone.does_not_see("Hand 1 saved")
    expect(phone.control("Undo")).to_have_count(0)
    stored = phone.page.evaluate("location.href + JSON.stringify(localStorage)")
    assert not re.search("[?&;](saved|undo)=", stored)


def test_a_slow_ledger_is_waited_for_once_the_kept_one_lacks_a_saved_hand(phone, server):
    phone.page.clock.install()
    phone.open(f"/matches/{server.new_match()}")
    phone.tap("Score hand 1")
    phone.key_in("7050")
    held = []
    phone.page.route(re.compile(r"\?saved="), lambda route: held.append(route))
    with phone.page.expect_request(re.compile(r"\?saved=")):
        phone.control("Save hand 1").tap()
    phone.page.clock.run_for(1500)  # Longer than any other page is waited for.
    phone.round_trip()
    phone.does_not_see("Score hand 1")
    held[0].continue_()
    phone.sees("Hand 1 saved")


def test_a_hand_that_lands_while_its_form_loads_leads_to_the_ledger(phone, server):
    match = server.new_match()
    form = f"/matches/{match}/hands/1/points"
    phone.open(form)
    phone.key_in("7050")
    busy = {"status": 503, "json": {"error": {"message": "A reason."}}}
    held = []
    phone.page.route(
        f"**{form}",
        lambda route: route.fulfill(**busy) if route.request.post_data else route.continue_(),
    )
    phone.tap("Save hand 1")
    phone.sees("A reason.")
    phone.page.route("**/points.js*", lambda route: held.append(route))
    phone.page.reload(wait_until="commit")
    with phone.page.expect_response(lambda answer: answer.request.post_data and answer.ok) as saved:
        phone.page.unroute(f"**{form}")
    saved.value.body()
    phone.round_trip()
    held[0].continue_()
    phone.sees("Hand 1 saved")
    assert server.points(match) == [[70, 50, 32]]


def test_every_waiting_hand_lands_on_a_page_whose_script_did_not_load(phone, server, match):
    score(phone, 1, "7050")
    score(phone, 2, "3090")
    ledger = phone.page.url
    phone.page.goto("about:blank")
    server.start()
    phone.page.route("**/ledger.js*", lambda route: route.abort())
    with phone.page.expect_response(lambda answer: answer.url.endswith("/hands/2/points")):
        phone.page.goto(ledger)
    assert server.points(match) == [[70, 50, 32], [30, 90, 32]]
    assert "ledger.js" in phone.faults.pop()
