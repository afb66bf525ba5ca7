import pickle
from random import Random

import pytest

from scorekeeper.bots import Level, choose, estimate, rate
from scorekeeper.jazz.cards import PACK

from .endgames import ENDGAMES
from .positions import played_hand, with_hidden_cards_swapped

each_endgame = pytest.mark.parametrize("endgame", ENDGAMES.values(), ids=ENDGAMES)


def finished_with(hand, card):
    return hand.play(card).played_out_at_random(Random(0))


@pytest.mark.parametrize("position", range(0, 36, 5))
def test_every_legal_card_is_estimated_and_the_experts_card_comes_first(position):
    view = played_hand(position).rewound(position).view
    estimates = estimate(view, iterations=80, seed=2)
    assert sorted(each.card for each in estimates) == sorted(view.legal_cards)
    assert estimates[0].card == choose(view, Level.EXPERT, iterations=80, seed=2)
    for each in estimates:
        assert sum(each.scores) == pytest.approx(0)
        assert each.scores[view.table.turn] <= estimates[0].scores[view.table.turn]


def test_more_work_gives_a_smaller_error():
    hand = played_hand(4)
    rough, fine = (rate(hand, 0, iterations=work, seed=1).estimates for work in (50, 800))
    assert 0 < max(each.error for each in fine) < min(each.error for each in rough)


@each_endgame
def test_a_sure_ending_is_estimated_exactly(endgame):
    seat = endgame.hand.table.turn
    estimates = estimate(endgame.hand.view, iterations=100, seed=1)
    assert [(each.card, each.scores[seat]) for each in estimates] == [
        (endgame.right, 1),
        (endgame.wrong, -2),
    ]


@each_endgame
def test_throwing_away_a_sure_win_is_a_mistake(endgame):
    position = len(endgame.hand.table.plays)
    wrong, right = (
        rate(finished_with(endgame.hand, card), position, iterations=100, seed=1)
        for card in (endgame.wrong, endgame.right)
    )
    assert (wrong.played, wrong.cost, wrong.is_mistake) == (endgame.wrong, 3, True)
    assert (right.played, right.cost, right.is_mistake) == (endgame.right, 0, False)


def test_a_search_too_short_to_tell_marks_nothing():
    ratings = [rate(played_hand(5), position, seconds=0, seed=1) for position in range(len(PACK))]
    assert any(rating.cost > 1 for rating in ratings)
    assert not any(rating.is_mistake for rating in ratings)


def test_every_play_of_a_hand_is_rated():
    hand = played_hand(8)
    for position, card in enumerate(hand.table.plays):
        rating = rate(hand, position, iterations=30, seed=1)
        assert rating[:3] == (position, hand.table.seat_of(position), card)
        assert len(rating.estimates) == len(hand.rewound(position).legal_cards)
        assert rating.cost >= 0
        assert pickle.loads(pickle.dumps(rating)) == rating
    assert rating.estimates[0].scores == hand.table.tally().verdict.scores


@pytest.mark.parametrize("position", [0, 7, 14])
def test_a_rating_does_not_depend_on_hidden_cards_or_on_what_came_after(position):
    hand = played_hand(3)
    card = hand.table.plays[position]
    other = finished_with(with_hidden_cards_swapped(hand.rewound(position)), card)
    assert other.deal != hand.deal
    assert rate(other, position, iterations=60, seed=1) == rate(
        hand, position, iterations=60, seed=1
    )
