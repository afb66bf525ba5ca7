"""Refusing a workbook that would cost too much, before openpyxl is given it."""

import zipfile
from contextlib import suppress
from typing import IO
from xml.parsers import expat

from ..jazz.errors import MalformedError
from .grids import MOST_ROWS

MOST_UNPACKED_MEGABYTES = 150
# Only sheets are streamed. What else a workbook holds is parsed whole, at many times its size.
MOST_OTHER_MEGABYTES = 20
MOST_COMPRESSION = 100
MOST_CELLS_IN_ROW = 16_384  # As many as a spreadsheet has.
MOST_OTHER_ELEMENTS = 500_000

# openpyxl steps through the rows that a sheet skips, also when they are empty.
_MOST_ROWS_OF_ALL_SHEETS = 12 * MOST_ROWS
_ELEMENTS_OF_CELL = 3
_MEGABYTE = 1024 * 1024
_WORKBOOK, _STRICT = "xl/workbook.xml", b"purl.oclc.org/ooxml"


def check_archive(archive: zipfile.ZipFile, length: int) -> None:
    """By the sizes that the archive states, since zipfile unpacks no more than those."""
    parts = archive.infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise MalformedError("is_other_workbook")
    whole = sum(part.file_size for part in parts)
    other = sum(
        part.file_size
        for part in parts
        if not part.filename.startswith(("xl/worksheets/", "xl/media/"))
    )
    limit = min(MOST_UNPACKED_MEGABYTES, 1 + MOST_COMPRESSION * length // _MEGABYTE)
    for size, megabytes in ((whole, limit), (other, MOST_OTHER_MEGABYTES)):
        if size > megabytes * _MEGABYTE:
            raise MalformedError("workbook_too_large", limit=megabytes)
    if _WORKBOOK in archive.namelist() and _STRICT in archive.read(_WORKBOOK):
        raise MalformedError("workbook_strict")
    count = _ElementCount()
    for part in parts:
        with archive.open(part) as file:
            count.read(file)


class _ElementCount:
    """openpyxl holds a whole row in memory, and all that stands outside the rows."""

    def __init__(self) -> None:
        self._outside_rows = self._earlier_rows = self._line = 0
        self._in_row: int | None = None

    def read(self, file: IO[bytes]) -> None:
        self._earlier_rows, self._line, self._in_row = self._earlier_rows + self._line, 0, None
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = _refuse_entity
        with suppress(expat.ExpatError):  # A picture, or damage that openpyxl will report.
            parser.ParseFile(file)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._in_row is not None:
            self._in_row += 1
            if self._in_row > _ELEMENTS_OF_CELL * MOST_CELLS_IN_ROW:
                raise MalformedError("workbook_row_too_long", limit=MOST_CELLS_IN_ROW)
        elif tag.endswith("/main row"):
            self._in_row = 0
            self._line = max(self._line + 1, int(float(attributes.get("r", 0))))
            if self._line > MOST_ROWS:
                raise MalformedError("too_many_rows", limit=MOST_ROWS)
            if self._earlier_rows + self._line > _MOST_ROWS_OF_ALL_SHEETS:
                raise MalformedError("too_many_rows", limit=_MOST_ROWS_OF_ALL_SHEETS)
        else:
            self._outside_rows += 1
            if self._outside_rows > MOST_OTHER_ELEMENTS:
                raise MalformedError("workbook_too_intricate", limit=MOST_OTHER_ELEMENTS)

    def _end(self, tag: str) -> None:
        if tag.endswith("/main row"):
            self._in_row = None


def _refuse_entity(*declaration: object) -> None:
    raise MalformedError("workbook_unreadable")
