import os
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest

from harness.server import ROOT
from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.rules import Rules
from scorekeeper.play.bots import Level, choose, search
from scorekeeper.play.bots.search import twins

from .endgames import ENDGAMES
from .positions import played_hand, played_hand_without_trump, view_of


def cards_chosen(level, seed=7):
    views = [played_hand(deal).rewound(deal).view for deal in range(0, 30, 3)]
    return [choose(view, level, iterations=30, seed=seed) for view in views]


@pytest.fixture
def clock(monkeypatch):
    """Moves on a millisecond each time that it is read."""
    ticks = count()
    monkeypatch.setattr(search, "perf_counter", lambda: next(ticks) / 1000)
    return ticks


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("work", [{"iterations": 20}, {"iterations": 0}, {"seconds": 0}], ids=str)
def test_only_legal_cards_are_played(level, work):
    hands = [Hand.dealt(dealer, seed=dealer) for dealer in range(3)]
    for hand in [*hands, played_hand_without_trump(1).rewound(0)]:
        while not hand.table.is_over:
            card = choose(hand.view, level, seed=1, **work)
            assert card in hand.legal_cards
            hand = hand.play(card)


@pytest.mark.parametrize("level", Level)
def test_the_same_seed_gives_the_same_card_in_any_order_of_the_holding(level):
    for deal in range(12):
        view = played_hand(deal).rewound(2 * deal).view
        backwards = replace(view, holding=view.holding[::-1])
        assert choose(view, level, iterations=40, seed=3) == choose(
            backwards, level, iterations=40, seed=3
        )


def test_another_seed_gives_another_search():
    assert cards_chosen(Level.EXPERT, seed=1) != cards_chosen(Level.EXPERT, seed=2)


def test_the_same_seed_gives_the_same_card_in_another_process():
    script = f"from {__name__} import *; print([cards_chosen(each) for each in Level])"
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=ROOT,
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert printed.strip() == str([cards_chosen(level) for level in Level])


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.EXPERT])
@pytest.mark.parametrize("endgame", ENDGAMES.values(), ids=ENDGAMES)
def test_the_search_finds_the_one_right_card(level, endgame):
    chosen = {choose(endgame.hand.view, level, iterations=60, seed=seed) for seed in range(5)}
    assert chosen == {endgame.right}


def test_thinking_stops_when_the_time_is_up(clock):
    choose(Hand.dealt(0, 1).view, Level.EXPERT, seconds=0.1)
    assert 90 <= next(clock) <= 100


def test_fixed_work_never_reads_the_clock(clock):
    choose(Hand.dealt(0, 1).view, Level.EXPERT, seconds=0.1, iterations=200)
    assert next(clock) == 0


def test_a_forced_card_is_played_without_thinking(clock):
    view = view_of("6S 6H 7H 8H 9H 10H JH QH KH AH 6D 7D", "AS")
    assert str(choose(view, Level.EXPERT, seconds=1)) == "6S"
    assert next(clock) == 1


@pytest.mark.parametrize(
    ("plays", "holding", "card"),
    [
        pytest.param("QS 7S", "6S KS AS 6H 7H 8H 9H 10H JH QH KH AH", "KS", id="win cheaply"),
        pytest.param("AS 7S", "6S 10S 6D 6H 7H 8H 9H 10H JH QH KH AH", "6S", id="keep points"),
        pytest.param("AS 7S 8S", "6S KS 6H 7H 8H 9H 10H JH QH KH AH", "AH", id="stay ahead"),
        pytest.param("9S 7S 8S", "KS 7H 8H 9H 10H JH QH KH AH 6D AD", "6D", id="stay low"),
    ],
)
def test_easy_plays_by_its_rules(plays, holding, card):
    assert str(choose(view_of(holding, plays), Level.EASY)) == card


@pytest.mark.parametrize(
    ("plays", "holding", "merged"),
    [
        pytest.param("", "6S 7S 8S 9S 6H 8H QH KH 6D 10D JD AC", {"7S": "6S", "8S": "6S"}),
        pytest.param("7S", "6S 8S 6H 7H 8H 9H 10H JH QH KH AH AC", {}),
        pytest.param("AS 7H 7S", "6H 8H 9H 8D 9D JD QD 7C 9C KC AC", {"8H": "6H", "9D": "8D"}),
    ],
    ids=["a nine may become trump", "the open trick parts them", "a card gone does not"],
)
def test_only_cards_that_are_equal_in_every_way_are_merged(plays, holding, merged):
    found = twins(view_of(holding, plays))
    assert {str(card): str(twin) for card, twin in found.items() if card != twin} == merged


def test_an_eight_that_may_count_is_no_twin_of_the_seven():
    view = view_of("6S 7S 8S 9S 6H 8H QH KH 6D 10D JD AC")
    found = twins(replace(view, table=replace(view.table, rules=Rules(eights=8))))
    assert [str(card) for card, twin in found.items() if card != twin] == ["7S"]
