"""What the form and the ledger do by themselves, while the computer is away or Python starts."""

import pytest
from playwright.sync_api import expect

from harness.api import PLAYERS
from harness.site import hold_workers

HAND = {"points": [60, 52, 40]}


@pytest.fixture(params=["computer", "phone"])
def unanswered(request):
    """Opens a match's ledger with nobody to answer. Gives the phone, and how to bring them back."""

    def on_the_computer(*hands, **match):
        phone, server = request.getfixturevalue("phone"), request.getfixturevalue("computer")
        match = server.new_match(*hands, **match)
        phone.open(f"/matches/{match}")
        phone.keeps_form(len(hands) + 3)
        server.kill()
        return phone, lambda: server.start() and (lambda: server.hands(match))

    def on_the_phone(*hands, **match):
        tab, profile = request.getfixturevalue("tab"), request.getfixturevalue("profile")
        match = tab.new_match(*hands, **match)
        tab.open(f"/matches/{match}")
        tab.keeps_form(len(hands) + 3)
        tab.page.close()
        tab = profile.tab(wait=False, script=hold_workers(after=0))
        return tab, lambda: tab.page.evaluate("release()") or (lambda: tab.hands(match))

    return on_the_phone if request.param == "phone" else on_the_computer


def enter(phone, number, digits):
    phone.tap(f"Score hand {number}")
    phone.key_in(digits)
    phone.tap(f"Save hand {number}")


def waiting(phone):
    return phone.page.evaluate("Object.keys(localStorage).filter((key) => /outbox/.test(key))")


def landed(phone, come_back):
    hands = come_back()
    phone.page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => /outbox/.test(key))", timeout=120_000
    )
    return [hand["points"] for hand in hands()]


def retype(phone, *totals):
    for seat, total in enumerate(totals):
        phone.tap_on(f"[name=points_{seat}]")
        phone.key_in(str(total))


def test_an_impossible_hand_is_refused_at_once_and_a_0_is_asked_about(unanswered):
    phone, come_back = unanswered()
    phone.tap("Score hand 1")
    for totals, words in {
        (90, 80): "170",
        (1, 90): "Kari",
        (61, 48, 20): "That makes 129",
        (88, 0, 64): "Ola has 0 points. Any tricks?",
    }.items():
        retype(phone, *totals)
        phone.tap("Save hand 1")
        expect(phone.page.locator(".panel.objecting")).to_contain_text(words)
        assert waiting(phone) == []
    phone.tap_on("[value='tricks_1=0']")
    phone.tap("Save hand 1")
    phone.sees("Kari 88 · Ola 0 · Åse 64")
    assert landed(phone, come_back) == [[88, 0, 64]]


def test_a_waiting_hand_is_mended_dropped_and_put_back(unanswered):
    phone, come_back = unanswered()
    for number, digits in enumerate(("7050", "3090", "4040"), start=1):
        enter(phone, number, digits)
    rows = phone.page.locator("#ledger .waiting")
    phone.tap(rows.first.get_by_role("button", name="Open"))
    expect(phone.page.locator("[name=points_0]")).to_have_value("70")
    retype(phone, 71)
    phone.tap("Save hand 1")
    expect(rows.first).to_contain_text("Kari 71 · Ola 50")
    phone.tap(rows.nth(1).get_by_role("button", name="Discard"))
    phone.sees("Hand 2 was discarded")
    phone.tap("Undo")
    expect(rows).to_have_count(3)
    phone.tap(rows.last.get_by_role("button", name="Discard"))
    phone.sees("Score hand 3")
    assert landed(phone, come_back) == [[71, 50, 31], [30, 90, 32]]


def test_with_four_the_next_form_follows_the_dealer_of_a_waiting_hand(unanswered):
    phone, come_back = unanswered(players=[*PLAYERS, "Per"])
    phone.tap("Score hand 1")
    phone.page.select_option("[name=dealer]", "2")
    phone.key_in("7050")
    phone.tap("Save hand 1")
    enter(phone, 2, "3090")
    assert [points.index(None) for points in landed(phone, come_back)] == [2, 3]


def test_a_finished_match_names_no_winner_while_a_correction_waits(phone, server):
    match = server.new_match(HAND, HAND, rules={"hands": 2})
    phone.open(f"/matches/{match}")
    phone.sees("winner")
    phone.tap_on("#hand-2")
    phone.tap("Correct")
    phone.page.route("**/hands/2/points*", lambda route: route.abort())
    retype(phone, 52, 60, 40)
    phone.tap("Save hand 2")
    phone.sees("not sent yet")
    phone.open(f"/matches/{match}")
    phone.sees("Waiting to be saved")
    phone.does_not_see("winner")
    expect(phone.page.locator(".result")).to_be_hidden()


def test_the_notice_of_a_save_goes_when_another_phone_takes_the_hand_back(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}")
    enter(phone, 1, "7050")
    phone.sees("Hand 1 saved")
    server.take_back(match)
    phone.sees("Score hand 1")
    phone.does_not_see("Hand 1 saved")


def test_a_draft_does_not_outlive_the_hand_that_it_was_for(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}")
    phone.tap("Score hand 1")
    phone.key_in("70")
    phone.tap("Back")
    server.put(match, 1, HAND)
    server.take_back(match)
    phone.open(f"/matches/{match}/hands/1/points")
    expect(phone.page.locator("[name=points_0]")).to_have_value("")
