"""Seats, numbered 0 to 2 clockwise, and the one container for a value per seat."""

from collections.abc import Iterable
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Seat: TypeAlias = int
Trio: TypeAlias = tuple[T, T, T]

SEATS: Trio[Seat] = (0, 1, 2)


def left_of(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % len(SEATS)


def right_of(seat: Seat) -> Seat:
    return left_of(seat, -1)


def trio(values: Iterable[T]) -> Trio[T]:
    first, second, third = values
    return first, second, third


def with_seat(values: Trio[T], seat: Seat, value: T) -> Trio[T]:
    return trio(value if each == seat else values[each] for each in SEATS)


def reordered(values: Trio[T], order: Trio[Seat]) -> Trio[T]:
    """Seat `n` gets the value that seat `order[n]` had."""
    return trio(values[seat] for seat in order)
