import pytest

from harness.api import PLAYERS

HAND = {"points": [60, 52, 40]}
WITH_PAL = ["Kari", "Pål", "Åse"]


@pytest.fixture
def match(user):
    return user.new_match(*[HAND] * 4)


def test_typing_another_name_asks_which_is_meant(user, match):
    asked = user.press(user.players(match), "Save", player_1="Pål")
    assert "Ola keeps −8, and Pål starts at 0" in asked.text
    assert user.match(match)["players"] == PLAYERS
    ledger = user.press(asked, "Pål takes over from Ola")
    assert "Pål deals · Åse leads" in ledger.text
    assert "Ola −8 has left" in ledger.text
    assert (user.match(match)["playing"], user.match(match)["totals"]) == (WITH_PAL, [4, 0, -8, 4])


def test_a_wrong_name_keeps_the_hands_and_a_mended_capital_asks_nothing(user, match):
    user.press(user.press(user.players(match), "Save", player_1="pål"), "The name was wrong")
    user.press(user.players(match), "Save", player_1="Pål")
    assert (user.match(match)["players"], user.match(match)["totals"]) == (WITH_PAL, [4, -8, 4])


@pytest.mark.parametrize("place", ["chair:1", "after:2"])
def test_a_double_tap_adds_one_newcomer_and_undo_leaves_no_trace(user, match, place):
    before, page = user.request("GET", "/export.csv").data, user.players(match)
    done, _ = (user.press(page, "Save", newcomer="Pål", place=place) for _ in range(2))
    assert len(user.match(match)["players"]) == 4
    user.press(done, "Undo")
    assert user.request("GET", "/export.csv").data == before
    assert "Pål" not in user.open("/players").text
    assert "Pål" in user.open(f"/matches/{match}/history").text


def test_an_undo_after_the_newcomer_has_played_keeps_that_hand(user, match):
    done = user.press(user.players(match), "Save", newcomer="Pål", place="chair:1")
    user.put(match, 5, {"points": [52, 60, None, 40]})
    user.press(done, "Undo")
    found = user.match(match)
    assert (found["playing"], found["totals"][found["players"].index("Pål")]) == (PLAYERS, 1)


def test_one_who_leaves_before_a_hand_was_never_there(user, match):
    assert "Leaves" not in user.players(match).text
    user.press(user.players(match), "Save", newcomer="Pål", place="after:0")
    user.press(user.players(match), "Leaves: Pål")
    assert user.match(match)["players"] == PLAYERS


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"newcomer": "Pål"}, "Choose where"),
        ({"place": "chair:1"}, "Type the newcomer"),
        ({"newcomer": "kari", "place": "chair:1"}, "Two players are called"),
    ],
)
def test_half_a_newcomer_is_refused_and_what_was_typed_stays(user, match, typed, cause):
    page = user.press(user.players(match), "Save", **typed)
    assert cause in page.text
    assert typed.items() <= next(iter(page.forms.values()))["fields"].items()


@pytest.mark.parametrize(
    ("dealer", "points"), [("Ola", [52, None, 60, 40]), ("Pål", [52, 60, None, 40])]
)
def test_a_form_that_was_open_when_someone_left_asks_who_played(user, match, dealer, points):
    form = user.open(f"/matches/{match}/hands/5/points")
    user.set_playing(match, WITH_PAL)
    asked = user.press(user.press(form, "Save", points_0="52", points_1="60"), "Save")
    assert len(user.hands(match)) == 4
    user.press(asked, f"Kari, {dealer} and Åse")
    assert (user.points(match)[-1], user.hands(match)[-1]["dealer"]) == (points, dealer)


def test_a_change_of_order_says_so_and_can_be_undone(user, match):
    user.press(user.move_up(match, "Åse"), "Undo")
    assert user.match(match)["players"] == PLAYERS


def test_a_hand_from_before_is_corrected_for_its_own_three(user, match):
    user.set_playing(match, WITH_PAL)
    form = user.follow(user.open(f"/matches/{match}/hands/2"), "Correct")
    assert "Pål dealt" not in form.text
    user.press(user.press(form, "Save", points_0="52", points_2="60"), "Save")
    assert (user.points(match)[1], user.hands(match)[1]["dealer"]) == ([52, None, 60, 40], "Ola")


def test_a_rematch_and_the_next_round_are_for_those_still_there(user, match):
    user.set_playing(match, WITH_PAL)
    ended = user.press(user.open(f"/matches/{match}/options"), "End early")
    assert 'value="Ola" checked' not in user.open("/tonight/round").html
    again = user.match(user.press(ended, "Rematch").url.rpartition("/")[2])
    assert (again["players"], again["first_dealer"]) == (WITH_PAL, "Pål")


def test_the_api_takes_if_match_and_a_key_and_refuses_with_the_cause(user, match):
    tag = user.request("GET", f"/api/matches/{match}").headers["ETag"]
    headers = {"If-Match": tag, "Idempotency-Key": "once"}
    status, found = user.set_playing(match, WITH_PAL, headers)
    assert (status, found["players"], found["playing"]) == (
        200,
        ["Kari", "Pål", "Ola", "Åse"],
        WITH_PAL,
    )
    assert found["hands"][0]["entry"] == {"points": [60, None, 52, 40]}
    assert found["hands"][0]["scores"] == [1, 0, -2, 1]
    assert user.set_playing(match, PLAYERS, headers) == (200, found)
    assert user.set_playing(match, PLAYERS, {"If-Match": tag})[0] == 412
    for names, status in (
        (["Kari", "Pål"], 422),
        (["A", "B", "Kari"], 422),
        ("Kari", 400),
        ([1, 2, 3], 400),
    ):
        assert user.set_playing(match, names)[0] == status
    for entry in ({"points": [60, None, 52, 40]}, {"points": [60, 52, None, 40], "dealer": "Ola"}):
        assert user.put(match, 5, entry)[0] == 422
