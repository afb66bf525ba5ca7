import pytest
from playwright.sync_api import expect

from tests.cases import ORDINARY

pytestmark = pytest.mark.usefixtures("host")

CARDS = ORDINARY["plays"]


def test_a_revoke_is_caught_at_once_and_the_piles_can_be_saved_as_taken(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/record")
    phone.page.select_option("[name=dealer]", "2")
    # Ola discards a spade on the first club, and later plays a club.
    cards = [CARDS[0], CARDS[5], *CARDS[2:5], "6S", *(c for c in CARDS[6:] if c != "6S"), CARDS[1]]
    phone.tap_cards(cards[:8])
    phone.reload()
    phone.sees("Ola has no clubs")
    phone.tap_cards(cards[8:9])
    phone.sees("Ola played")
    phone.sees("in trick 3, but did not follow clubs in trick 1")
    phone.tap("Undo ♣")
    phone.does_not_see("revoke")
    phone.tap_cards(cards[8:9])
    phone.tap("Finish, and save the piles as taken")
    phone.tap_cards(cards[9:])
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")
    [hand] = server.hands(match)
    assert (hand["trump"], sorted(hand["entry"])) == ("S", ["captured", "revoked", "trump"])


def test_a_miscount_is_caught_by_replay_and_mended_only_on_request(phone, server):
    match = server.new_match({"points": [31, 42, 79], "dealer": "Åse"})
    phone.open(f"/matches/{match}")
    phone.tap_on("#hand-1")
    phone.tap_on(".menu summary")
    phone.tap("Enter the play")
    phone.tap_cards([*CARDS[:4], "AS"])
    phone.tap("Undo")
    phone.tap_cards(CARDS[4:])
    phone.sees("Kari takes the last trick")
    phone.tap("Compare")
    phone.sees("Kari is in the middle")
    expect(phone.page.locator(".differs th")).to_contain_text(["Kari", "Ola", "Verdict"])
    assert server.points(match) == [[31, 42, 79]]
    phone.tap("Use the play")
    expect(phone.page.get_by_role("img", name="the play is entered")).to_be_visible()
    assert server.points(match) == [ORDINARY["points"]]
