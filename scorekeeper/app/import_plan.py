"""Planning an import: what a file adds to the matches that are stored."""

import datetime
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from ..formats.csv_matches import FileMatch, Progress, identity
from ..formats.csv_rows import HandRow, check_claims
from ..formats.problems import FileRefusedError, Problem
from ..jazz import edits
from ..jazz.entries import Entry, Plays, tally_of
from ..jazz.errors import ConflictError, JazzError, RuleError
from ..jazz.match import Match, Status
from ..jazz.names import name_key
from ..jazz.seats import SEATS


class Assumption(Enum):
    TODAY = auto()
    FIRST_SEAT_DEALS = auto()
    ENDED_EARLY = auto()
    LEFT_OPEN = auto()


class Addition(NamedTuple):
    stored: Match | None
    match: Match

    @property
    def hands(self) -> int:
        return len(self.match.hands) - (len(self.stored.hands) if self.stored else 0)


@dataclass
class Plan:
    additions: list[Addition] = field(default_factory=list)
    unchanged: int = 0
    assumptions: Counter[Assumption] = field(default_factory=Counter)
    """For each thing that the file left unsaid, in how many new matches."""

    @property
    def new_matches(self) -> int:
        return sum(addition.stored is None for addition in self.additions)

    @property
    def new_hands(self) -> int:
        return sum(addition.hands for addition in self.additions)


def plan_import(
    file_matches: list[FileMatch],
    problems: list[Problem],
    find: Callable[[str], Match | None],
    today: datetime.date,
    progress: Progress,
) -> Plan:
    """Raises `FileRefusedError`, with every problem in the file, unless all of it can go in."""
    plan = Plan()
    for done, file_match in enumerate(file_matches):
        progress(done / len(file_matches))
        stored = find(file_match.id)
        match = _merged(file_match, stored or _unplayed(file_match, today), problems)
        if match == stored:
            plan.unchanged += 1
            continue
        plan.additions.append(Addition(stored, match))
        if stored is None:
            plan.assumptions.update(_assumptions(file_match.rows[0], match))
    if problems:
        raise FileRefusedError(problems)
    return plan


def _unplayed(file_match: FileMatch, today: datetime.date) -> Match:
    first = file_match.rows[0]
    _, players, date, kind = first.heading
    return Match(file_match.id, date or today, players, first.dealer or 0, kind, rules=first.rules)


def _merged(file_match: FileMatch, stored: Match, problems: list[Problem]) -> Match:
    first = file_match.rows[0]
    match, is_whole, number = edits.reopen(stored), file_match.is_whole, 0
    if _has_other_players(stored, first):
        error = ConflictError(
            "stored_players_differ", match=stored.id, names=", ".join(stored.players)
        )
        problems.append(Problem(first.line, error))
        return stored
    for row in file_match.rows:
        if row.entry is None:
            continue
        earlier, number = number, row.number or number + 1
        try:
            if identity(row) != identity(first):
                raise RuleError("row_of_another_match", line=first.line)
            if number == earlier:
                raise RuleError("hand_repeated", number=number)
            if is_whole:
                match = _with_row(match, number, row, row.entry)
            elif row.dealer is not None or not isinstance(row.entry, Plays):
                entry = replace(row.entry, dealer=row.dealer)
                check_claims(row, tally_of(entry, rules=row.rules), None)
        except JazzError as error:
            problems.append(Problem(row.line, error.with_traceback(None), row.heading.players))
            is_whole = False
    if len(match.hands) > len(stored.hands):
        # A sheet with no status holds old scores: a short match in it is over.
        ended = first.status in (Status.ENDED, None)
    else:
        ended = stored.ended or (first.status is Status.ENDED and number == len(stored.hands))
    return edits.end_early(match) if ended else match


def _has_other_players(stored: Match, row: HandRow) -> bool:
    """A name may have been changed since the export, if a hand can vouch for the match."""
    ours, theirs = ([name_key(name) for name in each.players] for each in (stored, row.heading))
    moved = any(theirs[seat] != ours[seat] and theirs[seat] in ours for seat in SEATS)
    can_vouch = row.entry is not None and (row.number or 1) <= len(stored.hands)
    return moved or (theirs != ours and not can_vouch and row.entry is not None)


def _with_row(match: Match, number: int, row: HandRow, entry: Entry) -> Match:
    if number > match.next_number:
        raise RuleError("hand_missing", number=match.next_number)
    is_stored = number < match.next_number
    contradiction = ConflictError("stored_hand_differs", match=match.id, number=number)
    if row.dealer not in (None, match.dealer_of(number)):
        if is_stored:
            raise contradiction
        entry = replace(entry, dealer=row.dealer)
    try:
        match = edits.enter_hand(match, number, entry)
    except ConflictError:
        if is_stored:
            raise contradiction from None
        raise
    check_claims(row, match.row(number).tally, match.row(number).totals)
    return match


def _assumptions(first: HandRow, match: Match) -> list[Assumption]:
    holds = {
        Assumption.TODAY: first.heading.date is None,
        Assumption.FIRST_SEAT_DEALS: first.dealer is None,
        Assumption.ENDED_EARLY: first.status is None and match.status is Status.ENDED,
        Assumption.LEFT_OPEN: first.status is Status.FINISHED and match.status is Status.OPEN,
    }
    return [assumption for assumption, held in holds.items() if held]
