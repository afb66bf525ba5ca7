"""The keys that add up a pile: one for each kind of card that counts."""

from collections import Counter
from typing import NamedTuple

from ..jazz.cards import NO_TRUMP, PACK, PLAIN_POINTS, Suit, Trump
from ..jazz.rules import Rules

LAST_TRICK = "last"


class CountKey(NamedTuple):
    rank: str
    is_trump: bool
    points: int
    most: int
    """How many a hand holds."""
    most_with_no_trump: int


def count_keys(rules: Rules) -> list[CountKey]:
    """The most valuable first."""
    with_trump, without = _kinds(Suit.SPADES, rules), _kinds(NO_TRUMP, rules)
    keys = [CountKey(*kind, with_trump[kind], without[kind]) for kind in with_trump | without]
    keys.sort(key=lambda key: -key.points)
    return keys + [CountKey(LAST_TRICK, False, rules.last_trick, 1, 1)] * bool(rules.last_trick)


def _kinds(trump: Trump, rules: Rules) -> Counter[tuple[str, bool, int]]:
    return Counter(
        (card.rank, card.suit == trump and points != PLAIN_POINTS[card.rank], points)
        for card in PACK
        if (points := card.points(trump, rules))
    )
