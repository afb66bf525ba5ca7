"""Keeping score from drawn photographs, in both editions."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from harness.drawn import (
    PLAIN_STYLE,
    jpeg_of,
    jpeg_with_a_stray_trick,
    played,
    show_picture,
    stacked,
)
from harness.tour import SWISS
from scorekeeper.jazz.rules import SWISS as SWISS_RULES

pytestmark = pytest.mark.usefixtures("host")

NAMES = ["Kari", "Ola", "Åse"]
TABLE = played(3)
PILES = stacked(TABLE)


def answer(phone, name):
    phone.tap(phone.page.locator(".who").get_by_role("button", name=name))
    expect(phone.page.locator("#entry:not(.stale)")).to_be_visible()


def name_owners(phone, names=NAMES):
    """As `jpeg_of` lays the piles: at the top, to the right, to the left."""
    for _ in range(2):
        x, y = (float(phone.page.get_attribute(".pile:has-text('?')", f"data-{at}")) for at in "xy")
        answer(phone, names[0 if y < 0.45 else 1 if x > 0.5 else 2])


def name_trump(phone, table):
    phone.tap_on(f"[name=trump][value={table.final_trump}]")


def sees_points(phone, points):
    expect(phone.page.locator(".seat:visible strong")).to_have_text(list(map(str, points)))


@pytest.mark.journey
def test_after_the_first_hand_a_hand_takes_four_taps_and_can_be_replayed(phone, server):
    match, sent = server.new_match(), []
    phone.page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    phone.open(f"/matches/{match}")
    phone.tap("Score hand 1")
    phone.tap("Cards")
    show_picture(phone, jpeg_of(PILES))
    phone.sees("All 36 cards seen")
    name_owners(phone)
    name_trump(phone, TABLE)
    sees_points(phone, TABLE.points)
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")

    second, before = played(4, dealer=1), phone.taps
    phone.tap("Score hand 2")
    show_picture(phone, jpeg_of(stacked(second, -1), seed=2))
    name_trump(phone, second)
    phone.tap("Save ·")
    phone.sees("Hand 2 saved")
    assert phone.taps - before == 4
    assert [hand["entry"] for hand in server.hands(match)] == [
        {"plays": list(map(str, table.plays)), "from_piles": True} for table in (TABLE, second)
    ]
    stored = json.dumps(phone.page.evaluate("({ ...localStorage })"))
    assert (max(sent) < 10_000, "image/" in stored) == (True, False)

    phone.tap_on("#hand-2")
    phone.tap("Replay")
    phone.sees("read from the order of the piles")
    phone.tap("On a card")
    expect(phone.page.locator(".trick .card")).to_have_count(1)


def test_piles_come_one_at_a_time_through_a_reload_and_one_tap_changes_an_owner(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/photo")
    show_picture(phone, jpeg_of(PILES[:1], seed=2))
    answer(phone, "Kari")
    with phone.page.expect_file_chooser():
        phone.tap("Photograph the next pile")
    phone.reload()
    phone.sees("closed this page while its camera was open")
    show_picture(phone, jpeg_of(PILES[1:2]), "Photograph the next pile")
    answer(phone, "Åse")
    name_trump(phone, TABLE)
    kari, ola, aase = TABLE.points
    sees_points(phone, [kari, aase, ola])
    phone.tap_on(".pile:has-text('Åse')")
    sees_points(phone, [ola, aase, kari])
    phone.tap_on(".pile:has-text('Kari')")
    sees_points(phone, [aase, ola, kari])
    phone.tap_on(".pile:has-text('Åse')")
    sees_points(phone, TABLE.points)
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")
    assert server.points(match) == [list(TABLE.points)]


def test_hidden_cards_are_asked_about_and_mend_opens_the_grid_filled_in(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/photo")
    assert ("10H" in PILES[0], "7H" in PILES[1]) == (True, True)
    show_picture(phone, jpeg_of(PILES, hidden=["10H", "7H"]))
    name_owners(phone)
    name_trump(phone, TABLE)
    phone.sees("Who has the ten of hearts?")
    phone.tap("Save hand 1")
    assert server.hands(match) == []
    answer(phone, "Kari")
    sees_points(phone, TABLE.points)
    phone.tap("Correct the cards")
    expect(phone.page.locator("[data-card]:visible")).to_have_count(36)
    sees_points(phone, TABLE.points)
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")
    assert [set(pile) for pile in server.hands(match)[0]["entry"]["captured"]] == [
        set(pile) for pile in PILES
    ]


def test_a_picture_that_cannot_be_read_names_the_cause_and_loses_nothing(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/photo")
    show_picture(phone, jpeg_of(PILES, change=lambda picture: picture // 60))
    phone.sees("too dark")
    show_picture(phone, jpeg_of(PILES))
    name_owners(phone)
    name_trump(phone, TABLE)
    for data, advice in [
        (jpeg_of(PILES, change=lambda picture: cv2.GaussianBlur(picture, (0, 0), 14)), "blurred"),
        (jpeg_of(PILES, change=lambda picture: np.full_like(picture, 170)), "No cards were seen"),
        (jpeg_of([["2S", "3H", "4D", "5C", "KH", "AS"]]), "cards below six"),
        (b"date,hand\n", "not a picture"),
    ]:
        show_picture(phone, data, "Again")
        phone.sees(advice)
        sees_points(phone, TABLE.points)


def test_four_players_with_swiss_counting(phone, server):
    match = server.new_match(players=["Per", *NAMES], rules=SWISS)
    table = played(5, dealer=2, rules=SWISS_RULES)
    phone.open(f"/matches/{match}/hands/1/photo")
    show_picture(phone, jpeg_of(stacked(table), seed=3))
    name_owners(phone)
    name_trump(phone, table)
    phone.sees("Who took the last trick?")
    answer(phone, NAMES[table.leader])
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")
    [hand] = server.hands(match)
    assert (hand["points"], hand["entry"]["from_piles"]) == ([None, *table.points], True)


def test_loose_heaps_and_a_player_with_no_trick(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/photo")
    show_picture(phone, jpeg_of([PILES[0] + PILES[2], PILES[1]], spreads=["loose"] * 2))
    name_owners(phone)
    phone.sees("No pile was seen for Åse")
    phone.tap("Right, no trick")
    name_trump(phone, TABLE)
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")
    kari, ola, aase = TABLE.points
    assert server.points(match) == [[kari + aase, ola, 0]]
    phone.tap_on("#hand-1")
    phone.tap("Replay")
    expect(phone.page.locator(".trick")).to_be_visible()


def test_a_heap_that_could_be_anyones_is_given_with_a_tap(phone, server):
    match = server.new_match()
    phone.open(f"/matches/{match}/hands/1/photo")
    show_picture(phone, jpeg_with_a_stray_trick(PILES))
    expect(phone.page.locator("#pictures .outline")).to_have_count(4)
    for _ in range(4):
        phone.sees("Whose are the cards marked")
        x, y = (float(phone.page.get_attribute(".pile:has-text('?')", f"data-{at}")) for at in "xy")
        answer(phone, "Kari" if y < 0.5 else "Ola" if x > 0.5 else "Åse")
    name_trump(phone, TABLE)
    phone.tap("Save ·")
    phone.sees("Hand 1 saved")
    assert server.points(match) == [list(TABLE.points)]


def test_a_wrong_picture_is_removed_and_its_owners_go_with_it(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/photo")
    show_picture(phone, jpeg_of(stacked(played(4))))
    name_owners(phone)
    show_picture(phone, jpeg_of(PILES), "Again")
    phone.sees("Whose is the pile")
    phone.tap("Remove this picture")
    for pile, name in zip(PILES[:2], NAMES, strict=False):
        show_picture(phone, jpeg_of([pile]))
        answer(phone, name)
    phone.tap("Remove this picture")
    expect(phone.page.locator(".pile .name")).to_have_text(["Ola"])
    show_picture(phone, jpeg_of(PILES[2:]))
    phone.tap("Start over")
    phone.sees("Spread the piles")
    expect(phone.page.locator(".picture")).to_have_count(0)


def test_a_pack_that_the_reader_does_not_know_leads_to_the_count_keys(phone, server):
    phone.open(f"/matches/{server.new_match()}/hands/1/photo")
    dutch = replace(PLAIN_STYLE, letters={"J": "B", "Q": "V", "K": "H", "A": "A"})
    show_picture(phone, jpeg_of(PILES, style=dutch))
    phone.sees("does not know this pack")
    phone.tap("Add up the cards")
    expect(phone.page.locator("#entry.counting")).to_be_visible()
