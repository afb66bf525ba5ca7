"""A match is what the players entered; its ledger is a fold over the hands."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from operator import add
from typing import NamedTuple, TypeVar

from .entries import Captured, Entry, Plays, dealer_in, is_from_piles, is_record, tally_of
from .errors import NotFoundError, RuleError
from .rules import JAZZ, Rules
from .scoring import Verdict
from .seats import (
    Lineup,
    Origin,
    Seat,
    Seating,
    Trio,
    next_among,
    picked,
    playing,
    spread,
)
from .tally import Outcome

T = TypeVar("T")


class MatchKind(StrEnum):
    TABLE = "table"
    DIGITAL = "digital"


class Status(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    ENDED = "ended"


class SavedHand(NamedTuple):
    entry: Entry
    revision: int


class Row(NamedTuple):
    """One line of the ledger."""

    number: int
    revision: int
    entry: Entry
    dealer: Seat
    tally: Outcome
    """By place in the hand. `scores` and `totals` are by seat at the table."""
    scores: tuple[int, ...]
    totals: tuple[int, ...]

    @property
    def seats(self) -> Trio[Seat]:
        return self.entry.seats

    @property
    def points(self) -> tuple[int | None, ...]:
        return self.round_the_table(self.tally.points)

    def round_the_table(self, values: Trio[T]) -> tuple[T | None, ...]:
        return spread(values, self.seats, len(self.scores), None)

    def of_those_playing(self, values: Sequence[T]) -> Trio[T]:
        return picked(values, self.seats)

    @property
    def verdict(self) -> Verdict:
        return self.tally.verdict

    @property
    def has_all_cards(self) -> bool:
        """Enough to replay the hand, or one way that it could have gone."""
        entry = self.entry
        return isinstance(entry, Plays) or (isinstance(entry, Captured) and entry.is_whole_pack)

    @property
    def has_record(self) -> bool:
        return is_record(self.entry)

    @property
    def is_from_piles(self) -> bool:
        return is_from_piles(self.entry)


@dataclass(frozen=True)
class Match:
    id: str
    date: datetime.date
    players: tuple[str, ...]
    """Everyone who has been in the match, in seat order."""
    first_dealer: Seat
    kind: MatchKind = MatchKind.TABLE
    hands: tuple[SavedHand, ...] = ()
    ended: bool = False
    last_revision: int = 0
    seating: Seating = ()
    """Each seat's origin. It lets an entry made before a change of seats find its players."""
    left: frozenset[Origin] = frozenset()
    """Those who are no longer at the table."""
    friendly: bool = False
    """It counts for no standing, rating or debt."""
    deleted: bool = False
    """A deleted match is only hidden, so that this can be undone."""
    rules: Rules = JAZZ
    disputes: frozenset[int | str] = frozenset()
    """Where two copies of the match disagree: a hand's number, or the name of another field."""

    def __post_init__(self) -> None:
        if not self.seating:
            object.__setattr__(self, "seating", tuple(self.seats))

    @property
    def size(self) -> int:
        return len(self.players)

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.seating, self.left)

    @cached_property
    def present(self) -> tuple[Seat, ...]:
        """Those who are at the table for the next hand."""
        return self.lineup.present

    @property
    def present_players(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self.present)

    @property
    def disputed_hands(self) -> list[int]:
        return sorted(each for each in self.disputes if isinstance(each, int))

    @cached_property
    def dealers(self) -> tuple[Seat, ...]:
        """Of the saved hands. A hand that names no dealer was played at a table of three."""
        dealers = [self.first_dealer - 1]
        for entry, _ in self.hands:
            dealers.append(dealer_in(entry, next_among(entry.seats, dealers[-1])))
        return tuple(dealers[1:])

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        rows: list[Row] = []
        size = self.size
        totals = (0,) * size
        for (entry, revision), dealer in zip(self.hands, self.dealers, strict=True):
            tally = tally_of(entry, dealer, self.rules)
            scores = spread(tally.verdict.scores, entry.seats, size, 0)
            totals = tuple(map(add, totals, scores))
            rows.append(Row(len(rows) + 1, revision, entry, dealer, tally, scores, totals))
        return tuple(rows)

    @property
    def status(self) -> Status:
        if len(self.hands) >= self.rules.hands:
            return Status.FINISHED
        return Status.ENDED if self.ended else Status.OPEN

    @property
    def next_number(self) -> int:
        return len(self.hands) + 1

    @property
    def totals(self) -> tuple[int, ...]:
        return self.rows[-1].totals if self.hands else (0,) * self.size

    @cached_property
    def contenders(self) -> tuple[Seat, ...]:
        """Those who have played a hand. Nobody else has a place."""
        return tuple(sorted({seat for entry, _ in self.hands for seat in entry.seats}))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)

    @property
    def winners(self) -> tuple[Seat, ...]:
        return () if self.status is Status.OPEN else self.leaders

    @property
    def places(self) -> tuple[int | None, ...] | None:
        """1, 1, 3 for a shared win; None until there is a result."""
        return self.ranks if self.winners else None

    @property
    def ranks(self) -> tuple[int | None, ...]:
        """The places as they stand."""
        totals, contenders = self.totals, self.contenders
        return tuple(
            1 + sum(totals[other] > total for other in contenders) if seat in contenders else None
            for seat, total in enumerate(totals)
        )

    def has_hand(self, number: int) -> bool:
        return 1 <= number <= len(self.hands)

    def row(self, number: int) -> Row:
        if not self.has_hand(number):
            raise NotFoundError("no_such_hand", number=number)
        return self.rows[number - 1]

    def at_table(self, number: int) -> tuple[Seat, ...]:
        """Who is there for a coming hand. Of a saved hand, those who may have been there."""
        if not self.has_hand(number):
            return self.present
        seats, dealer = self.hands[number - 1].entry.seats, self.dealers[number - 1]
        return seats if dealer in seats else tuple(sorted({*seats, dealer, *self.present}))

    def dealer_of(self, number: int) -> Seat:
        """Who dealt a saved hand, or is due to deal a coming one."""
        if self.has_hand(number):
            return self.dealers[number - 1]
        last = self.dealers[-1] if self.hands else self.first_dealer - 1
        return self.left_of(last, max(number - len(self.hands), 1))

    def due_to_deal(self, number: int) -> Seat:
        """Whose turn it was, whoever dealt."""
        if number == 1:
            return self.first_dealer
        return next_among(self.at_table(number), self.dealer_of(number - 1))

    def left_of(self, seat: Seat, steps: int = 1) -> Seat:
        return next_among(self.present, seat, steps)

    def playing(self, number: int, dealer: Seat | None = None) -> Trio[Seat]:
        """Who plays a hand. A saved one keeps its three, whatever seats were swapped since."""
        due, table = self.dealer_of(number), self.at_table(number)
        if self.has_hand(number) and dealer in (None, due):
            return self.hands[number - 1].entry.seats
        if dealer is not None and dealer not in table:
            raise RuleError("not_at_table", name=self.players[dealer], number=number)
        return playing(due if dealer is None else dealer, table)

    def last_trick_taker(self, row: Row) -> Seat | None:
        """Who took the last trick, where captured cards need that said."""
        entry = row.entry
        if self.rules.last_trick and isinstance(entry, Captured) and entry.last_trick is not None:
            return entry.seats[entry.last_trick]
        return None
