"""Playing, learning and replaying on one phone, in both editions."""

import re

import pytest
from playwright.sync_api import expect

from tests.cases import ORDINARY

pytestmark = pytest.mark.usefixtures("host")

LEGAL = ".playable button:enabled:not(.illegal)"
RECORD = {"plays": ORDINARY["plays"], "dealer": "Åse"}


def play_out(phone, held):
    for left in range(held, 0, -1):
        expect(phone.page.locator(".playable button")).to_have_count(left)
        phone.page.locator(LEGAL).first.wait_for()
        assert phone.overflow() == (0, 0)
        phone.tap(phone.page.locator(LEGAL).first)


def test_the_guided_hand_teaches_each_rule_and_is_played_to_its_end(phone):
    phone.open("/learn")
    phone.sees("never end up in the middle")
    phone.tap("Next")
    phone.sees("You must follow suit")
    phone.tap("king of diamonds")
    phone.sees("South still has clubs")
    phone.tap("10 of clubs")
    phone.sees("West gets its 25 points")
    phone.tap("Next")
    phone.sees("The first player who cannot follow sets trump")
    phone.reload()
    phone.tap("6 of hearts")
    phone.sees("worth 20 and 14")
    assert phone.page.locator(".playable .trump").all_inner_texts() == ["J", "9"]
    phone.tap("9 of hearts")
    phone.sees("Your nine beat the ace")
    phone.tap("6 of diamonds")
    phone.sees("West is in the middle, and would lose")
    phone.tap("Next")
    play_out(phone, 8)
    phone.sees("Now you know")
    phone.tap("Play the computer")
    phone.sees("Players, clockwise")


def test_a_hand_against_the_computer_takes_one_tap_a_card(phone):
    page = phone.page
    phone.open("/play")
    page.select_option("[name=level_1]", "easy")
    phone.tap("Deal")
    page.locator(LEGAL).first.wait_for()
    phone.tap("Hint")
    expect(page.locator(".hinted")).to_be_visible()
    phone.tap_on("#crib summary")
    phone.sees("A hand holds 152 points")
    phone.reload()
    phone.taps = 0
    play_out(phone, 12)
    phone.sees("Deal again")
    assert phone.taps == 12
    phone.tap("Replay")
    phone.sees("Trick 1 of 12")


@pytest.mark.journey
def test_the_last_trick_is_shown_before_the_result(phone, server):
    phone.open(f"/matches/{server.new_match(RECORD)}/hands/1/replay/35")
    phone.tap("Play on from here")
    phone.page.evaluate("""() => {
      window.shown = new Set();
      const note = () => shown.add(document.querySelector(".callouts").innerText);
      const everything = { subtree: true, childList: true, attributes: true };
      new MutationObserver(note).observe(document.body, everything);
    }""")
    phone.tap(phone.page.locator(LEGAL))
    callouts = phone.page.locator(".callouts")
    expect(callouts).to_contain_text("Kari is in the middle", use_inner_text=True)
    first, *_, last = (text.strip() for text in phone.page.evaluate("[...shown]"))
    assert (first, "in the middle" in last) == ("Kari takes the last trick", True)
    expect(phone.page.locator(".trick .card")).to_have_count(3)


def test_stepping_through_a_replay_takes_six_controls_and_no_request(phone, server):
    page, asked = phone.page, []
    phone.open(f"/matches/{server.new_match(RECORD)}/hands/1/replay")
    page.on("request", lambda request: request.resource_type == "fetch" and asked.append(request))
    expect(page.locator("main :is(a, button, input):visible")).to_have_count(6)
    phone.tap(page.get_by_role("slider"))
    expect(page).to_have_url(re.compile("/replay/18$"))
    page.get_by_role("slider").fill("5")
    phone.sees("Ola has no hearts")
    phone.tap("On a card")
    page.keyboard.press("ArrowRight")
    page.mouse.move(250, 250)
    page.mouse.down()
    page.mouse.move(100, 250)
    page.mouse.up()
    expect(page).to_have_url(re.compile("/replay/18$"))
    page.get_by_role("slider").fill("11")
    phone.tap("Autoplay")
    phone.sees("Kari is in the middle")
    phone.sees("Kari · 41")
    assert (asked, phone.overflow()) == ([], (0, 0))
