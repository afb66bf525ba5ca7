"""The fast engine against the reference engine."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.jazz.cards import NO_TRUMP, PACK, PACK_INDEX
from scorekeeper.jazz.scoring import Condition
from scorekeeper.jazz.seats import SEATS
from scorekeeper.play.bots.engine import (
    Position,
    counting_for,
    draw_rolls,
    pack_mask,
    play_out,
    split_by_suit,
)
from scorekeeper.play.bots.policy import likely_card

from .positions import (
    EVERY_COUNTING,
    played_hand,
    played_hand_without_trump,
    under,
    with_hidden_cards_swapped,
)

seeds = st.integers(0, 2**32)
plain_hands = seeds.map(played_hand) | seeds.map(played_hand_without_trump)
finished_hands = st.builds(under, st.sampled_from(EVERY_COUNTING), plain_hands)
positions = st.integers(0, len(PACK))


def masks_of(hand):
    return [split_by_suit(pack_mask(hand.holding(seat))) for seat in SEATS]


def play_out_from(hand, choosers, seed=0):
    position = Position.of(hand.table)
    return play_out(position, masks_of(hand), draw_rolls(position, Random(seed)), choosers).verdict


@settings(derandomize=True, max_examples=300)
@given(finished_hands, positions)
def test_both_engines_agree_on_legal_cards_trick_winners_and_scores(finished, position):
    hand = finished.rewound(position)

    def follow_the_record(roll, cards, seat, hands, piles, *_):
        nonlocal hand
        assert seat == hand.table.turn
        assert tuple(PACK[card] for card in cards) == hand.legal_cards
        assert piles == [counting_for(hand.table.rules).pile_of(pile) for pile in hand.table.piles]
        card = finished.table.plays[len(hand.table.plays)]
        hand = hand.play(card)
        return PACK_INDEX[card]

    assert play_out_from(hand, [follow_the_record] * 3) == finished.table.tally().verdict
    assert hand == finished


@settings(derandomize=True, max_examples=300)
@given(finished_hands, positions, seeds)
def test_random_play_picks_among_the_same_legal_cards(finished, position, seed):
    hand = finished.rewound(position)
    start = Position.of(hand.table)
    rolls = draw_rolls(start, Random(seed))
    hands = masks_of(hand)
    for roll in rolls:
        hand = hand.play(hand.legal_cards[roll % len(hand.legal_cards)])
    assert play_out(start, hands, rolls).verdict == hand.table.tally().verdict
    assert hands == masks_of(hand)


@pytest.fixture(scope="module")
def many_hands():
    return [*map(played_hand, range(250)), *map(played_hand_without_trump, range(150))]


@pytest.mark.parametrize("rules", EVERY_COUNTING[1:], ids=lambda rules: str(rules.differences))
def test_both_engines_agree_where_a_house_rule_turns_the_result(many_hands, rules):
    turned = 0
    for plain in many_hands:
        finished = under(rules, plain)
        verdict = finished.table.tally().verdict
        if verdict != plain.table.tally().verdict:
            turned += 1
            record = iter(finished.table.plays)
            choosers = [lambda *_, record=record: PACK_INDEX[next(record)]] * 3
            assert play_out_from(finished.rewound(0), choosers) == verdict
    assert turned


def test_the_deals_without_trump_have_none():
    assert {played_hand_without_trump(seed).table.tally().trump for seed in range(9)} == {NO_TRUMP}


def test_random_playouts_reach_the_conditions_as_often_as_random_play_does():
    deals = [played_hand(seed).rewound(0) for seed in range(300)]
    conditions = [
        play_out_from(hand, [None] * 3, seed=10 * number + repeat).condition
        for number, hand in enumerate(deals)
        for repeat in range(10)
    ]
    assert 0.79 < conditions.count(Condition.MIDDLE) / len(conditions) < 0.87
    assert 0.08 < conditions.count(Condition.OVER_100) / len(conditions) < 0.15


def test_the_policy_beats_random_play():
    scores = [
        play_out_from(played_hand(seed).rewound(0), [likely_card, None, None], seed).scores[0]
        for seed in range(400)
    ]
    assert sum(scores) / len(scores) > 0.2


def test_the_policy_cannot_tell_who_holds_a_hidden_card():
    def first_card(hand, seed):
        cards = []

        def note_card(*situation):
            cards.append(likely_card(*situation))
            return cards[-1]

        play_out_from(hand, [note_card] * 3, seed)
        return cards[0]

    for seed in range(60):
        hand = played_hand(seed).rewound(seed % 15)
        assert first_card(hand, seed) == first_card(with_hidden_cards_swapped(hand), seed)
