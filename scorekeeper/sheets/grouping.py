"""Gathering the rows of one sheet into matches."""

import datetime
from itertools import pairwise, zip_longest

from ..formats.dates import MINUTES_IN_DAY, minute_of_day
from ..jazz.errors import RuleError
from ..jazz.rules import MAX_HANDS
from .figures import are_points
from .findings import Findings
from .rows import Break, HandRow
from .typos import mistyped_seat

Rows = list[HandRow]

_DAY = datetime.timedelta(days=1)
_MAX_PAUSE_MINUTES = 3 * 60


def grouped(rows: Rows, findings: Findings) -> list[Rows]:
    _ignore_even_spacing(rows)
    runs: list[Rows] = []
    labelled: dict[tuple[object, ...], Rows] = {}
    pieces = _pieces(rows)
    for piece, following in zip_longest(pieces, pieces[1:]):
        earlier = labelled.get(_label_key(piece[0]))
        if earlier and piece[0].is_exported:
            _join_exported(earlier, piece, findings)
        elif runs and _continues(runs[-1], piece, following, findings):
            runs[-1] += piece
        elif earlier and _belongs_apart(earlier, piece):
            earlier += piece
            if piece[0].number is None:
                findings.note(piece[0].place, "same_label", line=earlier[0].place.line)
        else:
            runs.append(piece)
            if piece[0].heading.label:
                labelled[_label_key(piece[0])] = piece
    runs = [_in_hand_order(run) for run in runs]
    _restart_numbers(runs)
    return [match for run in runs for match in _split(run, findings)]


def _ignore_even_spacing(rows: Rows) -> None:
    """If every row is followed by an empty one, those do not separate matches."""
    usual = min((row.empty_rows for row in rows[1:]), default=0) if len(rows) > 2 else 0
    for row in rows if usual else ():
        if row.after is Break.EMPTY_ROW and row.empty_rows == usual:
            row.after = Break.NONE


def _pieces(rows: Rows) -> list[Rows]:
    """Stretches of rows that nothing sets apart."""
    pieces: list[Rows] = []
    numbers: set[int | None] = set()
    for row in rows:
        above = pieces[-1][-1] if pieces else None
        is_again = row.number is not None and row.number in numbers
        restarts = (is_again and (row.number == 1 or not row.heading.label)) or (
            row.number == 1 and None in numbers
        )
        if not above or row.after or restarts or _identity(above) != _identity(row):
            pieces.append([])
            numbers = set()
        pieces[-1].append(row)
        numbers.add(row.number)
    return pieces


def _identity(row: HandRow) -> tuple[object, ...]:
    heading = row.heading
    return heading.label.lower(), heading.keys, row.date, heading.kind, heading.rules


def _label_key(row: HandRow) -> tuple[object, ...]:
    """People's own labels may start again each evening."""
    return (row.heading.label.lower(), *(() if row.is_exported else (row.date, row.heading.keys)))


def _join_exported(run: Rows, piece: Rows, findings: Findings) -> None:
    first, row = run[0], piece[0]
    seat = mistyped_seat(first.heading.keys, row.heading.keys)
    if seat is not None and _identity(first)[2:] == _identity(row)[2:]:
        _ask_about_name(first, row, seat, "same-player", findings, among=("same-player",))
    elif _identity(first) != _identity(row):
        findings.refuse(row.place, RuleError("row_of_another_match", line=first.place.line))
        return
    run += piece


def _belongs_apart(run: Rows, piece: Rows) -> bool:
    """Rows with one label are one match in whatever order they stand, as long as they fit."""
    return not _numbers_clash(run, piece) and len(run) + len(piece) <= run[0].heading.rules.hands


def _numbers_clash(run: Rows, piece: Rows) -> bool:
    numbers = {row.number for row in run[-MAX_HANDS:]}
    if piece[0].number == 1 and None in numbers:
        return True
    return any(row.number in numbers for row in piece if row.number)


def _continues(run: Rows, piece: Rows, following: Rows | None, findings: Findings) -> bool:
    last, row = run[-1], piece[0]
    was, now = _identity(last), _identity(row)
    length = last.heading.rules.hands
    begun = len(run) % length
    if (was[0], was[3:]) != (now[0], now[3:]) or _numbers_clash(run, piece) or not begun:
        return False
    is_numbered = last.number is not None and row.number is not None
    follows = is_numbered and row.number == (last.number or 0) + 1
    fits = begun + len(piece) <= length or (begun + len(piece)) % length == 0
    if row.after is Break.FIRM and not follows:
        return False
    if last.heading.keys != row.heading.keys:
        is_told = follows or bool(row.heading.label)
        return last.date == row.date and _is_mistyped(run, piece, following, is_told, findings)
    if last.date != row.date:
        if not (follows or (not is_numbered and not row.after)):
            return False
        return _passes_midnight(last, row, follows and fits, fits, begun + len(piece), findings)
    if is_numbered or row.heading.label:
        return fits or bool(row.heading.label)
    restates = bool(row.own - last.own)
    guess = None if fits and not restates else "two-matches"
    return findings.choose(row.place, "empty-row", "after_gap", guess=guess) == "one-match"


def _is_mistyped(
    run: Rows, piece: Rows, following: Rows | None, is_told: bool, findings: Findings
) -> bool:
    """`is_told` when a label or the hands' numbers say that the match goes on."""
    first, row = run[0], piece[0]
    if row.after and not is_told:
        return False
    if row.heading.keys == first.heading.keys:
        return True
    seat = mistyped_seat(first.heading.keys, row.heading.keys)
    if seat is None:
        if row.heading.label:
            findings.refuse(row.place, RuleError("row_of_another_match", line=first.place.line))
        return bool(row.heading.label)
    if len(piece) % row.heading.rules.hands == 0 and not is_told:
        return False
    is_lone = len(piece) == 1 and bool(following and _identity(following[0]) == _identity(first))
    guess = "same-player" if is_told or is_lone else None
    return _ask_about_name(first, row, seat, guess, findings) == "same-player"


def _ask_about_name(
    first: HandRow,
    row: HandRow,
    seat: int,
    guess: str | None,
    findings: Findings,
    among: tuple[str, ...] = (),
) -> str:
    name, other = row.heading.players[seat], first.heading.players[seat]
    return findings.choose(
        row.place, "names", "name_differs", guess=guess, among=among, name=name, other=other
    )


def _passes_midnight(
    last: HandRow, row: HandRow, is_told: bool, fits: bool, hands: int, findings: Findings
) -> bool:
    if last.date is None or row.date is None or row.date < last.date:
        return False
    before, after = minute_of_day(last.date_text), minute_of_day(row.date_text)
    guess: str | None
    if is_told:
        guess = "one-match"
    elif row.date - last.date != _DAY:
        return False
    elif before is not None:
        if (after or 0) + MINUTES_IN_DAY - before > _MAX_PAUSE_MINUTES:
            return False
        guess = "one-match" if fits else None
    elif hands % last.heading.rules.hands == 0:
        guess = None
    else:
        return False
    answer = findings.choose(row.place, "midnight", "date_changes", guess=guess, date=row.date)
    return answer == "one-match"


def _in_hand_order(run: Rows) -> Rows:
    if any(row.number is None for row in run):
        return run
    return sorted(run, key=lambda row: row.number or 0)


def _restart_numbers(runs: list[Rows]) -> None:
    """Some count the hands of a whole evening or season, and not those of each match."""
    runs_on = [
        run
        for before, run in pairwise(runs)
        if not run[0].is_exported and before[-1].number and run[0].number == before[-1].number + 1
    ]
    for run in runs_on:
        _renumber(run)


def _renumber(rows: Rows) -> Rows:
    offset = (rows[0].number or 1) - 1
    for row in rows:
        row.number = row.number and row.number - offset
    return rows


def _split(run: Rows, findings: Findings) -> list[Rows]:
    """A run of more rows than a match has."""
    first, length = run[0], run[0].heading.rules.hands
    if first.is_exported:
        return [run]
    repeats = [
        row for above, row in pairwise(run) if row.points == above.points and are_points(row.points)
    ]
    if len(run) <= length:
        if repeats:
            findings.note(repeats[0].place, "row_twice")
        return [run]
    answer = _what_extra_rows_are(run, repeats, findings)
    if answer == "same-match":
        return [run]
    if answer == "drop-repeats":
        dropped = set(map(id, repeats))
        run = [row for row in run if id(row) not in dropped]
        for row in run:
            row.number = None
    return [
        run[:length],
        *(_renumber(run[at : at + length]) for at in range(length, len(run), length)),
    ]


def _what_extra_rows_are(run: Rows, repeats: Rows, findings: Findings) -> str:
    length = run[0].heading.rules.hands
    extra, is_even = run[length], len(run) % length == 0
    among = ("new-match", "same-match") if len(run) <= MAX_HANDS else ("new-match",)
    if not is_even and repeats and (len(run) - len(repeats)) % length == 0:
        return findings.choose(
            extra.place,
            "extra-rows",
            "extra_rows_and_repeat",
            among=("drop-repeats", *among),
            number=length + 1,
            line=repeats[0].place.line,
        )
    says_more = bool(extra.heading.label or (extra.number and not is_even))
    if is_even and not says_more and "extra-rows" not in findings.answers:
        return "new-match"
    guess = None if says_more else "new-match"
    return findings.choose(
        extra.place, "extra-rows", "extra_rows", guess=guess, among=among, number=length + 1
    )
