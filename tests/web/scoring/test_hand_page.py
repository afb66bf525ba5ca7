"""A hand's own page, and a play that was read from the piles."""

import csv
import io

import pytest

from harness.tour import SIX_HANDS
from tests.cases import ORDINARY
from tests.support.copies import Copy

READ = {"plays": ORDINARY["plays"], "from_piles": True}
PILES = {"captured": ORDINARY["captured"], "trump": ORDINARY["trump"]}
SCRIPT = {"X-Requested-With": "fetch"}


def hand_page(user, entry, **match):
    return user.follow(user.open(f"/matches/{user.new_match(entry, **match)}"), "Hand 1")


@pytest.mark.parametrize(
    ("entry", "rules", "story"),
    [
        ({"points": [41, 32, 79], "trump": "C"}, {},
         "Kari had 9 more than Ola, and 38 fewer than Åse. Clubs were trump."),
        ({"points": [104, 21, 27]}, {}, "Kari had 104, which is 4 too many."),
        ({"points": [100, 21, 31]}, {"hundred_loses": True}, "Kari had 100, which is 1 too many."),
        ({"points": [46, 60, 46]}, {}, "Kari and Åse had 46 each, and Ola 60."),
        ({"points": [110, 0, 42], "tricks": [None, 0, None]}, {}, "B (no trick) comes before C"),
        ({"points": [0, 152, 0], "tricks": [0, 12, 0]}, {}, "With every trick, Ola wins alone."),
        ({"points": [40, 40, 40], "trump": "none"}, {}, "equal points There was no trump."),
        ({"scores": [1, -2, 1]}, {}, "Ola lost Only the scores were written down."),
    ],
)  # fmt: skip
def test_a_hand_says_what_decided_it_and_by_how_much(user, entry, rules, story):
    assert story in hand_page(user, entry, rules=rules).text


@pytest.mark.parametrize(("entry", "cards"), [(READ, 36), (PILES, 36), (SIX_HANDS[0], 0)])
def test_the_piles_are_shown_with_their_trumps_marked(user, entry, cards):
    page = hand_page(user, entry)
    counts = page.html.count('class="card '), page.html.count(' trump" role')
    assert (counts, "Replay" in page.text) == ((cards, cards // 4), bool(cards))


def test_a_read_play_says_where_it_came_from_and_has_no_tick(user):
    page = hand_page(user, READ)
    replay = user.follow(page, "Replay")
    for each in (page, replay, user.follow(replay, "Review")):
        assert "read from the order of the piles" in each.text
    assert "✓" not in page.text + user.follow(page, "Back").text


def test_the_play_can_be_dropped_twice_over_and_put_back(user):
    match = user.new_match(READ)
    [before], page = user.hands(match), user.open(f"/matches/{match}/hands/1")
    dropped = [user.press(page, "Drop the play") for _ in range(2)][-1]
    [after] = user.hands(match)
    assert ("captured" in after["entry"], after["points"]) == (True, before["points"])
    user.press(dropped, "Undo")
    assert user.hands(match)[0]["entry"] == READ


def test_it_is_dropped_by_a_change_of_dealer_or_seats_that_it_does_not_fit(user):
    for change in (
        lambda match: user.set_dealer(match, 1, 1),
        lambda match: user.move_up(match, "Ola"),
    ):
        match = user.new_match(READ)
        before = dict(zip(user.match(match)["players"], user.points(match)[0], strict=True))
        change(match)
        after = dict(zip(user.match(match)["players"], user.points(match)[0], strict=True))
        assert ("captured" in user.hands(match)[0]["entry"], after) == (True, before)


def test_saving_its_piles_unchanged_keeps_it_and_a_record_starts_empty(user):
    match = user.new_match(READ)
    form = user.follow(user.open(f"/matches/{match}/hands/1"), "Correct")
    assert user.follow(form, "Enter the play").forms["entry"]["fields"]["plays"] == ""
    assert user.press(form, "Save", SCRIPT).status == 200
    assert user.hands(match)[0]["entry"] == READ


def test_a_record_of_the_same_hand_takes_its_place_with_no_dispute(user):
    record = {"plays": ORDINARY["plays"]}
    for first, second in ((READ, record), (record, READ)):
        match = user.new_match(first)
        assert (user.put(match, 1, second)[0], user.hands(match)[0]["entry"]) == (200, record)


def test_the_mark_is_absent_when_false_and_takes_nothing_else(user):
    match = user.new_match(READ | {"from_piles": False})
    assert user.hands(match)[0]["entry"] == {"plays": ORDINARY["plays"]}
    assert user.put(match, 2, READ | {"from_piles": "yes"})[0] == 400
    assert user.put(match, 2, PILES | {"from_piles": True})[0] == 400
    assert "from_piles" not in user.request("GET", "/export.csv").text


@pytest.mark.parametrize("file", ["/export.csv", "/export.xlsx", "/send.txt"])
def test_the_mark_survives_every_way_out_and_in(path, tmp_path, file):
    ours, theirs = Copy(path), Copy(tmp_path / "theirs.db")
    ours.new_match(READ, {"plays": ORDINARY["plays"]})
    data = ours.request("GET", file).data
    if file == "/send.txt":
        theirs.receive(data.decode())
    else:
        page = theirs.press(
            theirs.open("/receive"), "See what it holds", file=(io.BytesIO(data), file[1:])
        )
        theirs.press(page, "Import")
    assert theirs.all_matches() == ours.all_matches()
    header, *rows = csv.reader(io.StringIO(theirs.request("GET", "/export.csv").text))
    assert [each[-1] for each in (header, *rows)] == ["from_piles", "true", ""]


def test_points_that_change_who_lost_are_saved_only_once_that_is_agreed(user):
    match = user.new_match({"scores": [1, -2, 1]})
    form = user.follow(user.open(f"/matches/{match}/hands/1"), "Add the points")
    typed = {"points_0": "50", "points_1": "62"}
    assert user.press(form, "Save", SCRIPT, **typed).status == 422
    warned = user.press(form, "Save", **typed)
    assert "Before: Ola lost. Now: Kari is in the middle." in warned.text
    assert user.match(match)["totals"] == [1, -2, 1]
    user.press(user.press(warned, "Change the scores"), "Save")
    assert user.match(match)["totals"] == [-2, 1, 1]
