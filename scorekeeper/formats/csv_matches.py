"""Gathering the rows of a CSV file into matches."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..jazz.entries import Totals
from ..jazz.errors import JazzError
from ..jazz.names import name_key
from ..jazz.seats import MOST_PLAYERS
from .csv_export import by_seat
from .csv_rows import HandRow, read_players, read_row
from .dates import day_comes_first
from .entry_text import entry_to_text
from .ids import id_from_content, is_id
from .problems import Problem
from .sheet import Sheet, SheetRow

_PLAYER_COLUMNS = by_seat("player", seats=range(MOST_PLAYERS))
_MATCH_COLUMNS = ["match", "kind", "date", "status", "rules", *_PLAYER_COLUMNS]

Progress = Callable[[float], None]
"""Is told the share of the work that is done."""


class FileMatch(NamedTuple):
    id: str
    rows: list[HandRow]
    is_whole: bool
    """False when rows may have been unreadable, so that gaps and totals prove nothing."""


def read_matches(data: bytes, problems: list[Problem], progress: Progress) -> list[FileMatch]:
    """The file's matches, oldest first. Rows that cannot be read are added to `problems`."""
    sheet = Sheet(data)
    day_first = day_comes_first({row.cells.get("date", "") for row in sheet.rows()})
    rows, broken_labels = [], set()
    for row in _with_dittos(sheet.rows()):
        progress(row.line / sheet.line_count)
        players = None
        try:
            players = read_players(row)
            rows.append(read_row(row, players, day_first))
        except JazzError as error:
            problems.append(Problem(row.line, error.with_traceback(None), players))
            broken_labels.add(row.cells.get("match", ""))
    groups = _grouped(rows)
    matches = [
        FileMatch(match_id, _in_hand_order(group), group[0].heading.label not in broken_labels)
        for match_id, group in zip(_ids(groups), groups, strict=True)
    ]
    if all(is_id(row.heading.label) for row in rows) and not _in_export_order(rows, matches):
        matches.sort(key=lambda match: match.id)
    return matches


def _with_dittos(rows: Iterable[SheetRow]) -> Iterator[SheetRow]:
    """A row that names no players belongs with the row above, as on a paper pad."""
    above: dict[str, str] = {}
    for line, cells in rows:
        if cells.keys().isdisjoint(_PLAYER_COLUMNS):
            cells = {name: above[name] for name in _MATCH_COLUMNS if name in above} | cells
        above = cells
        yield SheetRow(line, cells)


def _grouped(rows: list[HandRow]) -> list[list[HandRow]]:
    groups: list[list[HandRow]] = []
    labelled: dict[str, list[HandRow]] = {}
    for row in rows:
        if label := row.heading.label.lower():
            if label not in labelled:
                groups.append(labelled.setdefault(label, []))
            labelled[label].append(row)
        elif groups and _continues(groups[-1], row):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _continues(group: list[HandRow], row: HandRow) -> bool:
    return (
        identity(group[0]) == identity(row)
        and len(group) < row.rules.hands
        and (row.number is None or all(row.number != earlier.number for earlier in group))
    )


def identity(row: HandRow) -> tuple[str, ...]:
    """What all rows of one match share."""
    label, players, date, kind = row.heading
    return (label.lower(), *map(name_key, players), str(date), kind)


def _in_hand_order(group: list[HandRow]) -> list[HandRow]:
    if any(row.number is None for row in group):
        return group
    return sorted(group, key=lambda row: row.number or 0)


def _ids(groups: list[list[HandRow]]) -> list[str]:
    """A made id rests on as little as tells matches apart, so a sheet that has grown keeps it."""
    ids = []
    seen: Counter[tuple[str, ...]] = Counter()
    for group in groups:
        first = _in_hand_order(group)[0]
        content = identity(first)
        if not (first.heading.label and first.heading.date):
            content += (_first_count(first),)
        seen[content] += 1
        label = first.heading.label.lower()
        ids.append(label if is_id(label) else id_from_content(*content, str(seen[content])))
    return ids


def _first_count(row: HandRow) -> str:
    if isinstance(row.entry, Totals):
        return " ".join(map(str, row.entry.points))
    return entry_to_text(row.entry) if row.entry else ""


def _in_export_order(rows: list[HandRow], matches: list[FileMatch]) -> bool:
    dates = [match.rows[0].heading.date or datetime.date.max for match in matches]
    lines = [row.line for match in matches for row in match.rows]
    return lines == [row.line for row in rows] and all(a <= b for a, b in pairwise(dates))
