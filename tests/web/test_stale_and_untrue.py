"""Old pages that must not misplace a hand, and pages that must tell all of the truth."""

import pytest

from tests.cases import ORDINARY

FIRST, OTHER = {"points": [60, 52, 40]}, {"points": [40, 60, 52]}
SCRIPT = {"X-Requested-With": "fetch"}


def options(user, match):
    return user.open(f"/matches/{match}/options")


def test_if_match_guards_a_write_against_a_seat_swap(user):
    match = user.new_match(FIRST)
    seen = {"If-Match": user.request("GET", f"/api/matches/{match}").headers["ETag"]}
    user.press(options(user, match), "Swap Kari and Ola")
    assert user.put(match, 2, OTHER, seen)[0] == 412
    revision = user.hands(match)[0]["revision"]
    assert user.api("DELETE", f"/{match}/hands/1?revision={revision}", headers=seen)[0] == 412
    now = {"If-Match": user.request("GET", f"/api/matches/{match}").headers["ETag"]}
    assert user.put(match, 2, OTHER, now)[0] == 200


def test_a_form_left_open_says_that_its_figures_are_a_later_hand(user):
    match = user.new_match()
    form = user.open(f"/matches/{match}/hands/1/points")
    user.put(match, 1, FIRST)
    user.put(match, 2, OTHER)
    page = user.press(user.press(form, "Save", points_0="40", points_1="60"), "Save")
    assert "Your figures are already saved, as hand 2." in page.text


def test_an_open_form_finds_its_players_after_a_deletion_and_an_import(user, run):
    match = user.new_match(FIRST)
    user.press(options(user, match), "Swap Kari and Ola")
    export, used = run("export").stdout, user.hands(match)[0]["revision"]
    form = user.open(f"/matches/{match}/hands/2/points")
    user.press(options(user, match), "Delete this match")
    assert run("import", "-", input=export).exit_code == 0
    user.press(user.open("/deleted"), "Bring it back")
    user.press(form, "Save", SCRIPT, points_0="102", points_1="30")
    saved = user.match(match)
    assert dict(zip(saved["players"], saved["hands"][1]["points"], strict=True))["Ola"] == 102
    assert saved["hands"][1]["revision"] > used


def test_the_history_tells_of_dealers_renames_and_endings(user):
    match = user.new_match(FIRST)
    user.press(options(user, match), "Change the dealer", dealer="2")
    user.press(options(user, match), "Save names", player_0="Karin")
    user.press(options(user, match), "End early")
    text = user.open(f"/matches/{match}/history").text
    for words in ("Hand 1: dealer changed", "Karin", "Match ended early"):
        assert words in text
    assert "corrected" not in text


def test_the_ledger_marks_only_the_exceptions_and_offers_no_replay_without_cards(user):
    match = user.new_match(FIRST, {"points": [102, 25, 25]})
    form = user.open(f"/matches/{match}/hands/3/scores?revoked=1")
    page = user.press(form, "Ola lost")
    marks = [link["text"] for link in page.links if link.get("id", "").startswith("hand-")]
    assert ["over 100" in each for each in marks] == [False, True, False]
    assert ["revoke" in each for each in marks] == [False, False, True]
    assert not any("Replay" in user.follow(page, f"Hand {number}").text for number in (1, 2, 3))
    user.put(match, 4, {"plays": ORDINARY["plays"], "dealer": "Åse"})
    assert "Replay" in user.follow(user.open(page.url), "Hand 4").text


@pytest.mark.parametrize("blank", ["\u3164", "\u2800\u2800", "\u200b", "\uffa0 \u115f"])
def test_a_name_that_shows_nothing_is_refused(user, blank):
    assert user.api("POST", "", {"players": [blank, "B", "C"], "first_dealer": "B"})[0] == 422


@pytest.mark.parametrize("number", [1, 2])
def test_undoing_a_correction_gives_the_hand_its_dealer_back(user, number):
    match = user.new_match(*[FIRST] * number)
    before = user.hands(match)[-1]["dealer"]
    form = user.open(f"/matches/{match}/hands/{number}/points?replaces={number}")
    user.press(user.press(user.press(form, "Save", dealer="2"), "Save"), "Undo")
    assert user.hands(match)[-1]["dealer"] == before
