from itertools import product
from random import Random

import pytest

from harness.drawn import played, stacked
from scorekeeper.formats.notation import parse_cards
from scorekeeper.formats.sightings import parse_pictures
from scorekeeper.jazz.cards import Suit
from scorekeeper.piles.order import only_play, piles_in_order
from scorekeeper.piles.view import TableView
from tests.support.sightings import CARD_WIDTH, INDEX, ROWS, STEP, picture, row

PILES = [
    ["QS", "8S", "6S", "6C", "QC", "AC", "JC", "KC", "9C"],
    ["QH", "10H", "6H", "AD", "JD", "9D", "6D", "QD", "7D", "JS", "9H", "7H"],
    ["10D", "KH", "8D", "KS", "KD", "7C", "8C", "AS", "10C", "7S", "10S", "9S", "AH", "JH", "8H"],
]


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


def orders_seen(lines):
    return set(piles_in_order(TableView(parse_pictures(picture(*lines))).as_piles))


def test_a_like_card_further_along_the_fan_does_not_turn_it_round():
    odds = {"QS": "QS.900 QC.90"}
    rows = [row(pile, *place, odds) for pile, place in zip(PILES, ROWS, strict=True)]
    without_far_corners = [line for each in rows for line in each[:-1]]
    assert orders_seen(without_far_corners) == set(as_cards(PILES))


def test_a_fan_that_is_spread_the_other_way_is_read_from_the_bottom_up():
    (x, y), lines = ROWS[0], row(PILES[0][::-1], *ROWS[0])[:-1]
    lines.append(f"{x - 3 * STEP} {y + CARD_WIDTH} 0 {-INDEX} {PILES[0][-1]}.990")
    lines += row(PILES[1], *ROWS[1]) + row(PILES[2], *ROWS[2])
    assert orders_seen(lines) == set(as_cards(PILES))
