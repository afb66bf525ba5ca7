"""Three to five players, house rules, and hands of which only the scores are known."""

from itertools import product
from random import Random

import pytest

import scorekeeper
from harness.tour import SWISS
from scorekeeper import Rules
from tests.cases import PLAYED

FIVE = ["Kari", "Ola", "Åse", "Per", "Siri"]
SCRIPT = {"X-Requested-With": "fetch"}
EVERY_COUNT = [
    {"hundred_loses": a, "last_trick": b, "eights": c}
    for a, b, c in product([False, True], [0, 5], [0, 8])
]
PLAIN = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}


def counted_by_the_book(piles, trump, last, rules):
    """Points and scores, written out afresh from the rules."""

    def value(card):
        rank, suit = card[:-1], card[-1]
        if suit == trump and rank in ("J", "9"):
            return 20 if rank == "J" else 14
        return rules["eights"] if rank == "8" and trump == "none" else PLAIN.get(rank, 0)

    points = [
        sum(map(value, pile)) + rules["last_trick"] * (at == last) for at, pile in enumerate(piles)
    ]
    empty = [at for at in range(3) if not piles[at]]
    over = [at for at in range(3) if points[at] + rules["hundred_loses"] > 100]
    apart = [at for at in range(3) if points.count(points[at]) == 1]
    if len(empty) == 2:
        seat, score = points.index(max(points)), 2
    elif empty or over:
        seat, score = (empty or over)[0], -2
    elif len(apart) < 3:
        seat, score = (apart[0], 2) if apart else (0, 0)
    else:
        seat, score = points.index(sorted(points)[1]), -2
    return points, [score if at == seat else -score // 2 for at in range(3)]


def random_hand(rules, seed):
    """Every fourth has no trump, which chance gives once in 425."""
    random = Random(seed)
    if seed % 4 == 0:
        case = next(each for each in PLAYED if each["trump"] == "none")
        return scorekeeper.replay(case["plays"], rules=Rules(**rules))
    hand = scorekeeper.deal(seed=seed, rules=Rules(**rules))
    while hand.result is None:
        hand = hand.play(random.choice(hand.legal_cards))
    return hand


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("rules", EVERY_COUNT, ids=lambda each: "-".join(map(str, each.values())))
def test_the_engine_the_api_and_the_form_agree_with_the_book(user, rules, size):
    players = FIVE[:size]
    match = user.new_match(players=players, rules=rules)
    for number in range(1, 5):
        hand = random_hand(rules, 100 * EVERY_COUNT.index(rules) + 10 * size + number)
        plays, trump, last = list(map(str, hand.plays)), hand.result.trump, hand.trick_winners[-1]
        piles = [
            [card for at, card in enumerate(plays) if hand.trick_winners[at // 3] == place]
            for place in range(3)
        ]
        points, scores = counted_by_the_book(piles, trump, last, rules)
        assert (list(hand.result.points), list(hand.result.scores)) == (points, scores)

        seats = [(number + place) % size for place in range(3)]  # The three after the dealer.

        def at_table(values, absent=None, seats=seats):
            return [values[seats.index(at)] if at in seats else absent for at in range(size)]

        form = user.open(f"/matches/{match}/hands/{number}/points")
        typed = {f"points_{seat}": each for seat, each in zip(seats, points, strict=True)}
        typed |= {f"tricks_{seat}": len(each) // 3 for seat, each in zip(seats, piles, strict=True)}
        saved = user.press(form, "Save", SCRIPT, trump=trump, all_followed="yes", **typed)
        assert saved.status == 200, saved.text
        captured = {"captured": at_table(piles), "trump": trump}
        captured |= {"last_trick": players[seats[last]]} if rules["last_trick"] else {}
        assert user.hands(match)[-1]["scores"] == at_table(scores, 0)
        # An entry is taken without a revision only if it agrees with the saved one.
        for entry in ({"scores": at_table(scores)}, captured, {"plays": plays}):
            status, answer = user.put(match, number, entry)
            assert status == 200, answer
            assert answer["hands"][-1]["scores"] == at_table(scores, 0)
            assert answer["hands"][-1]["points"] == at_table(points)


@pytest.mark.parametrize(("hundred_loses", "condition"), [(False, "E"), (True, "C")])
def test_exactly_100_loses_only_where_the_table_says_so(user, hundred_loses, condition):
    match = user.new_match({"points": [100, 30, 22]}, rules={"hundred_loses": hundred_loses})
    assert user.hands(match)[0]["condition"] == condition


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"players": [*FIVE, "Sjur"]}, "5"),
        ({"rules": {"hands": 61}}, "60"),
        ({"rules": {"last_trick": 10}}, "last_trick"),
        ({"rules": {"hundred_loses": 1}}, "hundred_loses"),
        ({"rules": {"jokers": 2}}, "jokers"),
    ],
)
def test_a_sixth_player_or_a_bad_rule_is_refused_by_name(user, more, cause):
    status, answer = user.api("POST", "", {"players": FIVE, "first_dealer": "Kari"} | more)
    assert (status in (400, 422), cause in str(answer)) == (True, True), answer


def test_points_for_someone_who_sat_out_are_refused_by_name(user):
    match = user.new_match(players=FIVE[:4])
    status, answer = user.put(match, 1, {"points": [60, 52, 40, None]})
    assert (status, "Kari" in str(answer), user.hands(match)) == (422, True, [])


def test_the_ledger_says_who_sits_out_and_five_get_an_even_length(user):
    names = {f"player_{seat}": name for seat, name in enumerate(FIVE)}
    ledger = user.press(user.open("/matches/new"), "Start", **names)
    assert "Kari deals · Ola leads Kari and Siri sit out" in ledger.text
    assert user.api("GET", "")[1]["matches"][0]["rules"]["hands"] == 10


def test_a_wrong_dealer_changes_who_played_and_verify_follows(user, run):
    match = user.new_match({"points": [60, None, 52, 40], "dealer": "Ola"}, players=FIVE[:4])
    assert user.hands(match)[0]["scores"] == [1, 0, -2, 1]
    assert "Åse deals" in user.open(f"/matches/{match}").text
    assert run("verify", "--hands", 0).exit_code == 0


def test_157_offers_the_last_trick_rule_and_leads_back_to_the_hand(user):
    match = user.new_match()
    form = user.open(f"/matches/{match}/hands/1/points")
    refused = user.press(form, "Save", points_0="50", points_1="55", points_2="52")
    changed = user.press(user.follow(refused, "We count 5 for the last trick"), "Change the rules")
    assert changed.url.endswith("/hands/1/points")
    assert user.match(match)["rules"]["last_trick"] == 5


def test_a_change_of_rules_shows_its_effect_first_and_is_refused_if_a_hand_contradicts_it(user):
    match = user.new_match({"points": [100, 30, 22]})
    page = user.open(f"/matches/{match}/house-rules?hands=12&hundred_loses=on")
    assert "Now Ola is in the middle" in page.text
    assert user.match(match)["totals"] == [1, -2, 1]
    user.press(page, "Change the rules")
    assert user.match(match)["totals"] == [-2, 1, 1]
    refused = user.open(f"/matches/{match}/house-rules?hands=12&last_trick=on")
    assert ("Hand 1" in refused.text, "Change the rules" in refused.text) == (True, False)


def test_a_shared_win_offers_one_more_round_and_a_rematch_keeps_the_first_rules(user):
    match = user.new_match({"scores": [1, -2, 1]}, rules=SWISS | {"hands": 1})
    ledger = user.open(f"/matches/{match}")
    for _ in range(2):
        user.press(ledger, "Play one more round")
    for number in (2, 3, 4):
        user.put(match, number, {"scores": [2, -1, -1]})
    again = user.press(user.open(f"/matches/{match}"), "Rematch").url.rpartition("/")[2]
    assert (user.match(match)["rules"]["hands"], user.match(match)["status"]) == (4, "finished")
    assert user.match(again)["rules"] == SWISS | {"hands": 1}


def test_bare_scores_can_be_filled_in_and_must_be_scores_that_a_hand_can_give(user):
    match = user.new_match({"scores": [1, -2, 1]})
    [hand] = user.hands(match)
    assert (hand["points"], hand["trump"], hand["condition"]) == ([None] * 3, None, None)
    assert user.put(match, 1, {"points": [52, 60, 40]})[0] == 409
    assert user.put(match, 1, {"points": [60, 52, 40]})[1]["hands"][0]["condition"] == "E"
    assert user.put(match, 2, {"scores": [3, -2, -1]})[0] == 422


def test_the_rules_page_and_the_command_line_follow_the_house_rules(user, run):
    text = user.open(f"/matches/{user.new_match(rules=SWISS)}/rules").text
    assert ("157" in text, "100 or more" in text) == (True, True)
    assert run("score", 50, 55, 52, "--rules", "swiss").exit_code == 0
    assert run("score", 50, 55, 52).exit_code == 1
