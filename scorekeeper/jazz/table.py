"""What everyone at the table can see: the cards played so far, and all that follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .cards import (
    CARDS_IN_TRICK,
    NO_TRUMP,
    PACK,
    Card,
    Suit,
    Trump,
    in_pack_order,
    points_of,
)
from .errors import RuleError
from .rules import JAZZ, Rules
from .seats import SEATS, Seat, Trio, left_of, trio
from .tally import Piles, Tally


class IllegalCardError(RuleError):
    """`seat` may not play `card` in `trick` (counted from 1), for `reason`."""

    def __init__(self, reason: str, *, seat: Seat, card: Card, trick: int, **facts: Any) -> None:
        super().__init__(reason, seat=seat, card=card, trick=trick, **facts)
        self.reason = reason
        self.seat = seat
        self.card = card
        self.trick = trick


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...]
    winner: Seat


class Void(NamedTuple):
    """`seat` first failed to follow `suit` in `trick`, counted from 1."""

    seat: Seat
    suit: Suit
    trick: int


def winning_card(cards: Sequence[Card], trump: Trump | None) -> Card:
    """The highest trump or, with no trump among them, the highest card of the suit led."""
    led = cards[0].suit
    return max(cards, key=lambda card: (card.suit == trump, card.suit == led, card.strength(trump)))


def require_whole_hand(count: int) -> None:
    if count < len(PACK):
        raise RuleError("too_few_cards", count=count)
    if count > len(PACK):
        raise RuleError("too_many_cards", count=count)


def playable(holding: Iterable[Card], led: Suit | None) -> tuple[Card, ...]:
    """Follow suit if able; otherwise play anything."""
    cards = tuple(holding)
    return tuple(card for card in cards if card.suit == led) or cards


@dataclass(frozen=True)
class Table:
    first_leader: Seat = 0
    plays: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()
    trump: Suit | None = None
    voids: tuple[Void, ...] = ()
    rules: Rules = JAZZ

    @classmethod
    def after(
        cls,
        cards: Iterable[Card],
        leader: Seat = 0,
        rules: Rules = JAZZ,
        *,
        forgiving: bool = False,
    ) -> "Table":
        table = cls(leader, rules=rules)
        for card in cards:
            table = table.play(card, forgiving=forgiving)
        return table

    @property
    def leader(self) -> Seat:
        return self.tricks[-1].winner if self.tricks else self.first_leader

    @property
    def open_trick(self) -> tuple[Card, ...]:
        return self.plays[len(self.tricks) * CARDS_IN_TRICK :]

    @property
    def trick_number(self) -> int:
        return len(self.tricks) + 1

    @property
    def turn(self) -> Seat:
        return left_of(self.leader, len(self.plays) % CARDS_IN_TRICK)

    @property
    def led(self) -> Suit | None:
        trick = self.open_trick
        return trick[0].suit if trick else None

    @property
    def is_over(self) -> bool:
        return len(self.plays) == len(PACK)

    @property
    def final_trump(self) -> Trump:
        """Once the hand is over: the trump, or that it had none."""
        return self.trump or NO_TRUMP

    @property
    def trump_setter(self) -> Void | None:
        return self.voids[0] if self.voids else None

    @property
    def piles(self) -> Piles:
        won: Trio[list[Card]] = ([], [], [])
        for trick in self.tricks:
            won[trick.winner].extend(trick.cards)
        return trio(in_pack_order(pile) for pile in won)

    @property
    def points(self) -> Trio[int]:
        if self.is_over:
            return self.tally().points
        return trio(points_of(pile, self.trump) for pile in self.piles)

    @property
    def tricks_taken(self) -> Trio[int]:
        winners = [trick.winner for trick in self.tricks]
        return trio(winners.count(seat) for seat in SEATS)

    def seat_of(self, position: int) -> Seat:
        """Who played `plays[position]`."""
        trick, place = divmod(position, CARDS_IN_TRICK)
        return left_of(self.tricks[trick - 1].winner if trick else self.first_leader, place)

    def played_by(self, seat: Seat) -> tuple[Card, ...]:
        return tuple(card for at, card in enumerate(self.plays) if self.seat_of(at) == seat)

    def void(self, seat: Seat, suit: Suit) -> Void | None:
        for void in self.voids:
            if void.seat == seat and void.suit == suit:
                return void
        return None

    def refusal(self, reason: str, card: Card, **facts: object) -> IllegalCardError:
        return IllegalCardError(
            reason,
            seat=self.turn,
            card=card,
            trick=self.trick_number,
            position=len(self.plays),
            **facts,
        )

    def play(self, card: Card, *, forgiving: bool = False) -> "Table":
        """The table after the next card. `forgiving` lets a revoke stand."""
        if self.is_over:
            raise RuleError("hand_over")
        if card in self.plays:
            raise self.refusal("already_played", card)
        seat, trick = self.turn, (*self.open_trick, card)
        if not forgiving and (void := self.void(seat, card.suit)):
            raise self.refusal("revoke", card, failed_in=void.trick)
        trump, voids, tricks, led = self.trump, self.voids, self.tricks, trick[0].suit
        if card.suit != led and not self.void(seat, led):
            trump = trump or card.suit
            voids += (Void(seat, led, self.trick_number),)
        if len(trick) == CARDS_IN_TRICK:
            winner = left_of(self.leader, trick.index(winning_card(trick, trump)))
            tricks += (Trick(self.leader, trick, winner),)
        return Table(self.first_leader, (*self.plays, card), tricks, trump, voids, self.rules)

    def tally(self) -> Tally:
        require_whole_hand(len(self.plays))
        return tally_of_piles(self.piles, self.final_trump, self.rules, self.leader)


def points_of_piles(piles: Piles, trump: Trump, rules: Rules, last_taker: Seat | None) -> Trio[int]:
    return with_last_trick(trio(points_of(pile, trump, rules) for pile in piles), rules, last_taker)


def with_last_trick(points: Trio[int], rules: Rules, last_taker: Seat | None) -> Trio[int]:
    if rules.last_trick and last_taker is None:
        raise RuleError("last_trick_needed", points=rules.last_trick)
    return trio(points[seat] + rules.last_trick * (seat == last_taker) for seat in SEATS)


def tally_of_piles(piles: Piles, trump: Trump, rules: Rules, last_taker: Seat | None) -> Tally:
    """Count three piles that hold the whole pack."""
    if uneven := {seat: len(piles[seat]) for seat in SEATS if len(piles[seat]) % CARDS_IN_TRICK}:
        raise RuleError("uneven_piles", counts=uneven)
    points = points_of_piles(piles, trump, rules, last_taker)
    return Tally(points, trio(len(pile) // CARDS_IN_TRICK for pile in piles), trump, piles, rules)
