import pytest

from harness.api import PLAYERS
from tests.cases import ORDINARY

FIRST, OTHER = {"points": [60, 52, 40]}, {"points": [60, 40, 52]}


def options(user, match):
    return user.open(f"/matches/{match}/options")


def test_a_double_tap_starts_one_match_and_a_refusal_keeps_the_names(user):
    page = user.open("/matches/new")
    refused = user.press(page, "Start", player_0="Kari", player_1="KARI", player_2="Åse")
    assert "Two players are called Kari" in refused.text
    started = [user.press(refused, "Start", player_1="Ola", dealer="1") for _ in range(2)]
    assert started[0].url == started[1].url
    assert "Ola deals · Åse leads" in started[0].text


def test_home_shows_the_match_in_progress_first(user):
    user.new_match(players=["Nå", "B", "C"])
    for _ in range(12):
        user.press(options(user, user.new_match()), "End early")
    home = user.open("/")
    assert home.text.index("Nå") < home.text.index("Kari")
    assert home.text.count("Kari") == 1
    assert user.follow(home, "All 13 matches").text.count("Kari") == 12


def test_a_hand_says_why_an_earlier_condition_came_first(user):
    text = user.open(f"/matches/{user.new_match({'points': [102, 25, 25]})}/hands/1").text
    assert "Kari is over 100" in text
    assert "C (over 100) comes before D (equal points)" in text


def test_taking_back_can_be_undone(user):
    match = user.new_match(FIRST, OTHER)
    page = user.press(user.open(f"/matches/{match}/hands/2"), "Delete this hand")
    assert len(user.hands(match)) == 1
    user.press(page, "Undo")
    assert user.points(match) == [FIRST["points"], OTHER["points"]]


def test_a_take_back_from_a_stale_page_shows_both_entries_first(user):
    match = user.new_match(FIRST)
    stale = user.open(f"/matches/{match}/hands/1")
    user.correct(match, 1, OTHER)
    asked = user.press(stale, "Delete this hand")
    assert "Ola differs 40 52" in asked.text
    assert user.points(match) == [OTHER["points"]]
    user.press(asked, "Delete this hand")
    assert user.hands(match) == []


def test_an_earlier_entry_is_restored_from_the_history_to_the_right_players(user):
    match = user.new_match(FIRST)
    user.correct(match, 1, OTHER)
    user.move_up(match, "Ola")
    history = user.open(f"/matches/{match}/history")
    assert "Hand 1 corrected" in history.text
    user.press(user.follow(history, "Restore"), "Restore")
    assert (user.match(match)["players"], user.points(match)) == (
        ["Ola", "Kari", "Åse"],
        [[52, 60, 40]],
    )


def test_a_double_tap_does_not_swap_the_seats_back(user):
    match = user.new_match(FIRST)
    page = user.players(match)
    for _ in range(2):
        user.press(page, "Move Åse up")
    assert user.match(match)["players"] == ["Kari", "Åse", "Ola"]
    assert "players have been changed" in user.press(page, "Save", player_1="Per").text


def test_a_match_with_a_record_says_why_seats_cannot_be_swapped(user):
    match = user.new_match()
    user.put(match, 1, {"plays": ORDINARY["plays"]})
    assert "The play of hand 1 has been entered" in user.move_up(match, "Ola").text
    assert user.match(match)["players"] == PLAYERS


def test_names_date_and_dealer_can_be_changed(user):
    match = user.new_match(FIRST, FIRST)
    user.correct_names(match, player_1="Bjørn")
    user.set_date(match, "2025-01-31")
    page = user.set_dealer(match, 2, 2)
    assert "Kari deals · Bjørn leads" in page.text
    assert user.match(match)["date"] == "2025-01-31"


def test_a_match_is_ended_and_reopened(user):
    match = user.new_match(FIRST, OTHER)
    ended = user.press(options(user, match), "End early")
    assert "Kari wins after 2 hands" in ended.text
    assert "Score hand 3" in user.press(ended, "Reopen").text


@pytest.mark.parametrize("where", ["notice", "list", "own page"])
def test_a_deleted_match_can_be_brought_back(user, where):
    match = user.new_match(FIRST)
    home = user.press(options(user, match), "Delete this match")
    assert user.api("GET", f"/{match}")[0] == 404
    if where == "notice":
        user.press(home, "Undo")
    else:
        user.press(
            user.open("/deleted" if where == "list" else f"/matches/{match}"), "Bring it back"
        )
    assert user.points(match) == [FIRST["points"]]


def test_every_phone_gets_the_same_rematch_with_the_deal_moved_left(user):
    ledger = f"/matches/{user.new_match(*[FIRST] * 12)}"
    assert "Kari and Åse share the win" in user.open(ledger).text
    first, second = (user.press(user.open(ledger), "Rematch") for _ in range(2))
    again = user.match(first.url.rpartition("/")[2])
    assert (second.url, again["players"], again["first_dealer"]) == (first.url, PLAYERS, "Ola")


def test_the_poll_is_304_until_the_match_changes_and_needs_the_code(user, stranger):
    match = user.new_match()
    poll = f"/matches/{match}/ledger"
    known = {"If-None-Match": user.request("GET", poll).headers["ETag"]}
    assert user.request("GET", poll, known).status_code == 304
    assert stranger.request("GET", poll, known).status_code == 401
    user.put(match, 1, FIRST)
    assert "Score hand 2" in user.request("GET", poll, known).text


def test_an_error_page_leads_back_to_the_match(user):
    page = user.open(f"/matches/{user.new_match()}/hands/9/points")
    assert (page.status, "the next is hand 1" in page.text) == (409, True)
    assert "Score hand 1" in user.follow(page, "Back to the match").text


def test_a_stale_page_that_changes_one_name_does_not_undo_another(user):
    match = user.new_match()
    stale = user.players(match)
    user.correct_names(match, player_1="Bjørn")
    user.press(stale, "Save", player_2="Siri")
    assert user.match(match)["players"] == ["Kari", "Bjørn", "Siri"]


def test_the_history_offers_no_restore_that_would_change_nothing(user):
    match = user.new_match(FIRST, FIRST)
    user.set_dealer(match, 2, 2)
    assert "Restore" not in user.open(f"/matches/{match}/history").text


def test_the_history_tells_of_dealers_renames_and_endings(user):
    match = user.new_match(FIRST)
    user.set_dealer(match, 1, 2)
    user.correct_names(match, player_0="Karin")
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


@pytest.mark.parametrize("number", [1, 2])
def test_undoing_a_correction_gives_the_hand_its_dealer_back(user, number):
    match = user.new_match(*[FIRST] * number)
    before = user.hands(match)[-1]["dealer"]
    form = user.open(f"/matches/{match}/hands/{number}/points?replaces={number}")
    user.press(user.press(user.press(form, "Save", dealer="2"), "Save"), "Undo")
    assert user.hands(match)[-1]["dealer"] == before
