"""The fast engine: look-up tables built from `jazz`, and one loop that plays a deal to its end.

Here a card is its place in the pack, a suit is its place in TRUMPS, and a holding is four masks,
one for each suit, with a bit for each rank.

Points depend on a trump that may be set later. So a pile is one integer, with a byte for its points
under each trump and its number of cards above them, and piles are joined by adding.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cache
from random import Random
from struct import Struct
from typing import NamedTuple, TypeAlias

from ...jazz.cards import NO_TRUMP, PACK, PACK_INDEX, RANKS, TRUMPS, Card, Suit, Trump, points_of
from ...jazz.rules import Rules
from ...jazz.scoring import Condition, Verdict, judge
from ...jazz.seats import SEATS, Seat, Trio, left_of, trio
from ...jazz.table import Table, winning_card

Holding: TypeAlias = list[int]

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


class Ending(NamedTuple):
    verdict: Verdict
    highest: Seat
    """Who has the most card points."""


Endings: TypeAlias = Counter[Ending]


class Fate(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"
    OTHER_OVER_LIMIT = "other_over_limit"
    OTHER_WITHOUT_TRICK = "other_without_trick"
    OTHERS_TIED = "others_tied"
    ALL_TRICKS = "all_tricks"
    MIDDLE = "middle"
    OVER_LIMIT = "over_limit"
    WITHOUT_TRICK = "without_trick"
    TIED = "tied"
    OTHER_HAS_ALL_TRICKS = "other_has_all_tricks"


# The fate of the player who stands apart, and that of the other two.
_FATES: dict[Condition | None, tuple[Fate, Fate]] = {
    Condition.ALL_TRICKS: (Fate.ALL_TRICKS, Fate.OTHER_HAS_ALL_TRICKS),
    Condition.NO_TRICK: (Fate.WITHOUT_TRICK, Fate.OTHER_WITHOUT_TRICK),
    Condition.OVER_100: (Fate.OVER_LIMIT, Fate.OTHER_OVER_LIMIT),
    Condition.EQUAL_POINTS: (Fate.OTHERS_TIED, Fate.TIED),
    Condition.MIDDLE: (Fate.MIDDLE, Fate.LOWEST),
}


def fate_of(ending: Ending, seat: Seat) -> Fate:
    apart, others = _FATES[ending.verdict.condition]
    if seat == ending.verdict.seat:
        return apart
    return Fate.HIGHEST if others == Fate.LOWEST and seat == ending.highest else others


# Until trump is set a pile is read as if some suit will be, for nearly always one is.
_BYTES: tuple[Trump | None, ...] = (*Suit, None, NO_TRUMP)
_NO_TRUMP_SHIFT = 8 * _BYTES.index(NO_TRUMP)
CARD_COUNT_SHIFT = 8 * len(_BYTES)


class Counting:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.pile_of_card = [self.pile_of([card]) for card in PACK]
        self._last_trick = int.from_bytes(bytes([rules.last_trick] * len(_BYTES)), "little")
        self._ending = cache(self._judged)

    def pile_of(self, cards: Sequence[Card]) -> int:
        counts = [*(points_of(cards, trump, self._rules) for trump in _BYTES), len(cards)]
        return int.from_bytes(bytes(counts), "little")

    def ending(self, piles: list[int], trump: int, last_taker: Seat) -> Ending:
        piles[last_taker] += self._last_trick
        first, second, third = piles
        shift = _NO_TRUMP_SHIFT if trump == NOT_SET else 8 * trump
        points = first >> shift & 255, second >> shift & 255, third >> shift & 255
        return self._ending(points, (first > 0, second > 0, third > 0))

    def _judged(self, points: Trio[int], took_trick: Trio[bool]) -> Ending:
        return Ending(judge(points, took_trick, self._rules), points.index(max(points)))


counting_for = cache(Counting)

Cards: TypeAlias = tuple[int, ...]

# Picks a card from (roll, legal cards, seat, hands, piles, trump, trick, led, best); `Position`
# explains the last four. Making an object of them for each card would cost more than playing it.
Chooser: TypeAlias = Callable[[int, Cards, Seat, list[Holding], list[int], int, int, int, int], int]

ROLLS = 1 << 16
AT_RANDOM = (None, None, None)

_FOLLOWERS = [(left_of(seat), left_of(seat, 2)) for seat in SEATS]
_ROLL_FORMATS = [Struct(f"<{count}H") for count in range(len(PACK) + 1)]


class Position(NamedTuple):
    """A `Table` in the terms of `bits`."""

    counting: Counting
    cards_left: int
    followers: tuple[Seat, ...]
    """Who has yet to play to the open trick."""
    winner: Seat
    """Who holds the open trick or, if there is none, is to lead."""
    piles: Trio[int]
    trump: int
    trick: int
    """The open trick as a pile. It is 0 before the lead, and `led` and `best` then mean nothing."""
    led: int
    best: int
    """The card that holds the open trick."""

    @classmethod
    def of(cls, table: Table) -> "Position":
        counting = counting_for(table.rules.counting)
        cards_left, trick = len(PACK) - len(table.plays), table.open_trick
        piles, trump = (
            trio(map(counting.pile_of, table.piles)),
            TRUMPS.index(table.trump or NO_TRUMP),
        )
        if not trick:
            return cls(counting, cards_left, (), table.leader, piles, trump, trick=0, led=0, best=0)
        best, led = winning_card(trick, table.trump), TRUMPS.index(trick[0].suit)
        followers = _FOLLOWERS[table.leader][len(trick) - 1 :]
        winner = left_of(table.leader, trick.index(best))
        pile, holder = counting.pile_of(trick), PACK_INDEX[best]
        return cls(counting, cards_left, followers, winner, piles, trump, pile, led, holder)


def draw_rolls(position: Position, random: Random) -> tuple[int, ...]:
    """A number below ROLLS for each card left. One draw for all is much quicker than one each."""
    layout = _ROLL_FORMATS[position.cards_left]
    return layout.unpack(random.randbytes(layout.size))


def play_out(
    position: Position,
    hands: list[Holding],
    rolls: Iterable[int],
    choosers: Sequence[Chooser | None] = AT_RANDOM,
) -> Ending:
    """Empty `hands`, one card for each roll. A seat with no chooser plays at random.

    Following, not following and leading each pick their own card, to spare a call or a test.
    """
    counting, _, followers, winner, taken, trump, trick, led, best = position
    piles, powers, rolls = list(taken), POWERS[trump][led], iter(rolls)
    spades, hearts, diamonds, clubs = CARDS_IN
    pile_of_card = counting.pile_of_card
    while True:
        for seat in followers:
            hand, chooser = hands[seat], choosers[seat]
            if following := hand[led]:
                cards = CARDS_IN[led][following]
                if chooser:
                    card = chooser(next(rolls), cards, seat, hands, piles, trump, trick, led, best)
                else:
                    card = cards[next(rolls) % len(cards)]
                hand[led] = following - BIT[card]
            else:
                cards = spades[hand[0]] + hearts[hand[1]] + diamonds[hand[2]] + clubs[hand[3]]
                if chooser:
                    card = chooser(next(rolls), cards, seat, hands, piles, trump, trick, led, best)
                else:
                    card = cards[next(rolls) % len(cards)]
                hand[SUIT_OF[card]] -= BIT[card]
                if trump == NOT_SET:
                    trump = SUIT_OF[card]
                    powers = POWERS[trump][led]
            if powers[card] > powers[best]:
                best, winner = card, seat
            trick += pile_of_card[card]
        piles[winner] += trick

        hand = hands[winner]
        cards = spades[hand[0]] + hearts[hand[1]] + diamonds[hand[2]] + clubs[hand[3]]
        if not cards:
            return counting.ending(piles, trump, winner)
        if chooser := choosers[winner]:
            best = chooser(next(rolls), cards, winner, hands, piles, trump, 0, led, best)
        else:
            best = cards[next(rolls) % len(cards)]
        led = SUIT_OF[best]
        hand[led] -= BIT[best]
        followers, powers, trick = _FOLLOWERS[winner], POWERS[trump][led], pile_of_card[best]
