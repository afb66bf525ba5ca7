"""The rules as look-up tables, all built from `jazz`.

Here a card is its place in the pack, a suit is its place in TRUMPS, and a holding is four masks,
one for each suit, with a bit for each rank.
"""

from collections.abc import Iterable
from typing import TypeAlias

from ...jazz.cards import NO_TRUMP, PACK, PACK_INDEX, RANKS, Card, Suit, Trump
from ...jazz.table import winning_card

Holding: TypeAlias = list[int]

TRUMPS: tuple[Trump, ...] = (*Suit, NO_TRUMP)
NOT_SET = TRUMPS.index(NO_TRUMP)

SUIT_OF = [TRUMPS.index(card.suit) for card in PACK]
BIT = [1 << RANKS.index(card.rank) for card in PACK]
_FULL_SUIT = (1 << len(RANKS)) - 1


def pack_mask(cards: Iterable[Card]) -> int:
    """The four suits' masks side by side in one integer, which is handier for dealing."""
    return sum(1 << PACK_INDEX[card] for card in cards)


def split_by_suit(mask: int) -> Holding:
    return [mask & _FULL_SUIT, mask >> 9 & _FULL_SUIT, mask >> 18 & _FULL_SUIT, mask >> 27]


def _subsets(suit: Suit) -> list[tuple[int, ...]]:
    subsets: list[tuple[int, ...]] = [()]
    for rank in RANKS:
        subsets += [(*subset, PACK_INDEX[Card(rank, suit)]) for subset in subsets]
    return subsets


# CARDS_IN[suit][mask]
CARDS_IN = [_subsets(suit) for suit in Suit]


def _powers(trump: Trump, led: Suit) -> list[int]:
    """Rank the pack by taking the winner, again and again, out of one trick that holds it all."""
    lead = min((card for card in PACK if card.suit == led), key=lambda card: card.strength(trump))
    trick = [lead, *(card for card in PACK if card != lead)]
    powers = [0] * len(PACK)
    while lead in trick:
        winner = winning_card(trick, trump)
        powers[PACK_INDEX[winner]] = len(trick)
        trick.remove(winner)
    return powers


# POWERS[trump][suit led][card]: the card with the most power takes the trick.
POWERS = [[_powers(trump, led) for led in Suit] for trump in TRUMPS]
