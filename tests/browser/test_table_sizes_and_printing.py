import pytest
from playwright.sync_api import expect

from harness.tour import SIX_HANDS

pytestmark = pytest.mark.usefixtures("host")


def taps_for(phone, *steps):
    before = phone.taps
    for step in steps:
        phone.key_in(step) if step.isdigit() else phone.tap(step)
    expect(phone.page.locator("#ledger")).to_be_visible()
    return phone.taps - before


def test_four_players_keep_a_match_with_swiss_counting(phone):
    phone.tap("New match")
    phone.tap_on("#more-players summary")
    for seat, name in enumerate(["Kari", "Ola", "Åse", "Per"]):
        phone.page.fill(f"[name=player_{seat}]", name)
    phone.tap_on("#house-rules summary")
    phone.tap_on("[name=swiss]")
    phone.page.fill("[name=hands]", "4")
    phone.tap("Start the match")
    phone.sees("Kari sits out")
    phone.sees("Swiss counting")

    phone.tap("Score hand 1")
    expect(phone.page.locator(".seat:visible .name")).to_have_text(["Ola", "Åse", "Per"])
    phone.key_in("5055")
    phone.sees("Per is in the middle")
    phone.tap("Save hand 1")
    assert taps_for(phone, "Score hand 2", "6148", "Save hand 2") == 6
    assert taps_for(phone, "Score hand 3", "Who lost", "Ola lost") == 3
    assert taps_for(phone, "Score hand 4", "Kari won alone") == 2
    phone.tap("Undo")
    phone.sees("Hand 4 is deleted")
    taps_for(phone, "Score hand 4", "Points", "10030", "Save hand 4")

    # By hand: Per 52 in the middle; Kari 61 apart from 48 and 48; Ola lost; Kari has 100.
    expect(phone.page.locator(".totals strong")).to_have_text(["+1", "0", "+1", "−2"])
    phone.sees("Play one more round")
    assert phone.overflow()[0] == 0


def test_a_finished_match_prints_on_one_page(server, phone):
    phone.open(f"/matches/{server.new_match(*SIX_HANDS * 2)}")
    assert b"/Count 1\n" in phone.page.pdf(format="A4")
