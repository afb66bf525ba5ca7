"""Seats, numbered clockwise from 0. A hand has three; a match's table has three to five."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Blank = TypeVar("Blank")

Seat: TypeAlias = int
Trio: TypeAlias = tuple[T, T, T]
Seating: TypeAlias = tuple[Seat, ...]

SEATS: Trio[Seat] = (0, 1, 2)
MAX_PLAYERS = 5
TABLE_SIZES = range(len(SEATS), MAX_PLAYERS + 1)


def left_of(seat: Seat, steps: int = 1, size: int = len(SEATS)) -> Seat:
    return (seat + steps) % size


def right_of(seat: Seat) -> Seat:
    return left_of(seat, -1)


def playing(dealer: Seat, size: int) -> Trio[Seat]:
    """The three who follow the dealer, in seat order."""
    return trio(sorted(left_of(dealer, 1 + steps, size) for steps in SEATS))


def first_to_lead(seats: Trio[Seat], dealer: Seat) -> Seat:
    """The place among `seats` of the one who is next after the dealer."""
    return next((place for place in SEATS if seats[place] > dealer), 0)


def trio(values: Iterable[T]) -> Trio[T]:
    first, second, third = values
    return first, second, third


def with_seat(values: Trio[T], seat: Seat, value: T) -> Trio[T]:
    return trio(value if each == seat else values[each] for each in SEATS)


def picked(values: Sequence[T], seats: Trio[Seat]) -> Trio[T]:
    return values[seats[0]], values[seats[1]], values[seats[2]]


def spread(values: Trio[T], seats: Trio[Seat], size: int, blank: Blank) -> tuple[T | Blank, ...]:
    """A hand's three values round the whole table, with `blank` for whoever sat out."""
    if size == len(SEATS):
        return values
    return tuple(values[seats.index(seat)] if seat in seats else blank for seat in range(size))
