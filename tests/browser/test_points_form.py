"""The Points form on a small screen, with a keyboard, and with no script."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640)])
def test_the_keys_and_the_save_button_stay_on_the_screen(new_phone, server, width, height):
    phone = new_phone(width=width, height=height, locale="nb-NO")
    for digits in ("6148", "880", "1520", "504030", "614820"):
        phone.open(f"/matches/{server.new_match()}/hands/1/points")
        before = phone.page.locator(".main").bounding_box()
        phone.key_in(digits)
        expect(phone.page.locator("#entry:not(.stale)")).to_be_visible()
        assert (phone.overflow(), phone.page.locator(".main").bounding_box()) == ((0, 0), before)
        hidden = phone.page.locator("#panel").evaluate(
            "panel => panel.scrollHeight - panel.clientHeight"
        )
        assert hidden == 0, digits


def tab_to(page, selector):
    for _ in range(40):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}.")


def test_a_keyboard_alone_scores_a_hand(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/points")
    keyboard = phone.page.keyboard
    tab_to(phone.page, "[name=points_0]")
    for key in ("9", "2", "Tab", "6", "0"):
        keyboard.press(key)
    phone.sees("Any tricks?")
    for key in ("Enter", "Tab", "Enter"):
        keyboard.press(key)
    phone.sees("Ola is in the middle")
    tab_to(phone.page, ".main")
    keyboard.press("Enter")
    phone.sees("Hand 1 saved")
    assert server.hands(match)[0]["tricks"] == [None, None, 1]


def test_points_are_entered_with_javascript_off(new_phone, server):
    match, phone = server.new_match(), new_phone(java_script_enabled=False)
    phone.open(f"/matches/{match}/hands/1/points")
    phone.page.fill("[name=points_0]", "61")
    phone.page.fill("[name=points_2]", "43")
    phone.tap("Show the verdict")
    phone.sees("Ola, do you have 48?")
    phone.tap("Save hand 1")
    phone.sees("Score hand 2")
    assert server.points(match) == [[61, 48, 43]]


@pytest.mark.parametrize(
    ("keys", "typed"),
    [("0>88", ["0", "88", ""]), ("61>48", ["61", "48", ""]), ("61>>48", ["61", "", "48"])],
)
def test_next_after_a_total_that_moved_on_by_itself_skips_nobody(phone, server, keys, typed):
    phone.open(f"/matches/{server.new_match()}/hands/1/points")
    phone.key_in(keys)
    assert [phone.page.input_value(f"[name=points_{seat}]") for seat in range(3)] == typed


def test_a_table_that_types_points_fetches_nothing_of_the_card_reader(phone, server):
    fetched = []
    phone.page.on("request", lambda request: fetched.append(request.url))
    phone.open(f"/matches/{server.new_match()}")
    phone.tap("Score hand 1")
    phone.key_in("6148")
    phone.tap("Save hand 1")
    phone.sees("Hand 1 saved")
    assert any(url.endswith("/points.js") for url in fetched)
    assert [url for url in fetched if "photo" in url] == []
