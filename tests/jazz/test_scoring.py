from itertools import product

import pytest

from scorekeeper import score_captured, score_totals
from scorekeeper.formats.notation import parse_card
from scorekeeper.jazz.scoring import judge
from scorekeeper.jazz.tally import Tally, with_the_rest
from tests.cases import ORDINARY, PLAYED, TOTALS, by_name
from tests.support.refusal import refused


def tricks_of_the_pointless(case):
    return [None if points else n for points, n in zip(case["points"], case["tricks"], strict=True)]


def assert_scored_as(result, case):
    assert list(result.points) == case["points"]
    assert (result.condition, list(result.scores)) == (case["condition"], case["scores"])


@pytest.mark.parametrize("case", TOTALS + PLAYED, ids=by_name)
def test_worked_cases_as_totals(case):
    assert_scored_as(score_totals(case["points"], case["tricks"], case["trump"]), case)


@pytest.mark.parametrize("case", PLAYED, ids=by_name)
def test_worked_cases_as_full_piles(case):
    result = score_captured(case["captured"], case["trump"])
    assert_scored_as(result, case)
    assert list(result.tricks) == case["tricks"]


@pytest.mark.parametrize("case", PLAYED, ids=by_name)
def test_worked_cases_as_only_the_cards_that_carry_points(case):
    piles = [[c for c in pile if parse_card(c).points(case["trump"])] for pile in case["captured"]]
    assert_scored_as(score_captured(piles, case["trump"], tricks_of_the_pointless(case)), case)


@pytest.mark.parametrize(("pack", "trump"), [(152, None), (120, "none")])
def test_every_triple_gives_one_condition_adds_up_to_zero_and_turns_with_the_seats(pack, trump):
    seen = set()
    for first in range(pack + 1):
        for second in range(pack + 1 - first):
            points = (first, second, pack - first - second)
            if 1 in points:
                continue
            for tricks in product(*([None] if each else [0, 1] for each in points)):
                verdict = Tally(points, tricks, trump).verdict
                turned = Tally((*points[1:], first), (*tricks[1:], tricks[0]), trump).verdict
                assert sum(verdict.scores) == 0
                assert turned.condition == verdict.condition
                assert turned.scores == (*verdict.scores[1:], verdict.scores[0])
                seen.add(verdict.condition)
    assert seen == set("ABCDE")


def test_a_verdict_names_the_later_conditions_that_also_hold():
    assert judge((102, 25, 25), (True, True, True)).outranked == ("D",)
    assert judge((110, 42, 0), (True, True, False)).outranked == ("C",)
    assert judge((60, 52, 40), (True, True, True)).outranked == ()


@pytest.mark.parametrize(
    ("third", "cause"),
    [
        (22, "plain_jack"),
        (26, "plain_nine"),
        (8, "plain_jack_and_nine"),
        (29, "ace_missed"),
        (30, "ten_missed"),
        (45, "last_trick_bonus"),
        (51, "ace_doubled"),
        (37, "picture_missed"),
        (33, None),
    ],
)
def test_a_wrong_sum_says_how_far_off_and_the_likely_cause(third, cause):
    with refused("wrong_sum", difference=third - 40, cause=cause):
        score_totals([60, 52, third])


@pytest.mark.parametrize(
    ("points", "tricks", "code"),
    [
        ([160, -8, 0], None, "negative_points"),
        ([60.5, 51.5, 40], None, "fraction"),
        ([100, 51, 1], None, "one_point"),
        ([92, 60, 0], None, "tricks_needed"),
        ([152, 0, 0], [None, 0, None], "tricks_needed"),
        ([60, 52, 40], [0, None, None], "points_without_trick"),
        ([60, 52, 40], [13, None, None], "tricks_out_of_range"),
        ([60, 52, 40], [4, 4, 3], "wrong_trick_sum"),
        ([60, 52, 40], [6, 6, None], "too_few_tricks_left"),
        ([46, 66, 40], [1, None, None], "too_many_points"),
        ([92, 60, 0], [None, None, 6], "too_few_points"),
        ([152, 0, 0], [None, 3, 3], "no_such_piles"),
        ([45, 45, 62], [1, 1, None], "no_such_piles"),
        ([60, 52, 40], [5, 6, None], None),
        ([45, 67, 40], [1, None, None], None),
        ([92, 60, 0], [None, None, 5], None),
    ],
)
def test_only_what_a_deal_can_give_is_scored(points, tricks, code):
    if code is None:
        assert list(score_totals(points, tricks).points) == points
    else:
        with refused(code):
            score_totals(points, tricks)


def test_two_totals_give_the_third_as_the_rest():
    assert with_the_rest((61, None, 43), None) == (61, 48, 43)
    assert with_the_rest((50, 40, None), "none") == (50, 40, 30)
    with refused("no_rest", total=160):
        with_the_rest((100, 60, None), "H")


def test_piles_must_be_the_pack_in_whole_tricks():
    first, second, third = ORDINARY["captured"]
    with refused("uneven_piles", counts={0: 11, 1: 7}):
        score_captured([first[1:], [*second, first[0]], third], "C")
    with refused("repeated_card", card=parse_card("QH")):
        score_captured([[*first[1:], "QH"], second, third], "C")
    with refused("missing_cards", cards=[parse_card("QH")]):
        score_captured([first, second[1:], third], "C")
    with refused("pile_and_tricks_differ", seat=0):
        score_captured([first, second, third], "C", [5, None, None])
