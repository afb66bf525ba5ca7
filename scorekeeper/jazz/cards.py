"""The pack, and what each card ranks and counts."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Final, Literal, NamedTuple, TypeAlias

from .rules import JAZZ, Rules


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


NO_TRUMP: Final = "none"
Trump: TypeAlias = Suit | Literal["none"]
TRUMPS: tuple[Trump, ...] = (*Suit, NO_TRUMP)

# Each table runs from the highest card to the lowest.
PLAIN_POINTS = {"A": 11, "K": 4, "Q": 3, "J": 2, "10": 10, "9": 0, "8": 0, "7": 0, "6": 0}
TRUMP_POINTS = {"J": 20, "9": 14, "A": 11, "K": 4, "Q": 3, "10": 10, "8": 0, "7": 0, "6": 0}

RANKS = tuple(reversed(PLAIN_POINTS))
_PLAIN_STRENGTH = {rank: strength for strength, rank in enumerate(RANKS)}
_TRUMP_STRENGTH = {rank: strength for strength, rank in enumerate(reversed(TRUMP_POINTS))}


class Card(NamedTuple):
    rank: str
    suit: Suit

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def points(self, trump: Trump | None, rules: Rules = JAZZ) -> int:
        if self.rank == "8" and trump == NO_TRUMP:
            return rules.eights
        return (TRUMP_POINTS if self.suit == trump else PLAIN_POINTS)[self.rank]

    def strength(self, trump: Trump | None) -> int:
        """The card's place within its own suit, from 0 for the lowest."""
        return (_TRUMP_STRENGTH if self.suit == trump else _PLAIN_STRENGTH)[self.rank]


PACK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
PACK_INDEX = {card: index for index, card in enumerate(PACK)}
TRICKS_IN_HAND = 12
CARDS_IN_TRICK = 3


def points_of(cards: Iterable[Card], trump: Trump | None, rules: Rules = JAZZ) -> int:
    return sum(card.points(trump, rules) for card in cards)


POINTS_WITH_TRUMP = points_of(PACK, Suit.SPADES)


@cache
def pack_points(trump: Trump | None, rules: Rules = JAZZ) -> int:
    """What a hand holds in all. None stands for a trump whose suit was not noted."""
    return points_of(PACK, trump or Suit.SPADES, rules) + rules.last_trick


def in_pack_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=PACK_INDEX.__getitem__))


def in_hand_order(cards: Iterable[Card], trump: Trump | None) -> tuple[Card, ...]:
    """As a player holds them: trumps first, colours alternating, each suit from high to low."""
    suits = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]
    start = suits.index(trump) if isinstance(trump, Suit) else 0

    def place(card: Card) -> tuple[int, int]:
        return (suits.index(card.suit) - start) % len(suits), -card.strength(trump)

    return tuple(sorted(cards, key=place))
