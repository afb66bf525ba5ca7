"""A hand being played on the screen, and who plays each seat."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from .cards import Card
from .errors import ConflictError
from .hand import Hand
from .seats import SEATS, Seat, Trio, left_of
from .table import Table
from .tally import Tally

Levels = Trio[str | None]
"""The computer's level in each seat; None for a person."""


class Branch(NamedTuple):
    """The position in a replay that a game of free play left, and the cards really played."""

    replay: str
    real_plays: tuple[Card, ...]


@dataclass(frozen=True)
class Game:
    id: str
    players: Trio[str]
    levels: Levels
    hand: Hand
    number: int | None = None
    """The hand's number in the match with the same id; None for a single hand."""
    branch: Branch | None = None

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if self.levels[seat] is None)

    @property
    def level_to_move(self) -> str | None:
        table = self.hand.table
        return None if table.is_over else self.levels[table.turn]

    @property
    def moment(self) -> str:
        """Names this position, so that a repeated tap is not taken for the next card."""
        return f"{self.number or 0}-{len(self.hand.table.plays)}"

    @property
    def real_result(self) -> Tally | None:
        """In free play, how the hand that it left came out."""
        if not self.branch:
            return None
        table = self.hand.table
        return Table.after(self.branch.real_plays, table.first_leader, table.rules).tally()

    def open_seats(self, asking: Seat | None) -> tuple[Seat, ...]:
        """Whose cards may be shown. People who share a phone each ask on their own turn."""
        if self.branch or not self.people:
            return SEATS
        if len(self.people) == 1:
            return self.people
        turn = self.hand.table.turn
        return (turn,) if asking == turn and turn in self.people else ()

    def at(self, moment: str) -> "Game":
        if moment != self.moment:
            raise ConflictError("game_moved_on")
        return self

    def play(self, card: Card) -> "Game":
        return replace(self, hand=self.hand.play(card))

    def without_last_card(self) -> "Game":
        position = len(self._in_free_play().table.plays)
        return replace(self, hand=self.hand.rewound(max(position - 1, 0)), levels=(None,) * 3)

    def left_to_computer(self, level: str) -> "Game":
        return replace(self, hand=self._in_free_play(), levels=(level,) * 3)

    def _in_free_play(self) -> Hand:
        if not self.branch:
            raise ConflictError("only_in_free_play")
        return self.hand

    def with_next_deal(self) -> "Game":
        if self.number is None or self.branch or not self.hand.table.is_over:
            raise ConflictError("game_moved_on")
        hand = Hand.dealt(left_of(self.hand.dealer), None, self.hand.table.rules)
        return replace(self, hand=hand, number=self.number + 1)
