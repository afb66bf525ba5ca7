"""A hand being played on the screen, and who plays each seat."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..jazz.cards import PACK, Card
from ..jazz.errors import ConflictError
from ..jazz.hand import Hand
from ..jazz.seats import SEATS, Seat, Trio, left_of
from ..jazz.table import Table
from ..jazz.tally import Tally

Levels = Trio[str | None]
"""The computer's level in each seat; None for a person."""

Phones = Trio[str | None]
"""The phone that has claimed each seat, if any."""

UNCLAIMED: Phones = (None, None, None)


class Branch(NamedTuple):
    """The position in a replay that a game of free play left, and the cards really played."""

    replay: str
    real_plays: tuple[Card, ...]


class Handover(StrEnum):
    TO_PHONE = "to_phone"
    TO_COMPUTER = "to_computer"
    FROM_COMPUTER = "from_computer"
    RELEASED = "released"


class SeatChange(NamedTuple):
    """It is announced to every phone, since it may let someone else see a hand."""

    seat: Seat
    handover: Handover
    position: int
    """How many cards had been played."""
    shares_with: Seat | None = None
    """A seat that the new phone already had."""


@dataclass(frozen=True)
class Game:
    id: str
    players: Trio[str]
    levels: Levels
    hand: Hand
    number: int | None = None
    """The hand's number in the match with the same id; None for a single hand."""
    branch: Branch | None = None
    phones: Phones = UNCLAIMED
    seat_changes: tuple[SeatChange, ...] = ()
    """The changes of seat made during this hand."""
    successor: str | None = None
    """The game that this table went on to."""

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if self.levels[seat] is None)

    @property
    def level_to_move(self) -> str | None:
        table = self.hand.table
        return None if table.is_over else self.levels[table.turn]

    @property
    def moment(self) -> str:
        """Identifies this position, so that a repeated tap is not taken for the next card."""
        return f"{self.number or 0}-{len(self.hand.table.plays)}"

    @property
    def real_result(self) -> Tally | None:
        """In free play, how the hand that it left came out."""
        if not self.branch:
            return None
        table = self.hand.table
        return Table.after(self.branch.real_plays, table.first_leader, table.rules).tally()

    @property
    def is_face_up(self) -> bool:
        """Free play, and three computers, hide nothing."""
        return bool(self.branch) or not self.people

    @property
    def unclaimed(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.people if not self.phones[seat])

    def seats_on(self, phone: str) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if self.phones[seat] == phone)

    def is_turn_on(self, phone: str) -> bool:
        """Any phone may play for a person who has claimed no seat."""
        table = self.hand.table
        return not table.is_over and table.turn in (*self.seats_on(phone), *self.unclaimed)

    def open_seats(self, phone: str, asking: Seat | None) -> tuple[Seat, ...]:
        """Whose cards `phone` may be sent. People who share one each ask on their own turn."""
        if self.is_face_up:
            return SEATS
        if self.is_turn_on(phone) and asking == self.hand.table.turn:
            return (self.hand.table.turn,)
        own = self.seats_on(phone) if any(self.phones) else self.people
        return own if len(own) == 1 else ()

    def at(self, moment: str) -> "Game":
        if moment != self.moment:
            raise ConflictError("game_moved_on")
        return self

    def play(self, card: Card) -> "Game":
        return replace(self, hand=self.hand.play(card))

    def play_from(self, phone: str, card: Card) -> "Game":
        """The phone is checked before the card, since refusing a card tells of the hand."""
        if self.level_to_move:
            raise ConflictError("computers_turn")
        if not (self.is_turn_on(phone) or self.hand.table.is_over):
            raise ConflictError("seat_on_other_phone", seat=self.hand.table.turn)
        return self.play(card)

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
        return replace(self, hand=hand, number=self.number + 1, seat_changes=self.late_changes)

    @property
    def late_changes(self) -> tuple[SeatChange, ...]:
        """The changes of seat made after the last card. The next hand announces them."""
        late = (change for change in self.seat_changes if change.position == len(PACK))
        return tuple(change._replace(position=0) for change in late)
