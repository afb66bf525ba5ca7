"""The guided hand: one deal, and an opening that brings up each rule in turn.

Nothing is stored. The cards played so far say where the learner is.
"""

from collections.abc import Iterable
from enum import Enum, auto

from ..formats.notation import parse_cards
from ..jazz.cards import Card
from ..jazz.errors import MalformedError, RuleError
from ..jazz.hand import Hand
from ..jazz.seats import left_of, trio
from ..jazz.table import Table
from .bots.levels import simple_card

LEARNER = 0

_DEAL = (
    "6H 9H JH 6D 8D 9D 10D KD 6C 8C 10C JC",
    "7S 9S 10S JS AS 7H QH KH AH 7D QC AC",
    "6S 8S QS KS 8H 10H JD QD AD 7C 9C KC",
)
# By position. The learner's first card is a free choice, and so is each after the opening.
_OPENING = (*parse_cards("AC KC"), None, *parse_cards("7S KS 6H  9H AH 8H  6D 7D AD"))


class Lesson(Enum):
    AIM = auto()
    FOLLOW_SUIT = auto()
    CARD_POINTS = auto()
    SET_TRUMP = auto()
    JACK_AND_NINE = auto()
    NINE_BEAT_ACE = auto()
    MIDDLE_LOSES = auto()
    CANNOT_FOLLOW = auto()
    ON_YOUR_OWN = auto()
    RESULT = auto()


_LESSONS_BY_POSITION = {
    0: Lesson.AIM,
    2: Lesson.FOLLOW_SUIT,
    3: Lesson.CARD_POINTS,
    5: Lesson.SET_TRUMP,
    6: Lesson.JACK_AND_NINE,
    9: Lesson.NINE_BEAT_ACE,
    12: Lesson.MIDDLE_LOSES,
}


def hand_after(plays: Iterable[Card]) -> Hand:
    hand = Hand(trio(map(parse_cards, _DEAL)), Table(left_of(LEARNER)))
    for card in plays:
        hand = step(hand, card)
        if hand.table.plays[-1] != card:
            raise MalformedError("bad_form")
    return hand


def step(hand: Hand, chosen: Card | None) -> Hand:
    """After the next card: an opponent's own, or the one that the learner has `chosen`."""
    wanted = card_wanted(hand)
    if hand.table.turn != LEARNER:
        return hand.play(wanted or simple_card(hand.view))
    if chosen is None:
        return hand
    after = hand.play(chosen)
    if wanted and chosen != wanted:
        raise RuleError("not_the_lesson", card=wanted)
    return after


def card_wanted(hand: Hand) -> Card | None:
    position = len(hand.table.plays)
    return _OPENING[position] if position < len(_OPENING) else None


def lesson_at(hand: Hand) -> Lesson | None:
    """None while an opponent just plays."""
    table = hand.table
    if table.is_over:
        return Lesson.RESULT
    if lesson := _LESSONS_BY_POSITION.get(len(table.plays)):
        return lesson
    if table.turn != LEARNER:
        return None
    can_follow = table.led in (None, *(card.suit for card in hand.legal_cards))
    return Lesson.ON_YOUR_OWN if can_follow else Lesson.CANNOT_FOLLOW
