from itertools import product
from random import Random

import pytest

from scorekeeper.formats.notation import parse_cards
from scorekeeper.jazz.cards import Suit
from scorekeeper.piles.order import only_play
from tests.support.drawn import played, stacked


def as_cards(piles):
    return tuple(map(parse_cards, piles))


@pytest.mark.parametrize("ways", list(product((1, -1), repeat=2)))
def test_piles_stacked_in_any_one_way_give_the_play_or_nothing(ways):
    tables = [played(seed, dealer=seed % 3) for seed in range(40)]
    found = [
        only_play(as_cards(stacked(table, *ways)), table.first_leader, table.final_trump)
        for table in tables
    ]
    assert all(play in (None, table) for play, table in zip(found, tables, strict=True))
    assert found.count(None) <= 1


def test_shuffled_piles_another_trump_or_another_leader_give_no_play():
    for seed in range(20):
        table = played(seed)
        piles, leader, trump = as_cards(stacked(table)), table.first_leader, table.final_trump
        shuffled = tuple(Random(seed).sample(pile, len(pile)) for pile in piles)
        assert only_play(shuffled, leader, trump) is None
        assert only_play(piles, leader, next(suit for suit in Suit if suit != trump)) is None
        assert only_play(piles, (leader + 1) % 3, trump) is None
