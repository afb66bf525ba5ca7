"""A hand on the screen, and who plays each seat: one phone, any phone, or the computer.

A phone that has died cannot agree to give up its seat, so nobody is asked. The table is told.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..jazz.cards import PACK, Card
from ..jazz.errors import ConflictError
from ..jazz.hand import Hand
from ..jazz.seats import SEATS, Seat, Trio, left_of, with_seat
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


class SeatMove(StrEnum):
    TO_PHONE = "to_phone"
    TO_COMPUTER = "to_computer"
    FROM_COMPUTER = "from_computer"
    RELEASED = "released"


class SeatChange(NamedTuple):
    """It is announced to every phone, since it may let someone else see a hand."""

    seat: Seat
    handover: SeatMove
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


def claim(game: Game, seat: Seat, phone: str) -> Game:
    """Sit down in a free seat. Of two phones that tap at once, the second is refused."""
    if seat not in (*game.unclaimed, *game.seats_on(phone)):
        raise ConflictError("seat_taken", seat=seat)
    return take_over(game, seat, phone)


def lend(game: Game, seat: Seat, phone: str) -> Game:
    """A phone with a seat of its own shows that hand unasked. One that is used for a second
    player must have both seats, and then each asks on their own turn."""
    is_lent = game.seats_on(phone) and game.is_turn_on(phone) and seat == game.hand.table.turn
    return take_over(game, seat, phone) if is_lent else game


def take_over(game: Game, seat: Seat, phone: str) -> Game:
    own = game.seats_on(phone)
    if seat in own:
        return game
    seated = _seated(game, seat, phone, None)
    if seat in game.unclaimed and not own:
        return seated
    handover = SeatMove.FROM_COMPUTER if game.levels[seat] else SeatMove.TO_PHONE
    return _announced(seated, seat, handover, own[0] if own else None)


def release(game: Game, seat: Seat, phone: str) -> Game:
    if seat in game.unclaimed:
        return game
    if seat not in game.seats_on(phone):
        raise ConflictError("seat_taken", seat=seat)
    return _announced(_seated(game, seat, None, None), seat, SeatMove.RELEASED)


def give_to_computer(game: Game, seat: Seat, level: str) -> Game:
    if game.levels[seat]:
        return game
    if game.people == (seat,):
        # Three computers play face up, which would show every hand.
        raise ConflictError("last_person", seat=seat)
    return _announced(_seated(game, seat, None, level), seat, SeatMove.TO_COMPUTER)


def _seated(game: Game, seat: Seat, phone: str | None, level: str | None) -> Game:
    if game.is_face_up:
        raise ConflictError("played_face_up")
    phones, levels = with_seat(game.phones, seat, phone), with_seat(game.levels, seat, level)
    return replace(game, phones=phones, levels=levels)


def _announced(game: Game, seat: Seat, handover: SeatMove, shares_with: Seat | None = None) -> Game:
    change = SeatChange(seat, handover, len(game.hand.table.plays), shares_with)
    return replace(game, seat_changes=(*game.seat_changes, change))
