"""The card grid, for captured cards and for card by card."""

import pytest
from playwright.sync_api import expect

from tests.support.layout import SIZES, Ruler
from tests.support.screens import REVOKE

COVERED = """(all) => all.filter((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  const stack = document.elementsFromPoint(x + width / 2, y + height - 3);
  return !each.contains(stack.find((top) => top.className !== "shield"));
}).map((each) => each.textContent)"""


def choose_trump(phone, suit):
    phone.tap(phone.page.get_by_role("radio", name=suit))


def test_a_change_of_trump_asks_who_has_the_new_nine_and_makes_up_no_tricks(phone, server):
    match, page = server.new_match(), phone.page
    phone.open(f"/matches/{match}/hands/1/cards")
    choose_trump(phone, "clubs")
    expect(page.locator("[data-card]:visible")).to_have_count(21)
    # Six cards each would pass for two whole tricks.
    piles = [["9C", "AS", "AH", "AD", "AC", "KS"], ["KH", "KD", "KC", "QS", "QH", "QD"]]
    phone.tap_cards(piles[0])
    phone.tap_on("button.seat-1")
    phone.tap_cards(piles[1])
    expect(page.locator(".seat strong")).to_have_text(["62", "21", "69"])
    choose_trump(phone, "hearts")
    expect(page.locator("[data-card='9C']")).to_be_hidden()
    phone.sees("Who has the nine of hearts?")
    phone.tap("Save hand 1")
    assert server.hands(match) == []
    phone.tap(page.locator(".who").get_by_role("button", name="Åse"))
    expect(page.locator(".seat strong")).to_have_text(["48", "21", "83"])
    phone.tap("Save · Kari is in the middle")
    phone.sees("Hand 1 saved")
    [hand] = server.hands(match)
    assert (hand["points"], hand["tricks"]) == ([48, 21, 83], [None, None, None])
    assert [len(pile) for pile in hand["entry"]["captured"]] == [5, 6, 10]


@pytest.mark.parametrize("size", ["small", "landscape"])
@pytest.mark.parametrize(
    ("tab", "message"), [("cards?whole_pack", "whole tricks"), ("record", "36")]
)
def test_a_refusal_is_seen_beside_every_card_and_goes_at_the_next_tap(
    phone, server, size, tab, message
):
    page = phone.page
    Ruler(page).resize(SIZES[size])
    phone.open(f"/matches/{server.new_match()}/hands/1/{tab}")
    if tab != "record":
        choose_trump(phone, "clubs")
    phone.tap_cards(["AS"])
    expect(page.locator("#entry:not(.stale)")).to_be_visible()
    phone.tap("Save hand 1")
    refusal = page.locator("#panel .problem")
    expect(refusal).to_contain_text(message)
    expect(refusal).to_be_in_viewport(ratio=0.99)
    assert page.locator("[data-card], #panel .problem").evaluate_all(COVERED) == []
    phone.tap_cards(["6S"])
    expect(refusal).to_be_hidden()


@pytest.mark.parametrize(("button", "left"), [("Deal again", 0), ("Go back to trick 2", 3)])
def test_cutting_a_record_short_can_be_undone_even_after_a_reload(phone, server, button, left):
    phone.open(f"/matches/{server.new_match()}/hands/1/record")
    record = ["6H", "7H", "AH", "KC", "7D", "AC", "KS", "JS", "9S", "7C"]
    phone.tap_cards(record)
    phone.tap(button)
    gone = phone.page.locator("[data-card][aria-disabled=true]")
    expect(gone).to_have_count(left)
    phone.reload()
    phone.tap("Undo")
    phone.sees("did not follow clubs")
    assert phone.page.input_value("[name=plays]").split() == record


def test_a_double_tap_records_one_card_and_undo_takes_both_taps(phone, server):
    phone.page.clock.install()
    phone.open(f"/matches/{server.new_match()}/hands/1/record")
    phone.tap_cards(REVOKE[:2])
    phone.double_tap(phone.page.locator(f"[data-card='{REVOKE[2]}']"))
    assert phone.page.input_value("[name=plays]").split() == REVOKE[:3]
    phone.double_tap("Undo")
    assert phone.page.input_value("[name=plays]").split() == REVOKE[:1]


def test_the_dealer_menu_paints_its_own_box_as_webkit_would_paint_a_pale_one(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/record")
    menu = phone.page.locator("[name=dealer]")
    bar = phone.page.locator(".bar").evaluate("bar => getComputedStyle(bar).backgroundColor")
    expect(menu).to_have_css("appearance", "none")
    expect(menu).to_have_css("background-color", bar)
