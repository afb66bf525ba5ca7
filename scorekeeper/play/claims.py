"""Who plays a seat on the screen: a phone of its own, any phone, or the computer.

A phone that has died cannot agree to give up its seat, so nobody is asked. The table is told.
"""

from dataclasses import replace

from ..jazz.errors import ConflictError
from ..jazz.seats import Seat, with_seat
from .game import Game, Handover, SeatChange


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
    handover = Handover.FROM_COMPUTER if game.levels[seat] else Handover.TO_PHONE
    return _announced(seated, seat, handover, own[0] if own else None)


def release(game: Game, seat: Seat, phone: str) -> Game:
    if seat in game.unclaimed:
        return game
    if seat not in game.seats_on(phone):
        raise ConflictError("seat_taken", seat=seat)
    return _announced(_seated(game, seat, None, None), seat, Handover.RELEASED)


def give_to_computer(game: Game, seat: Seat, level: str) -> Game:
    if game.levels[seat]:
        return game
    if game.people == (seat,):
        # Three computers play face up, which would show every hand.
        raise ConflictError("last_person", seat=seat)
    return _announced(_seated(game, seat, None, level), seat, Handover.TO_COMPUTER)


def _seated(game: Game, seat: Seat, phone: str | None, level: str | None) -> Game:
    if game.is_face_up:
        raise ConflictError("played_face_up")
    phones, levels = with_seat(game.phones, seat, phone), with_seat(game.levels, seat, level)
    return replace(game, phones=phones, levels=levels)


def _announced(game: Game, seat: Seat, handover: Handover, shares_with: Seat | None = None) -> Game:
    change = SeatChange(seat, handover, len(game.hand.table.plays), shares_with)
    return replace(game, seat_changes=(*game.seat_changes, change))
