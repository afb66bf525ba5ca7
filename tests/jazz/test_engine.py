from collections import Counter
from math import sqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorekeeper
from scorekeeper import IllegalCardError
from scorekeeper.formats.notation import parse_cards
from scorekeeper.jazz.cards import PACK, Card, Suit, in_hand_order
from scorekeeper.jazz.hand import Hand, draw_for_dealer, shuffled
from tests.cases import PLAYED, by_name
from tests.support.refusal import refused

seeds = st.integers(0, 2**32)
seats = st.integers(0, 2)


def played(seed, dealer=2):
    return Hand.dealt(dealer, seed).played_out_at_random(Random(seed))


@pytest.mark.parametrize("case", PLAYED, ids=by_name)
def test_worked_hands_trick_by_trick(case):
    hand = Hand.from_record(parse_cards(case["plays"]), dealer=2).rewound(0)
    for at, card in enumerate(parse_cards(case["plays"]), start=1):
        hand = hand.play(card)
        assert [trick.winner + 1 for trick in hand.table.tricks] == case["trick_winners"][: at // 3]
    tally = hand.table.tally()
    assert [[str(card) for card in pile] for pile in tally.piles] == case["captured"]
    assert (tally.trump, list(tally.points)) == (case["trump"], case["points"])
    assert list(tally.verdict.scores) == case["scores"]


def test_the_dealer_gives_three_at_a_time_from_the_left():
    pack, hand = shuffled(5), Hand.dealt(dealer=1, seed=5)
    for seat, start in ((2, 0), (0, 3), (1, 6)):
        assert set(hand.deal[seat]) == {c for at in range(start, 36, 9) for c in pack[at : at + 3]}
    assert hand.table.turn == 2


@given(seeds)
def test_whoever_gets_the_first_jack_deals(seed):
    seat, turned = draw_for_dealer(seed)
    assert [card.rank == "J" for card in turned] == [False] * (len(turned) - 1) + [True]
    assert seat == (len(turned) - 1) % 3


def test_an_illegal_card_carries_the_seat_card_trick_and_reason():
    hand = Hand.from_record(parse_cards(PLAYED[0]["plays"]), dealer=2).rewound(1)
    for card, reason in zip(parse_cards("9S AC"), ("must_follow", "not_held"), strict=True):
        with pytest.raises(IllegalCardError) as caught:
            hand.play(card)
        error = caught.value
        assert (error.seat, error.card, error.trick, error.reason) == (1, card, 1, reason)
    with refused("hand_over"):
        played(1).play(PACK[0])


def test_a_holding_is_sorted_by_trump_order_once_there_is_one():
    cards = parse_cards("9H AS JH AH")
    assert in_hand_order(cards, None) == parse_cards("AS AH JH 9H")
    assert in_hand_order(cards, Suit.HEARTS) == parse_cards("JH 9H AH AS")


@given(seeds, seats)
def test_no_card_is_lost_or_doubled_and_the_points_add_up(seed, dealer):
    hand = played(seed, dealer)
    tally = hand.table.tally()
    assert sorted(card for pile in tally.piles for card in pile) == sorted(PACK)
    assert sum(tally.points) == (120 if tally.trump == "none" else 152)
    assert Hand.from_record(hand.table.plays, dealer) == hand


@given(seeds, seats, st.permutations(list(Suit)))
def test_seats_and_suits_can_be_turned(seed, turn, suits):
    hand, renamed = played(seed), dict(zip(Suit, suits, strict=True))
    cards = [Card(card.rank, renamed[card.suit]) for card in hand.table.plays]
    before, after = hand.table.tally(), Hand.from_record(cards, (2 + turn) % 3).table.tally()
    assert after.trump == renamed.get(before.trump, "none")
    for seat in range(3):
        assert after.points[(seat + turn) % 3] == before.points[seat]
        assert after.verdict.scores[(seat + turn) % 3] == before.verdict.scores[seat]


def everyone_followed_suit(cards):
    """Legality worked out apart from the engine, from the hands that the cards imply."""
    leader, trump, held, owed = 0, None, [[], [], []], []
    for start in range(0, 36, 3):
        trick = cards[start : start + 3]
        for place, card in enumerate(trick):
            seat = (leader + place) % 3
            held[seat].append(card)
            if card.suit != trick[0].suit:
                trump = trump or card.suit
                owed.append((seat, len(held[seat]), trick[0].suit))
        suit = trump if any(card.suit == trump for card in trick) else trick[0].suit
        order = ("J 9 A K Q 10 8 7 6" if suit == trump else "A K Q J 10 9 8 7 6").split()
        best = min((card for card in trick if card.suit == suit), key=lambda c: order.index(c.rank))
        leader = (leader + trick.index(best)) % 3
    return all(card.suit != suit for seat, since, suit in owed for card in held[seat][since:])


def test_a_list_of_cards_is_accepted_exactly_when_it_is_legal():
    random, outcomes = Random(7), Counter()
    for seed in range(500):
        cards = list(played(seed).table.plays)
        first, second = random.sample(range(36), 2)
        cards[first], cards[second] = cards[second], cards[first]
        try:
            accepted = bool(scorekeeper.replay(cards).result)
        except IllegalCardError as error:
            accepted = error.reason != "revoke"
        assert accepted == everyone_followed_suit(cards)
        outcomes[accepted] += 1
    assert min(outcomes[True], outcomes[False]) > 50


def test_frequencies_under_random_play_agree_with_the_rules():
    hands, seen = 6000, Counter()
    for seed in range(hands):
        table = Hand.dealt(0, seed).played_out_at_random(Random(-seed - 0.5)).table
        tally = table.tally()
        seen[tally.verdict.condition] += 1
        seen["no trump"] += tally.trump == "none"
        seen["worthless"] += any(
            t and not p for t, p in zip(tally.tricks, tally.points, strict=True)
        )
        assert not table.trump_setter or table.trump_setter.trick < 12
    expected = {"A": 0.000035, "B": 0.03415, "C": 0.11476, "D": 0.02269, "E": 0.82837}
    for name, share in (expected | {"no trump": 0.00237, "worthless": 0.00895}).items():
        assert abs(seen[name] - hands * share) <= 1 + 3.5 * sqrt(hands * share * (1 - share)), name
