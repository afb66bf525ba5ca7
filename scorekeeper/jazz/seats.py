"""Seats, numbered clockwise from 0. A hand has three; a match's table has three to five."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
Blank = TypeVar("Blank")

Seat: TypeAlias = int
Trio: TypeAlias = tuple[T, T, T]
Origin: TypeAlias = int
"""Stands for one player throughout a match: the seat that they began in, or a number from
`MAX_PLAYERS` up for someone who came later."""
Seating: TypeAlias = tuple[Origin, ...]

SEATS: Trio[Seat] = (0, 1, 2)
MAX_PLAYERS = 5
TABLE_SIZES = range(len(SEATS), MAX_PLAYERS + 1)


class Lineup(NamedTuple):
    """Everyone who has been in a match, in seat order, and who of them has left."""

    seating: Seating
    left: frozenset[Origin] = frozenset()

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, origin in enumerate(self.seating) if origin not in self.left)


def left_of(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % len(SEATS)


def right_of(seat: Seat) -> Seat:
    return left_of(seat, -1)


def next_among(table: Sequence[Seat], seat: Seat, steps: int = 1) -> Seat:
    """Clockwise from `seat`, which need not be one of `table`. If it is not, 0 steps give the
    one before it."""
    return table[(bisect(table, seat) + steps - 1) % len(table)]


def playing(dealer: Seat, table: Sequence[Seat]) -> Trio[Seat]:
    """The three who follow the dealer, in seat order."""
    return trio(sorted(next_among(table, dealer, 1 + steps) for steps in SEATS))


def former_seats(before: Seating, after: Seating) -> tuple[Seat | None, ...]:
    """For each seat of `after`, the seat that its player had, if any."""
    return tuple(before.index(origin) if origin in before else None for origin in after)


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
