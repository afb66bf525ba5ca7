import pickle

import pytest

from scorekeeper.formats.notation import parse_cards
from scorekeeper.jazz.hand import Hand
from scorekeeper.play.bots import Mark, Review, rate, sift
from scorekeeper.play.bots import review as rating
from scorekeeper.play.bots.review import VERSION

from .endgames import ENDGAMES
from .positions import finished_with, played_hand, with_hidden_cards_swapped

each_endgame = pytest.mark.parametrize("endgame", ENDGAMES.values(), ids=ENDGAMES)

# In each, a young tree or a few lucky deals make one play look much worse than it is.
MISJUDGED_AT_24 = (
    "JC AC KC 9H KH 7H 6C 8C QC QH 10H 8H JH 8S AH 10D 9D 6D 10S 9S AS 6S "
    "JS 7D 10C 7C QS KS 8D JD 7S 6H QD KD AD 9C"
)
MISJUDGED_AT_26 = (
    "KS 7S JS AC 6C KC 8C 7C QC KH JH 9H AH 7H 6H AS 6S 8S 8H 10C AD 10D KD "
    "9C 10S 9S JD QH 7D 6D QS 8D 9D 10H JC QD"
)


@pytest.fixture(scope="module")
def steps():
    """The review of one hand after each of its steps."""
    steps = [Review(played_hand(8))]
    while not steps[-1].is_finished:
        steps.append(steps[-1].taken_further())
    while not steps[-1].has_rated_all:
        steps.append(steps[-1].rated_further())
    return steps


@each_endgame
@pytest.mark.parametrize("rate", [rate, sift])
def test_throwing_away_a_sure_win_is_a_mistake_and_finding_it_a_good_play(endgame, rate):
    position = len(endgame.hand.table.plays)
    wrong, right = (
        rate(finished_with(endgame.hand, card), position) for card in (endgame.wrong, endgame.right)
    )
    assert (wrong.rival, wrong.cost, wrong.mark) == (endgame.right, 3, Mark.MISTAKE)
    assert (right.rival, right.cost, right.mark) == (endgame.wrong, -3, Mark.GOOD_PLAY)
    assert wrong.contrast == right.contrast == (endgame.fate, endgame.right, 0, endgame.wrong, 10)


@pytest.mark.parametrize(("plays", "position"), [(MISJUDGED_AT_24, 24), (MISJUDGED_AT_26, 26)])
def test_a_play_that_only_looks_costly_at_first_is_no_mistake(plays, position):
    hand = Hand.from_record(parse_cards(plays), dealer=0)
    assert [sift(hand, position, seed).mark for seed in range(3)] == [None] * 3


def test_sifting_and_a_full_rating_call_the_same_plays_mistakes(steps):
    mistakes = [each for each in steps[-1].ratings if each.mark == Mark.MISTAKE]
    assert mistakes
    for sifted in mistakes:
        assert rate(steps[-1].hand, sifted.position)._replace(work=sifted.work) == sifted


def test_the_findings_come_for_under_half_the_work_and_are_final(steps):
    settled = next(each for each in steps if each.is_finished)
    work = [sum(each.work for each in review.ratings) for review in (settled, steps[-1])]
    assert 2 * work[0] < work[1]
    assert settled.final_ratings == [each for each in settled.ratings if each.mark] != []
    assert set(settled.final_ratings) <= set(steps[-1].ratings)


def test_every_play_of_a_hand_is_rated(steps):
    review = steps[-1]
    hand = review.hand
    for position, (card, rated) in enumerate(zip(hand.table.plays, review.ratings, strict=True)):
        assert rated[:3] == (position, hand.table.seat_of(position), card)
        legal = hand.rewound(position).legal_cards
        assert sorted(each.card for each in rated.estimates) == sorted(legal)
        assert sum(rated.estimate(card).scores) == pytest.approx(0)
    assert rated.estimates[0].scores == hand.table.tally().verdict.scores
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_step_ends_at_a_finding(steps):
    assert len(next(each.findings for each in steps if each.findings)) == 1


@pytest.mark.parametrize(
    ("mistakes", "good_plays", "found"),
    [
        pytest.param([-2, -2, 1, 1, -2], [], [-2, -2, -2], id="the loser's mistakes come first"),
        pytest.param([1, 1, 1], [1], [1, 1, 1], id="then the others' mistakes"),
        pytest.param([], [-2, 1, 1, -2, 1], [1, 1, 1], id="then the winners' good plays"),
    ],
)
def test_the_findings_are_the_three_marks_that_told_most(steps, mistakes, good_plays, found):
    hand, unmarked = steps[-1].hand, list(steps[-1].ratings)
    scores = hand.table.tally().verdict.scores

    def mark_one(mark, score):
        rated = next(each for each in unmarked if scores[each.seat] == score)
        unmarked.remove(rated)
        return rated._replace(mark=mark)

    marked = [mark_one(Mark.GOOD_PLAY, score) for score in good_plays]
    marked += [mark_one(Mark.MISTAKE, score) for score in mistakes]
    findings = Review(hand, tuple(marked)).findings
    assert [scores[each.seat] for each in findings] == found
    assert {each.mark for each in findings} == {marked[-1].mark}
    assert findings == sorted(findings)


def test_more_work_goes_to_a_close_call_than_to_a_clear_one(steps, monkeypatch):
    clear = next(each for each in steps[-1].ratings if 0.1 < each.cost < 0.2 or each.cost > 0.8)
    monkeypatch.setattr(rating, "_MIN_TO_MARK", clear.cost)
    assert rate(steps[-1].hand, clear.position).work > 2 * clear.work


def test_the_version_is_raised_when_ratings_change(steps):
    assert (VERSION, sum(each.work for each in steps[-1].ratings)) == (4, 1_463_631)


@pytest.mark.parametrize("position", [7, 14])
def test_a_rating_does_not_depend_on_hidden_cards_or_on_what_came_after(steps, position):
    hand = steps[-1].hand
    card = hand.table.plays[position]
    other = finished_with(with_hidden_cards_swapped(hand.rewound(position)), card)
    assert other.deal != hand.deal
    for weigh in (sift, rate):
        assert weigh(other, position) == weigh(hand, position)
