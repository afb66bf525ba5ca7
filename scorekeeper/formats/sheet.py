"""Finding the header and the rows in a CSV file as spreadsheets and people save it."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..jazz.errors import MalformedError
from ..jazz.seats import MOST_PLAYERS
from .csv_export import Needs, by_seat
from .problems import FileRefusedError, Problem
from .text_files import decode

_LINES_SEARCHED_FOR_HEADER = 50
_DELIMITERS = ",;\t|"
_ANNOUNCED_DELIMITER = re.compile(r'"?(?:sep=|match(?=.kind))(.)', re.I)
_WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_REQUIRED = by_seat("player") + by_seat("points")
_COLUMNS = {
    column.replace("_", ""): column for column in Needs(MOST_PLAYERS, True, True).hand_columns
}
TEMPLATE_COLUMNS = ["date", *_REQUIRED, *by_seat("tricks"), "dealer"]


class SheetRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """The cells that are not empty, by column."""


class Sheet:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_WORKBOOK_STARTS):
            raise MalformedError("is_workbook")
        if data.startswith(b"SQLite format"):
            raise MalformedError("is_database")
        self._lines = decode(data).split("\n")
        self._header_line, self._delimiter, titles = _find_header(self._lines)
        self._columns = [_COLUMNS.get(title) for title in titles]
        if missing := [column for column in _REQUIRED if column not in self._columns]:
            if "place1" in titles:
                raise MalformedError("is_results")
            raise MalformedError("columns_missing", columns=", ".join(missing))
        for column in filter(None, self._columns):
            if self._columns.count(column) > 1:
                raise MalformedError("column_repeated", column=column)

    @property
    def line_count(self) -> int:
        return len(self._lines)

    def rows(self) -> Iterator[SheetRow]:
        lines = (line + "\n" for line in islice(self._lines, self._header_line, None))
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=self._skips_spaces)
        line = self._header_line + 1
        try:
            for values in reader:
                if any(value.strip() for value in values[len(self._columns) :]):
                    raise FileRefusedError([Problem(line, MalformedError("row_too_long"))])
                filled = zip(self._columns, map(str.strip, values), strict=False)
                cells = {column: value for column, value in filled if column and value}
                if cells and _title(cells.get("points_1", "")) != "points1":
                    yield SheetRow(line, cells)
                line = self._header_line + reader.line_num + 1
        except csv.Error:
            raise FileRefusedError([Problem(line, MalformedError("row_unreadable"))]) from None

    @property
    def _skips_spaces(self) -> bool:
        return self._delimiter != " "


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The line, delimiter and titles of the first row that names most of our columns."""
    delimiters = _DELIMITERS
    candidates = []
    for number, line in enumerate(lines[:_LINES_SEARCHED_FOR_HEADER], start=1):
        if announced := _ANNOUNCED_DELIMITER.match(line):
            delimiters += announced[1].strip('"')
        for delimiter in delimiters:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter), [])
            titles = [_title(cell) for cell in cells]
            candidates.append((len(_COLUMNS.keys() & titles), number, delimiter, titles))
    known, number, delimiter, titles = max(candidates, key=lambda candidate: candidate[0])
    if known < 2:
        raise MalformedError("no_header")
    return number, delimiter, titles


def _title(cell: str) -> str:
    return "".join(filter(str.isalnum, cell.casefold()))
