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
