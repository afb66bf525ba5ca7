"""The photograph tab, given what the browser's reader would send."""

import re
from urllib.parse import urlencode

import pytest

from harness.drawn import played, stacked
from harness.tour import SWISS
from scorekeeper.jazz.rules import SWISS as SWISS_RULES
from tests.support.sightings import ROWS, STEP, picture, seen

TABLE = played(3)
PILES = stacked(TABLE)
OWNERS = f"{PILES[0][0]}:0 {PILES[1][0]}:1"
SCRIPT = {"X-Requested-With": "fetch"}
PLACES = "0:25,18 1:50,49 2:20,80"


@pytest.fixture
def match(user):
    return user.new_match()


def fields(user, match, **given):
    form = user.open(f"/matches/{match}/hands/1/photo").forms["entry"]["fields"]
    return form | {"pictures": seen(PILES), "trump": TABLE.final_trump} | given


def preview(user, match, **given):
    query = urlencode(fields(user, match, **given))
    return user.open(f"/matches/{match}/hands/1/photo/preview?{query}")


def save(user, match, **given):
    path = f"/matches/{match}/hands/1/photo"
    return user.request("POST", path, SCRIPT, data=fields(user, match, **given))


def test_nothing_is_saved_until_the_piles_have_owners_and_trump_is_named(user, match):
    for given, code in [
        ({"pictures": ""}, "picture_needed"),
        ({}, "pile_owner_needed"),
        ({"owners": OWNERS.split()[0]}, "pile_owner_needed"),
        ({"owners": OWNERS, "pictures": seen(PILES[:1])}, "next_picture_needed"),
        ({"owners": OWNERS, "trump": ""}, "trump_needed"),
        ({"owners": OWNERS, "told": f"{PILES[0][1]}:1"}, "answers_do_not_fit"),
    ]:
        answer = save(user, match, **given)
        assert (answer.status_code, answer.json["error"]["code"]) == (422, code)
    assert user.hands(match) == []


def test_the_order_of_the_piles_is_saved_as_a_play_that_says_so(user, match):
    save(user, match, owners=OWNERS)
    [hand] = user.hands(match)
    assert hand["entry"] == {"plays": list(map(str, TABLE.plays)), "from_piles": True}
    assert "Spread the piles" in user.follow(user.open(f"/matches/{match}"), "Score hand").text


@pytest.mark.parametrize(
    "given",
    [
        {"pictures": seen(PILES[:2])},
        {"pictures": seen(PILES, hidden=PILES[2][:1])},
        {"pictures": seen([PILES[0][::-1], *PILES[1:]])},
        {"dealer": "1"},
    ],
    ids=["two piles", "a hidden card", "one pile turned over", "another dealer"],
)
def test_with_no_certain_order_the_piles_are_saved_alone(user, match, given):
    save(user, match, owners=OWNERS, **given)
    [hand] = user.hands(match)
    assert ("captured" in hand["entry"], hand["points"]) == (True, list(TABLE.points))


def test_owners_are_proposed_only_where_the_piles_lie_as_before(user, match):
    assert "Whose is the pile" in preview(user, match, places="0:50,50 1:52,50 2:50,52").text
    turned = seen(PILES, [*ROWS[1:], ROWS[0]])
    save(user, match, places=PLACES, pictures=turned)
    assert user.points(match) == [[TABLE.points[2], *TABLE.points[:2]]]


@pytest.mark.parametrize("is_as_read", [True, False])
def test_the_player_says_who_took_the_last_trick_and_the_order_cannot_overrule(user, is_as_read):
    match, table = user.new_match(rules=SWISS), played(3, rules=SWISS_RULES)
    assert "Who took the last trick?" in preview(user, match, owners=OWNERS).text
    taker = table.leader if is_as_read else (table.leader + 1) % 3
    save(user, match, owners=OWNERS, last_trick=str(taker))
    [hand] = user.hands(match)
    assert hand["points"] == [each + 5 * (at == taker) for at, each in enumerate(TABLE.points)]
    assert ("plays" in hand["entry"]) == is_as_read


@pytest.mark.parametrize("field", ["pictures", "owners", "told", "places"])
def test_a_field_that_is_not_ours_is_refused_in_words(user, match, field):
    given = {"owners": OWNERS, field: "<b>"}
    page = preview(user, match, **given)
    assert (page.status, "<b>" in page.html, "problem" in page.html) == (200, False, True)
    assert save(user, match, **given).status_code == 400


def test_a_player_with_no_pile_is_asked_about_only_if_two_piles_may_have_run_together(user, match):
    unbroken = seen([PILES[0] + PILES[2], PILES[1]], [(50, 100), (50, 800)])
    assert "Åse took no trick" in preview(user, match, owners=OWNERS, pictures=unbroken).text
    # With four indices to a card, the top card's second one reaches to the next pile.
    top = 50 + (len(PILES[0]) - 1) * STEP
    second_index = f"{top + 110} 100 0 30 {PILES[0][-1]}.900"
    touching = seen(PILES, [(50, 100), (50, 800), (top + 200, 100)], extra=[second_index])
    given = {"owners": OWNERS, "pictures": touching}
    assert "No pile was seen for Åse" in preview(user, match, **given).text
    assert save(user, match, **given).status_code == 422
    save(user, match, tricks_2="0", **given)
    assert user.hands(match)[0]["condition"] == "B"


def test_a_question_shows_the_corner_that_is_in_doubt(user, match):
    alike = dict.fromkeys(["10H", "7H"], "10H.500 7H.480")
    page = preview(user, match, owners=OWNERS, pictures=seen(PILES, odds=alike))
    corners = [
        f'data-corner="0 {x + pile.index(card) * STEP}.0 {y}.0 '
        for pile, (x, y) in zip(PILES, ROWS, strict=True)
        for card in alike.keys() & pile
    ]
    assert "Who has the ten of hearts?" in page.text
    assert any(each in page.html for each in corners)


def test_owners_that_were_told_for_one_picture_do_not_pass_to_the_next(user, match):
    turned = seen(PILES, [*ROWS[1:], ROWS[0]])
    given = {"pictures": f"{seen(PILES)}*{turned}", "owners": f"{OWNERS}*"}
    assert save(user, match, **given).json["error"]["code"] == "pile_owner_needed"


@pytest.mark.parametrize("hidden", [[], ["6S", "7D"], ["QD", "QH"]], ids=str)
def test_the_piles_of_an_earlier_hand_are_asked_about_whoever_is_given_them(user, match, hidden):
    pictures = seen(PILES, hidden=hidden)
    assert save(user, match, owners=OWNERS, pictures=pictures).status_code == 200
    path = f"/matches/{match}/hands/2/photo"
    again = user.open(path).forms["entry"]["fields"] | {"pictures": pictures, "trump": "S"}
    again["owners"] = f"{PILES[0][0]}:2 {PILES[1][0]}:0"
    refusal = user.request("POST", path, SCRIPT, data=again).json["error"]
    assert refusal["message"] == "These are the piles of hand 1. Is that right?"
    again |= {"same_piles": "on", "trump": TABLE.final_trump}
    assert user.request("POST", path, SCRIPT, data=again).status_code == 200


def frame(user, match, pictures):
    query = urlencode(fields(user, match, pictures=pictures, places=PLACES))
    page = user.open(f"/matches/{match}/hands/1/photo/frame?{query}")
    return re.search('data-result="(.*?)"', page.html)[1], page.text


@pytest.mark.parametrize(
    ("pictures", "line"),
    [
        (picture(), "Hold the phone over the piles."),
        (picture(light=20), "More light, please."),
        (seen(PILES[:2]), "Get all the piles in view."),
        (seen(PILES, hidden=["10H", "7H"]), "A card is hidden in the pile of "),
        (seen(PILES, hidden=[pile[at] for pile in PILES for at in range(3)]), "Come closer"),
    ],
)
def test_a_frame_that_is_not_certain_says_what_is_wanted(user, match, pictures, line):
    result, text = frame(user, match, pictures)
    assert (result, line in text) == ("", True)


def test_frames_give_the_same_result_only_if_each_player_has_the_same_points(user, match):
    result, text = frame(user, match, seen(PILES))
    assert all(name in text for name in ("Kari", "Ola", "Åse"))
    assert frame(user, match, seen(PILES, hidden=["10H"]))[0] == result != ""
    assert frame(user, match, seen(PILES, [*ROWS[1:], ROWS[0]]))[0] not in ("", result)
