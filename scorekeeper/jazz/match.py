"""A match is what the players entered; its ledger is a fold over the hands."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from .entries import Entry, Plays, dealer_in, tally_of
from .errors import NotFoundError
from .scoring import Verdict
from .seats import SEATS, Seat, Trio, left_of, trio
from .tally import Tally

HANDS_IN_MATCH = 12


class Kind(StrEnum):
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
    out_of_turn: bool
    tally: Tally
    totals: Trio[int]

    @property
    def verdict(self) -> Verdict:
        return self.tally.verdict

    @property
    def has_record(self) -> bool:
        return isinstance(self.entry, Plays)


@dataclass(frozen=True)
class Match:
    id: str
    date: datetime.date
    players: Trio[str]
    first_dealer: Seat
    kind: Kind = Kind.TABLE
    hands: tuple[SavedHand, ...] = ()
    ended: bool = False
    last_revision: int = 0
    seating: Trio[Seat] = SEATS
    """Where each seat's player first sat. It lets an entry made before a swap find its players."""
    deleted: bool = False
    """A deleted match is only hidden, so that this can be undone."""

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        rows: list[Row] = []
        due, totals = self.first_dealer, (0, 0, 0)
        for number, (entry, revision) in enumerate(self.hands, start=1):
            dealer = dealer_in(entry, due)
            tally = tally_of(entry, dealer)
            totals = trio(totals[seat] + tally.verdict.scores[seat] for seat in SEATS)
            rows.append(Row(number, revision, entry, dealer, dealer != due, tally, totals))
            due = left_of(dealer)
        return tuple(rows)

    @property
    def status(self) -> Status:
        if len(self.hands) == HANDS_IN_MATCH:
            return Status.FINISHED
        return Status.ENDED if self.ended else Status.OPEN

    @property
    def next_number(self) -> int:
        return len(self.hands) + 1

    @property
    def totals(self) -> Trio[int]:
        return self.rows[-1].totals if self.hands else (0, 0, 0)

    @property
    def leaders(self) -> tuple[Seat, ...]:
        totals = self.totals
        return tuple(seat for seat in SEATS if self.hands and totals[seat] == max(totals))

    @property
    def winners(self) -> tuple[Seat, ...]:
        return () if self.status is Status.OPEN else self.leaders

    @property
    def places(self) -> Trio[int] | None:
        """1, 1, 3 for a shared win; None until there is a result."""
        if not self.winners:
            return None
        return trio(1 + sum(other > total for other in self.totals) for total in self.totals)

    def has_hand(self, number: int) -> bool:
        return 1 <= number <= len(self.hands)

    def row(self, number: int) -> Row:
        if not self.has_hand(number):
            raise NotFoundError("no_such_hand", number=number)
        return self.rows[number - 1]

    def dealer_of(self, number: int) -> Seat:
        """Who dealt a saved hand, or is due to deal a coming one."""
        if self.has_hand(number):
            return self.row(number).dealer
        due = left_of(self.rows[-1].dealer) if self.hands else self.first_dealer
        return left_of(due, max(number - self.next_number, 0))
