"""The matches in a CSV file or a workbook."""

import datetime
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..formats.dates import day_comes_first, is_serial, parse_cell_date
from ..formats.entries import entry_to_text
from ..formats.ids import id_from_content
from ..formats.notation import excerpt
from ..formats.text_files import Location, Progress, refuse_large_file
from ..jazz.entries import Scores, Totals
from ..jazz.errors import JazzError, MalformedError
from ..jazz.match import Match, Status
from ..jazz.seats import SEATS
from .figures import figures_of, refusing_unrelated, without_sums
from .findings import Findings
from .grids import Grid, csv_grid
from .grouping import grouped
from .hands import match_of, played
from .layouts import sheet_rows
from .rows import HandRow, NoTableError, hand_rows
from .titles import in_english
from .workbook import ZIP_START, workbook_grids
from .workbook_export import DERIVED, HANDS

_OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"
_DATABASE_START = b"SQLite format"
BINARY_STARTS = (ZIP_START, _OLD_WORKBOOK_START, _DATABASE_START)
_SHARE_OF_ROWS = 0.4
_LATEST_LIKELY = datetime.timedelta(days=31)
_EARLIEST_LIKELY = datetime.date(1950, 1, 1)


class FileMatch(NamedTuple):
    match: Match
    """As the file has it. With no status and too few hands, it counts as ended early."""
    places: tuple[Location, ...]
    """Of each hand; or of the one row of a match that has none."""
    is_exported: bool
    has_date: bool
    has_dealer: bool
    status: Status | None

    @property
    def assumptions(self) -> list[str]:
        """What the file left unsaid."""
        holds = {
            "today": not self.has_date,
            "first_seat_deals": not self.has_dealer,
            "ended_early": self.status is None and self.match.status is Status.ENDED,
            "left_open": self.status is Status.FINISHED and self.match.status is Status.OPEN,
        }
        return [assumption for assumption, held in holds.items() if held]


def read_matches(
    data: bytes, today: datetime.date, findings: Findings, progress: Progress
) -> list[FileMatch]:
    """Oldest first. Raises `FileRefusedError` unless all can be read, and nothing is left open."""
    sheets = _sheets(data, findings, lambda share: progress(share * _SHARE_OF_ROWS))
    is_whole = not findings.problems
    day_first = day_comes_first({row.date_text for rows in sheets for row in rows})
    matches: list[FileMatch] = []
    ids, count, done = _MatchIds(), sum(map(len, sheets)), 0
    while sheets:
        rows = without_sums(_dated(sheets.pop(0), day_first, findings), findings)
        groups = grouped(rows, findings)
        waiting = list(zip(groups, figures_of(groups, findings), strict=True))[::-1]
        del rows, groups
        while waiting:  # Rows are dropped as their matches are made, to save memory.
            group, figures = waiting.pop()
            done += len(group)
            progress(_SHARE_OF_ROWS + (1 - _SHARE_OF_ROWS) * done / count)
            if hands := played(list(zip(group, figures, strict=True)), findings):
                match = match_of(hands, today, is_whole, findings)
                if not findings.problems:
                    matches.append(_file_match(group[: len(hands)], match, ids))
                    _note_date(group[0], today, findings)
    findings.require_none_open()
    if all(each.is_exported for each in matches) and not _in_export_order(matches):
        matches.sort(key=lambda each: each.match.id)
    return matches


def _sheets(data: bytes, findings: Findings, progress: Progress) -> list[list[HandRow]]:
    sheets: list[list[HandRow]] = []
    refusals = []
    # The hands of an export come first, since they tell that its other sheets add nothing.
    grids = sorted(_grids(data, findings, progress), key=lambda grid: grid.name.lower() != HANDS)
    for grid in grids:
        try:
            if in_english(grid.name) not in DERIVED or not _has_export(sheets):
                rows = hand_rows(sheet_rows(grid, findings), findings)
                sheets.append(list(refusing_unrelated(rows, findings)))
        except NoTableError as error:
            refusals.append(error)
            findings.note(Location(1, grid.name), "sheet_skipped")
    if not any(sheets) and any(note.code == "formulas_unsaved" for note in findings.notes):
        raise NoTableError("formulas_without_values")
    if not sheets:
        raise refusals[0] if refusals else NoTableError("no_header")
    return sheets


def _has_export(sheets: list[list[HandRow]]) -> bool:
    return bool(sheets) and all(row.is_exported for row in sheets[0][:1])


def _grids(data: bytes, findings: Findings, progress: Progress) -> Iterator[Grid]:
    refuse_large_file(len(data))
    if data.startswith(_OLD_WORKBOOK_START):
        raise MalformedError("is_other_workbook")
    if data.startswith(_DATABASE_START):
        raise MalformedError("is_database")
    if data.startswith(ZIP_START):
        return workbook_grids(data, findings, progress)
    return iter([csv_grid(data, findings, progress)])


def _dated(rows: list[HandRow], day_first: bool | None, findings: Findings) -> list[HandRow]:
    dates: dict[str, datetime.date | None] = {"": None}
    for row in rows:
        if row.date_text not in dates:
            dates[row.date_text] = _date(row, day_first, findings)
        row.date = dates[row.date_text]
    return rows


def _date(row: HandRow, day_first: bool | None, findings: Findings) -> datetime.date | None:
    text = row.date_text
    try:
        try:
            date = parse_cell_date(text, day_first)
        except MalformedError as error:
            if error.code != "ambiguous_date":
                raise
            answer = findings.choose(
                row.place, "dates", "date_order", once=True, text=excerpt(text)
            )
            date = parse_cell_date(text, answer == "day-first")
    except JazzError as error:
        findings.refuse(row.place, error)
        return None
    if is_serial(text):
        findings.note_once(row.place, "date_serial", text=excerpt(text), date=date)
    return date


def _note_date(first: HandRow, today: datetime.date, findings: Findings) -> None:
    if first.date is None:
        return
    if first.date - today > _LATEST_LIKELY:
        findings.note(first.place, "date_ahead", date=first.date)
    elif first.date < _EARLIEST_LIKELY:
        findings.note(first.place, "date_long_ago", date=first.date)
    if "date" not in first.own:
        findings.note_once(first.place, "date_from_above", date=first.date)


def _file_match(rows: list[HandRow], match: Match, ids: "_MatchIds") -> FileMatch:
    first = rows[0]
    status = first.heading.status
    is_over = status in (Status.ENDED, None) and len(match.hands) < match.rules.hands
    return FileMatch(
        replace(match, id=ids.of(first, match), ended=is_over and bool(match.hands or status)),
        places=tuple(row.place for row in rows),
        is_exported=first.is_exported,
        has_date=first.date is not None,
        has_dealer=bool(first.dealer) or match.size > len(SEATS),
        status=status,
    )


def _in_export_order(matches: list[FileMatch]) -> bool:
    lines = (place.line for each in matches for place in each.places)
    dates = (each.match.date for each in matches)
    return all(a < b for a, b in pairwise(lines)) and all(a <= b for a, b in pairwise(dates))


class _MatchIds:
    """An id is made from as little as possible, so that it stays the same as a sheet grows.

    Stored matches have these ids, so the way they are made must never change.
    """

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, ...]] = Counter()

    def of(self, first: HandRow, match: Match) -> str:
        if first.is_exported:
            return first.heading.label.lower()
        heading = first.heading
        content: tuple[str, ...] = (
            heading.label.lower(),
            *heading.spellings,
            str(first.date),
            heading.kind,
        )
        content += () if heading.label and first.date else (_first_count(match),)
        self._seen[content] += 1
        return id_from_content(*content, str(self._seen[content]))


def _first_count(match: Match) -> str:
    if not match.hands:
        return ""
    entry = match.hands[0].entry
    if isinstance(entry, Totals):
        return " ".join(map(str, entry.points))
    if isinstance(entry, Scores):  # There are too few ways to score one hand.
        return " ".join(entry_to_text(hand.entry) for hand in match.hands)
    return entry_to_text(entry)
