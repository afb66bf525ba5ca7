"""The second tap of a double tap presses nothing that has only just come under the finger."""

import pytest
from playwright.sync_api import expect

from harness.tour import start_game
from tests.cases import ORDINARY

LEGAL = ".playable button:enabled:not(.illegal)"
RECORD = {"plays": ORDINARY["plays"], "dealer": "Åse"}


@pytest.fixture
def phone(phone):
    phone.page.clock.install()
    return phone


@pytest.mark.usefixtures("host")
def test_a_card_does_not_show_the_next_players_hand(phone, server):
    phone.open(start_game(server, levels=("", "", "")))
    phone.tap("Show my cards")
    expect(phone.page.locator(LEGAL)).to_have_count(12)
    phone.double_tap(phone.page.locator(LEGAL).nth(8))
    phone.sees("Pass the phone to")
    expect(phone.page.locator(".playable button.card")).to_have_count(0)


def test_a_card_does_not_play_the_one_that_takes_its_place(phone, server):
    # In free play all three hands are open, so another card is at once ready on the same spot.
    phone.open(f"/matches/{server.new_match(RECORD)}/hands/1/replay/2")
    phone.tap("Play on from here")
    moves = []
    phone.page.locator(LEGAL).first.wait_for()
    phone.page.expose_function("moved", moves.append)
    phone.page.evaluate("addEventListener('submit', (e) => moved(e.submitter.value))")
    phone.double_tap(phone.page.locator(LEGAL).first)
    assert len([card for card in moves if card]) == 1


def test_a_revoke_does_not_wipe_the_record(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/record")
    phone.tap_cards(["KH", "7D", "AH", "KS", "JS", "9S"])
    # The choices for a revoke come where the hearts were.
    phone.double_tap(phone.page.locator("[data-card='7H']"))
    phone.sees("did not follow hearts")
    assert phone.page.input_value("[name=plays]") == "KH 7D AH KS JS 9S 7H"


@pytest.mark.usefixtures("host")
def test_save_does_not_choose_between_two_entries(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/points")
    phone.key_in("6148")
    server.put(match, 1, {"points": [60, 52, 40]})
    phone.double_tap("Save hand 1")
    phone.sees("Which is right?")
    assert server.points(match) == [[60, 52, 40]]


def test_a_key_that_stays_takes_both_taps(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/points")
    phone.double_tap(phone.page.locator("[data-key='4']"))
    assert phone.page.input_value("[name=points_0]") == "44"


def test_a_button_that_a_poll_has_changed_is_covered_for_a_moment(phone, server):
    match, page = server.new_match(), phone.page
    phone.open(f"/matches/{match}")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    server.put(match, 1, {"points": [60, 52, 40]})
    while "Score hand 2" not in page.inner_text("body"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.round_trip()
    box = page.locator(".actions .main").bounding_box()
    on_top = f"document.elementFromPoint({box['x'] + 20}, {box['y'] + 20}).className"
    assert page.evaluate(on_top) == "shield"
    page.clock.run_for(400)
    assert "main" in page.evaluate(on_top)
