"""A file as grids of text: one for CSV, and one for each sheet of a workbook."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ...jazz.errors import MalformedError
from ...jazz.seats import SEATS
from ..encodings import guess_encoding
from ..notation import excerpt
from ..problems import FileRefusedError, Place, Problem
from ..text_files import MAX_LINE_LENGTH, TextFile, line_too_long, open_text
from .findings import Findings
from .titles import own_column

LINES_SEARCHED_FOR_HEADER = 50
MOST_ROWS = 1_100_000  # A little more than a spreadsheet can hold.

_ROWS_A_STEP = 64
_DELIMITERS = ",;\t|"
_ANNOUNCED_DELIMITER = re.compile(r'"?(?:sep=|match(?=.kind))(.)', re.I)
_FIGURE = re.compile(r"[+\-−–‑‒]?\d{1,9}([.,]\d*)?")
_ACCOUNTING_MINUS = re.compile(r"\(([0-9.,]+)\)|([0-9.,]+)-")
_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]+)?[eE][+-]?0*[0-9]")
_LONGEST_FIGURE = 20

Progress = Callable[[float], None]
"""Is told the share of the work that is done."""


class GridRow(NamedTuple):
    line: int
    cells: list[str]
    """Without spaces round them, and without the empty ones at the end."""

    @classmethod
    def of(cls, line: int, cells: list[str]) -> "GridRow":
        if line > MOST_ROWS:
            raise MalformedError("too_many_rows", limit=MOST_ROWS)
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


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell) or _FIGURE.fullmatch(plain_figure(cell)))


def plain_figure(cell: str) -> str:
    """Without the number format that a spreadsheet has saved it in, such as `(2)` or `6.0E+01`."""
    if len(cell) > _LONGEST_FIGURE:
        return cell
    text = unicodedata.normalize("NFKC", cell)
    if found := _ACCOUNTING_MINUS.fullmatch(text):
        return f"-{found[1] or found[2]}"
    return f"{float(text.replace(',', '.')):f}" if _EXPONENT.fullmatch(text) else text


def csv_grid(data: bytes, findings: Findings, progress: Progress) -> Grid:
    text = open_text(data)
    delimiter = _delimiter(list(islice(text.lines(), LINES_SEARCHED_FOR_HEADER)))
    if text.encoding is None:
        text = text._replace(encoding=_old_encoding(data, findings))
    return Grid("", "", _rows(text, delimiter, progress))


def _old_encoding(data: bytes, findings: Findings) -> str:
    guess = guess_encoding(data)
    if guess.is_plain and "encoding" not in findings.answers:
        return guess.encodings[0]
    return findings.choose(
        *(Place(guess.line), "encoding", "old_encoding"),
        guess=None if guess.is_open else guess.encodings[0],
        among=guess.encodings,
        once=True,
        samples=dict(zip(guess.encodings, map(excerpt, guess.samples), strict=True)),
    )


def _delimiter(lines: list[str]) -> str:
    """The one that gives most of our own titles in a row, or else the most rows of figures."""
    announced = (found[1].strip('"') for found in map(_ANNOUNCED_DELIMITER.match, lines) if found)

    def fit(delimiter: str) -> tuple[int, int]:
        rows = [next(csv.reader([line[:10_000]], delimiter=delimiter), []) for line in lines]
        titles = max((len({*map(own_column, row)} - {None}) for row in rows), default=0)
        figures = (sum(is_figure(cell.strip()) for cell in row) for row in rows)
        return titles * (titles > 1), sum(min(count, len(SEATS)) for count in figures)

    return max(_DELIMITERS + "".join(announced), key=fit)


def _rows(text: TextFile, delimiter: str, progress: Progress) -> Iterator[GridRow]:
    line, row_length, length_read = 1, 0, 0

    def lines() -> Iterator[str]:
        nonlocal row_length
        for each in text.lines():
            row_length += len(each)  # Quotes let one row run over many lines.
            if row_length > MAX_LINE_LENGTH:
                raise line_too_long(Place(line))
            yield each

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=delimiter not in " \t")
    try:
        for cells in reader:
            yield GridRow.of(line, cells)
            line, row_length, length_read = reader.line_num + 1, 0, length_read + row_length
            if not line % _ROWS_A_STEP:
                progress(length_read / len(text.data))
    except csv.Error:
        raise FileRefusedError([Problem(Place(line), MalformedError("row_unreadable"))]) from None
