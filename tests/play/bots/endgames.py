"""Endgames in which one card wins and the other loses, however the hidden cards lie and fall."""

from typing import NamedTuple

from scorekeeper.formats.notation import parse_card, parse_cards
from scorekeeper.jazz.cards import Card
from scorekeeper.jazz.hand import Hand
from scorekeeper.play.bots.engine import Fate


class Endgame(NamedTuple):
    hand: Hand
    right: Card
    wrong: Card
    fate: Fate


def _endgame(record, position, right, wrong, fate):
    hand = Hand.from_record(parse_cards(record), dealer=2).rewound(position)
    return Endgame(hand, parse_card(right), parse_card(wrong), fate)


ENDGAMES = {
    "leave the middle": _endgame(
        "9H 6H 8H 7H JH 9C JS 9S KS 10C QC 8C KC 8S AC AD 10D 7D "
        "QD JD KD 10S AS QS 8D 7S QH 6D 6C AH 7C 10H JC 9D 6S KH",
        30, "7C", "6S", Fate.MIDDLE,
    ),
    "leave the middle with no trump": _endgame(
        "6D QD KD 8S 9S QS 8H 10H 7H JH QH KH 10S 6S AS JC AC 8C "
        "10C 9C QC 7D 9D JD 8D AD 10D 7C KC 6C JS 9H KS 6H AH 7S",
        31, "9H", "6H", Fate.MIDDLE,
    ),
    "stay under 100": _endgame(
        "6H 7H QH JC KC 8C 9H 8H AH QS 10S 8S 9C JH 10C JS AS 6S "
        "6C 7C AD KH 10H KS KD 10D 9D QD 6D QC JD 8D 7S 7D 9S AC",
        30, "7D", "JD", Fate.OVER_LIMIT,
    ),
    "over 100, keep another from a trick": _endgame(
        "KS 7S 9S JC 6C AC 6H AH 7H 6S 8S AS 9H QS QH QD 10D 7D "
        "JS AD JH QC 9C 8C KD JD 10H 10S 10C KH 9D 8D 8H 6D KC 7C",
        30, "9D", "6D", Fate.OVER_LIMIT,
    ),
}  # fmt: skip
