from random import Random

import pytest

from scorekeeper.formats.notation import parse_cards, parse_trump
from scorekeeper.jazz.cards import PACK, Suit
from scorekeeper.jazz.hand import Hand
from scorekeeper.play.reconstruction import reconstruct
from tests.cases import ORDINARY, PLAYED, by_name
from tests.support.refusal import refused


def never():
    return False


@pytest.mark.parametrize("case", PLAYED, ids=by_name)
def test_worked_piles_are_played_back_to_the_same_piles_and_trump(case):
    piles = tuple(map(parse_cards, case["captured"]))
    tally = reconstruct(piles, parse_trump(case["trump"]), 2, never).table.tally()
    assert (tally.piles, tally.trump) == (piles, case["trump"])


def test_piles_from_random_hands_are_always_found():
    for seed in range(100):
        tally = Hand.dealt(seed % 3, seed).played_out_at_random(Random(seed)).table.tally()
        hand = reconstruct(tally.piles, tally.trump, seed % 3, never)
        assert (hand.table.tally(), hand.dealer) == (tally, seed % 3)


def test_no_legal_play_is_told_apart_from_none_found_in_time():
    piles = tuple(map(parse_cards, ORDINARY["captured"]))
    with refused("no_legal_play"):
        reconstruct(piles, "none", 2, never)
    with refused("search_timed_out"):
        reconstruct(piles, Suit.CLUBS, 2, lambda: True)


def test_a_lone_trick_of_plain_suits_that_its_taker_cannot_have_led_has_no_legal_play():
    first, second = parse_cards("6S 6H 6D"), parse_cards("7S 7H 7D")
    rest = tuple(card for card in PACK if card not in first + second)
    with refused("no_legal_play"):
        reconstruct((first, second, rest), Suit.CLUBS, 2, never)
