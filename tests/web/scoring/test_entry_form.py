import pytest

from tests.cases import ORDINARY

SCRIPT = {"X-Requested-With": "fetch"}


@pytest.fixture
def match(user):
    return user.new_match()


@pytest.fixture
def form(user, match):
    return user.open(f"/matches/{match}/hands/1/points")


def typed(*points):
    return {f"points_{seat}": str(total) for seat, total in enumerate(points)}


def test_without_a_script_the_verdict_comes_first_and_a_double_tap_saves_once(user, match, form):
    shown = user.press(form, "Show the verdict", **typed(61, 48))
    assert "Ola is in the middle: Kari +1, Ola −2, Åse +1 Åse, do you have 43?" in shown.text
    assert user.hands(match) == []
    for _ in range(2):
        assert "Hand 1 saved" in user.press(shown, "Save hand 1").text
    assert user.points(match) == [[61, 48, 43]]


def test_a_gap_stays_at_its_own_seat(user, match, form):
    user.press(form, "Save", SCRIPT, **typed("", 48, 43))
    assert user.points(match) == [[61, 48, 43]]


def test_a_player_with_0_is_asked_about_tricks(user, match, form):
    asked = user.press(form, "Save", **typed(0, 92))
    assert "Kari has 0 points. Any tricks?" in asked.text
    user.press(user.press(asked, "2 tricks"), "Save")
    [hand] = user.hands(match)
    assert (hand["tricks"], hand["condition"]) == ([2, None, None], "E")


def test_120_asks_about_jack_and_nine_before_it_offers_no_trump(user, match, form):
    first = user.press(form, "Save", **typed(50, 40, 30))
    assert "32 short of 152. Were both the trump jack" in first.text
    assert "Yes: no trump" not in first.text
    second = user.press(first, "No, they were not")
    assert "Did everyone follow suit in all twelve tricks?" in second.text
    user.press(user.press(second, "Yes: no trump"), "Save")
    assert user.hands(match)[0]["trump"] == "none"


def test_choosing_none_is_not_enough_for_no_trump(user, match, form):
    assert user.press(form, "Save", SCRIPT, trump="none", **typed(50, 40)).status == 422
    assert user.hands(match) == []


def test_count_all_three_is_remembered_and_asks_for_the_third(user, match, form):
    assert "Enter all three" in user.press(form, "Save", count_all="on", **typed(61, 48)).text
    assert user.open(form.url).forms["entry"]["fields"]["count_all"] == "on"


@pytest.mark.parametrize("text", ["1_0", "6e1", "5.9", "-4", "9" * 30, "٦٠", "sixty"])
def test_what_is_not_a_total_is_refused_and_stays_in_the_field(user, match, form, text):
    page = user.press(form, "Save", **typed(text, 48))
    assert page.status in (400, 422)
    assert page.forms["entry"]["fields"]["points_0"] == text
    assert user.hands(match) == []


def test_a_second_entry_that_differs_is_shown_beside_the_first(user, match, form):
    user.put(match, 1, {"points": [60, 52, 40]})
    both = user.press(user.press(form, "Save", **typed(61, 48)), "Save")
    assert "Kari differs 60 61" in both.text
    user.correct(match, 1, {"points": [62, 50, 40]})
    again = user.press(both, "Use mine")
    assert "Kari differs 62 61" in again.text
    user.press(again, "Use mine")
    assert user.points(match) == [[61, 48, 43]]


def test_a_stale_correction_is_stopped(user):
    match = user.new_match({"points": [60, 52, 40]})
    stale = user.follow(user.open(f"/matches/{match}/hands/1"), "Correct")
    user.correct(match, 1, {"points": [62, 50, 40]})
    assert user.press(stale, "Save", SCRIPT, **typed(61, 48, 43)).status == 409
    assert user.points(match) == [[62, 50, 40]]


@pytest.mark.parametrize("first_try_landed", [True, False])
def test_a_late_retry_never_brings_back_a_hand_that_was_taken_back(
    user, match, form, first_try_landed
):
    if first_try_landed:
        user.press(form, "Save", SCRIPT, **typed(61, 48))
    else:
        user.put(match, 1, {"points": [61, 48, 43]})
    user.take_back(match)
    user.press(form, "Save", SCRIPT, **typed(61, 48))
    assert user.hands(match) == []


def test_points_typed_before_a_seat_swap_go_to_the_same_players(user, match, form):
    user.move_up(match, "Ola")
    user.press(form, "Save", SCRIPT, **typed(61, 48))
    assert (user.match(match)["players"], user.points(match)) == (
        ["Ola", "Kari", "Åse"],
        [[48, 61, 43]],
    )


def test_the_rest_of_the_cards_go_to_the_third_player(user, match):
    first, second, _ = map(" ".join, ORDINARY["captured"])
    form = user.open(f"/matches/{match}/hands/1/cards")
    uneven = user.press(
        form, "Save", trump="C", whole_pack="on", pile_0=f"{first} 6S", pile_1=second
    )
    assert "Kari has 13 cards" in uneven.text
    user.press(form, "Save", SCRIPT, trump="C", whole_pack="on", pile_0=first, pile_1=second)
    assert user.hands(match)[0]["entry"]["captured"] == ORDINARY["captured"]


def test_a_pile_that_has_not_been_tapped_is_not_taken_for_no_trick(user, match):
    form = user.open(f"/matches/{match}/hands/1/cards")
    asked = user.press(
        form, "Save", trump="C", whole_pack="on", pile_0=" ".join(ORDINARY["captured"][0])
    )
    assert "Ola has 0 points. Any tricks?" in asked.text
    assert "Ola cannot have 0 cards in 2 tricks" in user.press(asked, "2 tricks").text
    assert "Ola took no trick" in user.press(asked, "Save", tricks_1="0").text


def test_a_form_left_open_can_be_saved_as_the_next_hand(user, match, form):
    user.put(match, 1, {"points": [60, 52, 40]})
    both = user.press(user.press(form, "Save", **typed(61, 48)), "Save")
    user.press(both, "Save mine as hand 2")
    assert user.points(match) == [[60, 52, 40], [61, 48, 43]]


def test_saving_the_points_of_a_recorded_hand_unchanged_keeps_the_record(user):
    match = user.new_match({"plays": ORDINARY["plays"]})
    before = user.match(match)
    form = user.open(f"/matches/{match}/hands/1/points?replaces=1")
    assert user.press(form, "Save", SCRIPT).status == 200
    assert user.match(match) == before
