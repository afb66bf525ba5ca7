from random import Random

import pytest

from harness.tour import guided
from scorekeeper.formats.notation import parse_card
from scorekeeper.jazz.cards import PACK, Suit, in_pack_order
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.scoring import Condition
from scorekeeper.play import guide
from scorekeeper.play.guide import LEARNER, Lesson
from scorekeeper.play.so_far import verdict_so_far
from scorekeeper.wording import play as lessons
from scorekeeper.wording.words import card_name


def steps_from(hand):
    """Where any tap that is not refused leads."""
    for card in hand.holding(LEARNER) if hand.table.turn == LEARNER else [None]:
        try:
            yield guide.step(hand, card)
        except RuleError:
            continue


def openings(hand, taught):
    taught = taught | {guide.lesson_at(hand): hand.table}
    if Lesson.MIDDLE_LOSES in taught:
        yield taught
    else:
        for after in steps_from(hand):
            yield from openings(after, taught)


def test_whatever_is_tapped_each_lesson_comes_when_it_is_true():
    hand = guide.hand_after([])
    assert in_pack_order(sum(hand.deal, ())) == PACK
    every_way = list(openings(hand, {}))
    assert len(every_way) == 4
    for tables in every_way:
        assert tables[Lesson.FOLLOW_SUIT].led is Suit.CLUBS
        assert tables[Lesson.SET_TRUMP].trump is None
        assert tables[Lesson.JACK_AND_NINE].trump_setter.seat == LEARNER
        trick = tables[Lesson.NINE_BEAT_ACE].tricks[-1]
        assert (trick.cards[:2], trick.winner) == ((parse_card("9H"), parse_card("AH")), LEARNER)
        assert verdict_so_far(tables[Lesson.MIDDLE_LOSES]).condition is Condition.MIDDLE


def test_after_the_opening_the_learner_can_win_or_lose():
    random, scores = Random(1), set()
    for _ in range(30):
        hand = guide.hand_after([])
        while not hand.table.is_over:
            hand = random.choice(list(steps_from(hand)))
        scores.add(hand.table.tally().verdict.scores[LEARNER])
    assert scores >= {1, -2}


def test_it_can_be_played_without_scripts_and_stores_nothing(app, user):
    page, hand = user.open("/learn"), guide.hand_after([])
    while not hand.table.is_over:
        card = guide.card_wanted(hand) or hand.legal_cards[-1]
        page = user.press(page, card_name(card) if hand.table.turn == LEARNER else "Next")
        hand = guide.step(hand, card)
    assert "takes the last trick" in page.text
    assert app.extensions["host"].db["games"].count == 0


@pytest.mark.parametrize(
    ("position", "card", "why"),
    [(2, "9 of hearts", "must follow suit"), (5, "king of diamonds", "for this lesson play ♥6")],
)
def test_another_card_is_refused_with_the_reason(user, position, card, why):
    refused = user.press(user.open(guided(position)), card)
    assert (refused.status, why in refused.text) == (422, True)


@pytest.mark.parametrize("plays", ["6S", "AC KC AC", "joker"])
def test_an_address_with_other_cards_is_refused(user, plays):
    assert user.open(f"/learn?plays={plays}").status in (400, 422)


def claims_about(hand):
    """Each thing that the guide may say, and whether it is true of this position."""
    table = hand.table
    own, *others = table.points
    score = verdict_so_far(table).scores[LEARNER]
    return {
        "You choose": len(hand.legal_cards) > 1,
        "no choice": len(hand.legal_cards) == 1,
        "lost whatever": own > 100 and all(table.tricks_taken),
        "All three are level": own == others[0] == others[1],
        "win alone": score == 2 and others[0] == others[1],
        "both lose": score == -1 and own in others,
        "in the middle, and as it stands": score == -2 and min(others) < own < max(others),
        "the most points: stay": score == 1 and max(others) < own <= 100,
        "the fewest points, and": score == 1 and own < min(others),
        "may play any card": len(hand.legal_cards) == len(hand.holding(LEARNER)),
    }


def test_each_sentence_of_advice_is_true_in_any_position():
    random, met = Random(2), set()
    for _ in range(600):
        hand = guide.hand_after([])
        while not hand.table.is_over:
            if (lesson := guide.lesson_at(hand)) in (Lesson.ON_YOUR_OWN, Lesson.CANNOT_FOLLOW):
                said = lessons.lesson(lesson, hand, ("South", "West", "East"))
                made = {
                    words: holds for words, holds in claims_about(hand).items() if words in said
                }
                assert list(made.values()) == [True] * (1 + (lesson is Lesson.ON_YOUR_OWN)), said
                met |= made.keys()
            # After the opening, the opponents play anything too, which leads to more positions.
            hand = hand.play(guide.card_wanted(hand) or random.choice(hand.legal_cards))
    assert met >= claims_about(guide.hand_after([])).keys() - {"All three are level"}
