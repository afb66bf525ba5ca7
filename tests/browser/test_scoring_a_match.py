import csv

import pytest
from playwright.sync_api import expect

from tests.cases import ORDINARY

pytestmark = pytest.mark.usefixtures("host")


def score(phone, number, digits, *answers, tab=None):
    phone.tap(f"Score hand {number}")
    if tab:
        phone.tap(tab)
    phone.key_in(digits)
    for seat, tricks in answers:
        phone.tap_on(f"[value='tricks_{seat}={tricks}']")
    expect(phone.page.locator("#entry:not(.stale) .verdict")).to_be_visible()
    assert phone.overflow() == (0, 0)
    phone.tap(f"Save hand {number}")
    phone.sees(f"Hand {number} saved")


def score_by_cards(phone, number, first_pile, second_pile, is_whole_pack):
    phone.tap(f"Score hand {number}")
    phone.tap("Cards")
    phone.tap("Tap the cards")
    phone.page.wait_for_url("**/cards")
    phone.tap(phone.page.get_by_role("radio", name="clubs"))
    phone.page.set_checked("[name=whole_pack]", is_whole_pack)
    phone.tap_cards(first_pile)
    phone.tap_on("button.seat-1.seat")
    phone.tap_cards(second_pile)
    expect(phone.page.locator(".seat strong")).to_have_text(["41", "32", "79"])
    assert phone.overflow() == (0, 0)
    phone.tap("Save · Kari is in the middle, −2")
    phone.sees(f"Hand {number} saved")


@pytest.mark.journey
def test_a_whole_match_from_joining_to_the_csv(phone):
    phone.tap("New match")
    for seat, name in enumerate(["Kari", "Bjørn", "Åse"]):
        phone.page.fill(f"[name=player_{seat}]", name)
    phone.tap("Draw for the first dealer")
    phone.sees("gets the first jack")
    phone.tap(phone.page.get_by_role("radio", name="Kari"))
    phone.tap("Start the match")
    phone.sees("Kari deals · Bjørn leads")

    score(phone, 1, "1520", (1, 0), (2, 0))
    score(phone, 2, "880", (1, 0))
    score(phone, 3, "10421")
    score(phone, 4, "4646")
    score(phone, 5, "9260", (2, 1))
    score_by_cards(phone, 6, *ORDINARY["captured"][:2], True)
    score_by_cards(phone, 7, ["AS", "10H", "JH", "KH", "9C"], ["QH", "AH", "KD", "AD", "QC"], False)
    score(phone, 8, "12>48", tab="Points")
    for number in range(9, 13):
        score(phone, number, "6148")
    phone.sees("Åse wins")

    phone.tap_on("#hand-4")
    phone.sees("Kari and Bjørn have equal points")
    phone.tap("Correct")
    phone.key_in("3656")
    phone.sees("Åse, do you have 60?")
    phone.tap("Save hand 4")
    phone.sees("Hand 4 saved: Bjørn is in the middle")
    expect(phone.page.locator(".totals strong")).to_have_text(["+4", "−14", "+10"])

    phone.tap("Share")
    phone.tap("Full record")
    with phone.page.expect_download() as download:
        phone.tap("Download CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert "".join(row["condition"] for row in rows) == "ABCEEEEEEEEE"
    assert [rows[-1][f"total_{seat}"] for seat in "123"] == ["4", "-14", "10"]
    assert (rows[3]["player_2"], rows[3]["points_2"], rows[5]["tricks_3"]) == ("Bjørn", "56", "6")


def test_taps_from_the_ledger_back_to_the_ledger(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}")
    most_taps = {"6148": 7, "12>48": 7, "10421": 8, "21104": 8}
    for number, digits in enumerate(most_taps, start=1):
        phone.taps = 0
        score(phone, number, digits)
        assert phone.taps <= most_taps[digits], digits
    assert len(server.hands(match)) == 4


def test_a_wrong_sum_is_never_saved_and_its_questions_fit_the_screen(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/points")
    phone.key_in("504030")
    phone.sees("Were both the trump jack")
    assert phone.overflow() == (0, 0)
    phone.tap("Save hand 1")
    phone.tap("No, they were not")
    assert server.hands(match) == []
    phone.tap("Yes: no trump")
    phone.tap("Save hand 1")
    phone.sees("Hand 1 saved")
    assert server.hands(match)[0]["trump"] == "none"


def test_back_reload_and_a_double_tap_neither_lose_nor_double_a_hand(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}")
    phone.tap("Score hand 1")
    phone.key_in("61")
    phone.back()
    phone.tap("Score hand 1")
    phone.key_in("48")
    phone.reload()
    phone.sees("Åse, do you have 43?")
    phone.page.locator(".main").evaluate("button => { button.click(); button.click(); }")
    phone.sees("Hand 1 saved")
    phone.back()
    phone.sees("Score hand 2")
    assert server.points(match) == [[61, 48, 43]]


def test_the_biggest_pile_is_never_tapped_and_a_player_with_0_is_asked(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/cards")
    phone.tap(phone.page.get_by_role("radio", name="hearts"))
    phone.tap_on("button.seat.seat-2")
    phone.tap_cards(["JH", "AS", "AS"])
    expect(phone.page.locator(".seat strong")).to_have_text(["132", "0", "20"])
    phone.tap("Save hand 1")
    phone.sees("Ola has 0 points. Any tricks?")
    phone.tap("1 trick")
    phone.tap("Save · Kari is over 100")
    phone.sees("Hand 1 saved")


def test_a_half_recorded_hand_is_where_the_form_opens_and_follows_a_corrected_dealer(phone, server):
    match = server.new_match({"points": [60, 52, 40]})
    phone.open(f"/matches/{match}/hands/2/record")
    phone.tap_cards(["AS"])
    phone.sees("Kari to play")
    server.correct(match, 1, {"points": [60, 52, 40], "dealer": "Ola"})
    phone.open(f"/matches/{match}")
    phone.tap("Score hand 2")
    phone.sees("Ola to play")
    phone.tap("Points")
    phone.sees("Enter at least two totals")
