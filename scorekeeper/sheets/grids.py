"""A file as grids of text: one for CSV, and one for each sheet of a workbook."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from ..formats.notation import excerpt, parse_whole_number
from ..formats.text_files import (
    MAX_LINE_LENGTH,
    OLD_ENCODINGS,
    FileRefusedError,
    Location,
    Problem,
    Progress,
    encoding_of,
    line_too_long,
    lines_of,
)
from ..jazz.errors import JazzError, MalformedError
from ..jazz.seats import SEATS
from .findings import Findings
from .titles import export_column

LINES_SEARCHED_FOR_HEADER = 50
MAX_ROWS = 1_100_000  # A little more than a spreadsheet can hold.

_ROWS_A_STEP = 64
_MAX_GAP = 5
_DELIMITERS = ",;\t|"
_ANNOUNCED_DELIMITER = re.compile(r'"?(?:sep=|match(?=.kind))(.)', re.I)
_FIGURE = re.compile(r"[+\-−–‑‒]?\d{1,9}([.,]\d*)?")
_ACCOUNTING_MINUS = re.compile(r"\(([0-9.,]+)\)|([0-9.,]+)-")
_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]+)?[eE][+-]?0*[0-9]")
_MAX_FIGURE_LENGTH = 20
_GARBLED_MARK = codecs.BOM_UTF8.decode("windows-1252")
_WORD_BEYOND_ASCII = re.compile(rb"\b\w{0,20}[\x80-\xff][\w\x80-\xff]{0,20}|[\x80-\xff]\w{0,20}")

Numbered = TypeVar("Numbered", bound=tuple[int, Sequence[object]])
"""A row's number, and its cells."""


class GridRow(NamedTuple):
    line: int
    cells: list[str]
    """Without spaces round them, and without the empty ones at the end."""

    @classmethod
    def of(cls, line: int, cells: list[str]) -> "GridRow":
        if line > MAX_ROWS:
            raise MalformedError("too_many_rows", limit=MAX_ROWS)
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        return cls(line, cells)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    name: str
    """As a place names it: empty when the file has no other."""
    title: str
    rows: Iterator[GridRow]


def without_long_gaps(rows: Iterable[Numbered]) -> Iterator[Numbered]:
    """A spreadsheet may save a million empty rows under its last one."""
    gap = 0
    for row in rows:
        gap = 0 if row[1] else gap + 1
        if gap <= _MAX_GAP:
            yield row


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell) or _FIGURE.fullmatch(plain_figure(cell)))


def plain_figure(cell: str) -> str:
    """Without the number format that a spreadsheet has saved it in, such as `(2)` or `6.0E+01`."""
    if len(cell) > _MAX_FIGURE_LENGTH:
        return cell
    text = unicodedata.normalize("NFKC", cell)
    if found := _ACCOUNTING_MINUS.fullmatch(text):
        return f"-{found[1] or found[2]}"
    return f"{float(text.replace(',', '.')):f}" if _EXPONENT.fullmatch(text) else text


def whole_number(cell: str) -> int | None:
    try:
        return parse_whole_number(plain_figure(cell))
    except JazzError:
        return None


def csv_grid(data: bytes, findings: Findings, progress: Progress) -> Grid:
    encoding = encoding_of(data)
    if encoding in OLD_ENCODINGS and (word := _WORD_BEYOND_ASCII.search(data)):
        line = Location(len(data[: word.end()].splitlines()))
        samples = {each: excerpt(word[0].decode(each, "replace")) for each in OLD_ENCODINGS}
        encoding = findings.choose(
            line, "encoding", "old_encoding", guess=encoding, once=True, samples=samples
        )
    lines = list(islice(lines_of(data, encoding), LINES_SEARCHED_FOR_HEADER))
    if lines and lines[0].lstrip('"').startswith(_GARBLED_MARK):
        raise MalformedError("file_garbled")
    return Grid("", "", _rows(data, encoding, _delimiter(lines), progress))


def _delimiter(lines: list[str]) -> str:
    """The one that gives most of our own titles in a row, or else the most rows of figures."""
    announced = (found[1].strip('"') for found in map(_ANNOUNCED_DELIMITER.match, lines) if found)

    def fit(delimiter: str) -> tuple[int, int]:
        rows = [next(csv.reader([line[:10_000]], delimiter=delimiter), []) for line in lines]
        titles = max((len({*map(export_column, row)} - {None}) for row in rows), default=0)
        figures = (sum(is_figure(cell.strip()) for cell in row) for row in rows)
        return titles * (titles > 1), sum(min(count, len(SEATS)) for count in figures)

    return max(_DELIMITERS + "".join(announced), key=fit)


def _rows(data: bytes, encoding: str, delimiter: str, progress: Progress) -> Iterator[GridRow]:
    line, row_length, length_read = 1, 0, 0

    def lines() -> Iterator[str]:
        nonlocal row_length
        for each in lines_of(data, encoding):
            row_length += len(each)  # Quotes let one row run over many lines.
            if row_length > MAX_LINE_LENGTH:
                raise line_too_long(Location(line))
            yield each

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=delimiter not in " \t")
    try:
        for cells in reader:
            yield GridRow.of(line, cells)
            line, row_length, length_read = reader.line_num + 1, 0, length_read + row_length
            if not line % _ROWS_A_STEP:
                progress(length_read / len(data))
    except csv.Error:
        raise FileRefusedError(
            [Problem(Location(line), MalformedError("row_unreadable"))]
        ) from None
