"""The fast engine: one loop that plays a deal to its end."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from struct import Struct
from typing import NamedTuple, TypeAlias

from ...jazz.cards import NO_TRUMP, PACK, PACK_INDEX
from ...jazz.seats import SEATS, Seat, Trio, left_of, trio
from ...jazz.table import Table, winning_card
from .bits import BIT, CARDS_IN, NOT_SET, POWERS, SUIT_OF, TRUMPS, Holding
from .counting import Counting, counting_for
from .endings import Ending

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
