import inspect

import pytest

import scorekeeper
from tests.cases import ORDINARY
from tests.support.refusal import refused


def test_an_error_explains_itself():
    with pytest.raises(scorekeeper.RuleError, match=r"18 short of 152\. Was the trump jack"):
        scorekeeper.score_totals([60, 52, 22])
    with pytest.raises(scorekeeper.MalformedError, match="“1S” is not a card"):
        scorekeeper.replay(["1S"])


def test_playing_returns_a_new_hand_and_leaves_the_old():
    hand = scorekeeper.deal(dealer=0, seed=1)
    after = hand.play(str(hand.legal_cards[0]).lower())
    assert (hand, hand.turn, after.turn) == (scorekeeper.deal(0, 1), 1, 2)
    assert (len(hand.holding(1)), len(after.holding(1)), after.result) == (12, 11, None)


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_choose_card_takes_card_strings_and_follows_suit(level):
    holding = [str(card) for card in scorekeeper.replay(ORDINARY["plays"])._state.deal[1]]
    chosen = {
        str(scorekeeper.choose_card(holding, ["KC"], level=level, iterations=50, seed=3))
        for _ in range(2)
    }
    assert len(chosen) == 1
    assert chosen <= {card for card in holding if card.endswith("C")}


@pytest.mark.parametrize(
    ("holding", "plays", "options", "code"),
    [
        (["AS"], [], {}, "wrong_holding_size"),
        (["AS"] * 12, [], {}, "repeated_card"),
        ([], ORDINARY["plays"], {}, "hand_over"),
        (["JH"], ORDINARY["plays"][:35], {"level": "hard"}, "unknown_level"),
        (["JH"], ORDINARY["plays"][:35], {"iterations": 0}, "bad_budget"),
    ],
)
def test_choose_card_refuses_what_cannot_be(holding, plays, options, code):
    with refused(code):
        scorekeeper.choose_card(holding, plays, **options)


HAND = scorekeeper.deal(seed=1)
PILES = ["AS AH AD AC 10S 10H 10D 10C", "KS KH KD KC QS QH QD QC", "JS JH JD JC 9S"]

NO_INTEGERS = [1.0, 1.5, True, "1", b"1", [1], object()]
NO_TEXT = [1, 1.0, True, b"S", ["S"], object()]
NO_CARD = [None, 1, b"AS", ("A", "S"), ["AS"], scorekeeper.Card(1, None), scorekeeper.Card("A", [])]
NO_CARDS = [None, 1, 1.0, True, b"", {}, HAND, HAND.legal_cards[0], *([each] for each in NO_CARD)]
NO_LISTS = [1, 1.0, True, "123", b"123", {0, 1, 2}, {0: 0, 1: 1, 2: 2}]
NO_TRIOS = [*NO_LISTS, *([each, 1, 1] for each in NO_INTEGERS if type(each) is not float)]
WRONG = {
    **dict.fromkeys(["dealer", "seat", "hands", "eights"], (None, *NO_INTEGERS)),
    **dict.fromkeys(["seed", "iterations", "last_trick"], NO_INTEGERS),
    "points": [None, [None, 1, 1], *NO_TRIOS],
    "level": [None, *NO_TEXT],
    "tricks": NO_TRIOS,
    "trump": NO_TEXT,
    "card": NO_CARD,
    "holding": NO_CARDS,
    "plays": [set(), *NO_CARDS],
    "captured": [None, *NO_LISTS, *([each, *PILES[1:]] for each in NO_CARDS)],
    "seconds": [None, True, "1", [1], 1j, float("nan")],
    "rules": [None, 1, "swiss", {}, {"eights": 8}, scorekeeper.Rules],
    "hundred_loses": [None, 0, 1, 1.0, "true"],
}
CALLS = {
    scorekeeper.score_totals: {"points": [60, 52, 40]},
    scorekeeper.score_captured: {"captured": PILES, "trump": "S"},
    scorekeeper.draw_first_dealer: {},
    scorekeeper.deal: {},
    scorekeeper.replay: {"plays": ORDINARY["plays"]},
    scorekeeper.choose_card: {"holding": HAND.holding(0), "plays": [], "iterations": 1},
    scorekeeper.Rules: {},
    HAND.holding: {"seat": 0},
    HAND.play: {"card": HAND.legal_cards[0]},
}


@pytest.mark.parametrize(
    ("call", "name"),
    [(call, name) for call in CALLS for name in inspect.signature(call).parameters],
    ids=lambda each: getattr(each, "__name__", each),
)
def test_every_argument_refuses_a_wrong_type_in_words(call, name):
    call(**CALLS[call])
    for wrong in WRONG[name]:
        with pytest.raises(scorekeeper.MalformedError) as caught:
            call(**CALLS[call] | {name: wrong})
        assert str(caught.value) != caught.value.code


def test_none_is_refused_where_a_value_is_needed():
    with pytest.raises(scorekeeper.RuleError, match="Choose the trump"):
        scorekeeper.score_captured(PILES, None)
    with pytest.raises(scorekeeper.MalformedError, match="last_trick takes only whole numbers"):
        scorekeeper.Rules(last_trick=None)


def test_totals_may_be_floats_as_a_spreadsheet_gives_them():
    assert scorekeeper.score_totals([60.0, 52.0, 40.0]).points == (60, 52, 40)


def test_a_house_rule_of_the_right_type_is_judged_by_the_rules():
    with pytest.raises(scorekeeper.RuleError, match="eights must be 0 or 8"):
        scorekeeper.Rules(eights=7)


def test_cards_come_in_any_collection_and_a_seed_in_any_size():
    piles = [set(PILES[0].split()), iter(PILES[1].split()), PILES[2]]
    assert scorekeeper.score_captured(piles, "S") == scorekeeper.score_captured(PILES, "S")
    own_cards = [scorekeeper.Card(each[:-1], each[-1]) for each in ORDINARY["plays"]]
    assert scorekeeper.replay(own_cards).trump == scorekeeper.replay(ORDINARY["plays"]).trump
    assert scorekeeper.deal(seed=2**64) != scorekeeper.deal(seed=-1)
