"""The playable hand: the deal, and the table that it is played to."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .cards import CARDS_IN_TRICK, PACK, TRICKS_IN_HAND, Card, in_pack_order
from .errors import RuleError
from .rules import JAZZ, Rules
from .seats import SEATS, Seat, Trio, left_of, right_of, trio
from .table import Table, playable, require_whole_hand

CARDS_DEALT_AT_A_TIME = 3


def shuffled(seed: int | None) -> list[Card]:
    return Random(seed).sample(PACK, len(PACK))


def draw_for_dealer(seed: int | None, players: int = len(SEATS)) -> tuple[Seat, tuple[Card, ...]]:
    """Deal face up from seat 0 until the first jack: who gets it, and the cards turned."""
    pack = shuffled(seed)
    first_jack = next(at for at, card in enumerate(pack) if card.rank == "J")
    return first_jack % players, tuple(pack[: first_jack + 1])


@dataclass(frozen=True)
class View:
    """All that the player to move knows: their own cards and the table."""

    holding: tuple[Card, ...]
    table: Table

    def __post_init__(self) -> None:
        table = self.table
        if table.is_over:
            raise RuleError("hand_over")
        expected = TRICKS_IN_HAND - len(table.plays) // CARDS_IN_TRICK
        if len(self.holding) != expected:
            raise RuleError("wrong_holding_size", count=len(self.holding), expected=expected)
        for card in self.holding:
            if card in table.plays or self.holding.count(card) > 1:
                raise RuleError("repeated_card", card=card)
            if void := table.void(table.turn, card.suit):
                raise RuleError("holds_void_suit", card=card, failed_in=void.trick)

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return playable(self.holding, self.table.led)


@dataclass(frozen=True)
class Hand:
    deal: Trio[tuple[Card, ...]]
    table: Table

    @classmethod
    def dealt(cls, dealer: Seat, seed: int | None, rules: Rules = JAZZ) -> "Hand":
        deal: Trio[list[Card]] = ([], [], [])
        for at, card in enumerate(shuffled(seed)):
            deal[left_of(dealer, 1 + at // CARDS_DEALT_AT_A_TIME)].append(card)
        return cls(
            trio(in_pack_order(cards) for cards in deal), Table(left_of(dealer), rules=rules)
        )

    @classmethod
    def from_record(cls, cards: Sequence[Card], dealer: Seat, rules: Rules = JAZZ) -> "Hand":
        """The finished hand that 36 cards in the order played determine."""
        require_whole_hand(len(cards))
        table = Table.after(cards, left_of(dealer), rules)
        return cls(trio(in_pack_order(table.played_by(seat)) for seat in SEATS), table)

    @property
    def dealer(self) -> Seat:
        return right_of(self.table.first_leader)

    @property
    def view(self) -> View:
        return View(self.holding(self.table.turn), self.table)

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return playable(self.holding(self.table.turn), self.table.led)

    def holding(self, seat: Seat) -> tuple[Card, ...]:
        played = set(self.table.plays)
        return tuple(card for card in self.deal[seat] if card not in played)

    def play(self, card: Card) -> "Hand":
        table = self.table
        if card not in self.legal_cards and not table.is_over:
            if card in self.holding(table.turn):
                raise table.refusal("must_follow", card, suit=table.led)
            raise table.refusal("not_held", card)
        return Hand(self.deal, table.play(card))

    def rewound(self, position: int) -> "Hand":
        """The hand as it stood after `position` cards."""
        table = self.table
        return Hand(self.deal, Table.after(table.plays[:position], table.first_leader, table.rules))

    def played_out_at_random(self, random: Random) -> "Hand":
        hand = self
        while not hand.table.is_over:
            hand = hand.play(random.choice(hand.legal_cards))
        return hand
