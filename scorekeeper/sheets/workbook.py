"""The sheets of an .xlsx workbook as grids. One that would cost too much is refused first."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import IO, Any
from xml.parsers import expat

from ..formats.notation import excerpt
from ..formats.text_files import MAX_LINE_LENGTH, Location, Progress, line_too_long
from ..jazz.errors import JazzError, MalformedError
from .csv_export import TEXT_MARK, as_text
from .findings import Findings
from .grids import MAX_ROWS, Grid, GridRow, without_long_gaps
from .xlsx import ESCAPED

ZIP_START = b"PK\3\4"

_MAX_COLUMNS = 100

# About styles and charts. For the whole process, since `catch_warnings` is not safe among threads.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def workbook_grids(data: bytes, findings: Findings, progress: Progress) -> Iterator[Grid]:
    file = io.BytesIO(data)
    with _refusing_damage():
        check_archive(zipfile.ZipFile(file), len(data))
        sheets = _sheets(file, data_only=False)
    # openpyxl gives a formula or its value, never both. Most workbooks have no formulas.
    valued = cache(lambda: _sheets(io.BytesIO(data), data_only=True))
    for at, sheet in enumerate(sheets):
        title = excerpt(sheet.title)
        name = title if len(sheets) > 1 else ""
        if sheet.sheet_state == "visible":
            rows = _values(sheet, partial(lambda at: valued()[at], at), name, findings)
            yield Grid(name, title, _rows(rows, name, lambda: progress(file.tell() / len(data))))
        else:
            findings.note(Location(1, name), "sheet_hidden")


def _sheets(file: io.BytesIO, *, data_only: bool) -> list[Any]:
    from openpyxl import load_workbook  # Late, since it is slow to import.

    return list(
        load_workbook(file, read_only=True, data_only=data_only, keep_links=False).worksheets
    )


def _cells(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # Some programs state a size that the sheet does not have.
    rows = without_long_gaps(enumerate(sheet.iter_rows(), start=1))
    return ((line, row[:_MAX_COLUMNS]) for line, row in rows)


def _values(
    sheet: Any, valued_sheet: Callable[[], Any], name: str, findings: Findings
) -> Iterator[tuple[int, list[object]]]:
    valued = cache(lambda: _cells(valued_sheet()))
    unsaved: set[str] = set()
    for line, cells in _cells(sheet):
        if formulas := [at for at, cell in enumerate(cells) if cell.data_type == "f"]:
            cells = next(row for number, row in valued() if number == line)
        # A formula that gave empty text has a type, but no value either.
        for cell in (cells[at] for at in formulas if cells[at].data_type == "n"):
            if cell.value is None and cell.column_letter not in unsaved:
                unsaved.add(cell.column_letter)
                findings.note(Location(line, name), "formulas_unsaved", column=cell.column_letter)
        yield line, [cell.value for cell in cells]


def _rows(
    rows: Iterator[tuple[int, list[object]]], name: str, on_row: Callable[[], None]
) -> Iterator[GridRow]:
    with _refusing_damage():
        for line, values in rows:
            row = GridRow.of(line, list(map(_text, values)))
            if sum(map(len, row.cells)) > MAX_LINE_LENGTH:
                raise line_too_long(Location(line, name))
            on_row()
            yield row


def _text(value: object) -> str:
    """The cell as a CSV file would have it."""
    if isinstance(value, str):
        value = ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
        is_marked = as_text(value[1:]) == value
        return as_text(value) if value.startswith(TEXT_MARK) and not is_marked else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes")
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except JazzError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers happen to raise.
        raise MalformedError("workbook_unreadable") from None


MAX_UNPACKED_MEGABYTES = 150
# Only sheets are streamed. What else a workbook holds is parsed whole, at many times its size.
MAX_OTHER_MEGABYTES = 20
MAX_COMPRESSION = 100
MAX_CELLS_IN_ROW = 16_384  # As many as a spreadsheet has.
MAX_OTHER_ELEMENTS = 500_000

# openpyxl steps through the rows that a sheet skips, also when they are empty.
_MAX_ROWS_OF_ALL_SHEETS = 12 * MAX_ROWS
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
    limit = min(MAX_UNPACKED_MEGABYTES, 1 + MAX_COMPRESSION * length // _MEGABYTE)
    for size, megabytes in ((whole, limit), (other, MAX_OTHER_MEGABYTES)):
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
            if self._in_row > _ELEMENTS_OF_CELL * MAX_CELLS_IN_ROW:
                raise MalformedError("workbook_row_too_long", limit=MAX_CELLS_IN_ROW)
        elif tag.endswith("/main row"):
            self._in_row = 0
            self._line = max(self._line + 1, int(float(attributes.get("r", 0))))
            if self._line > MAX_ROWS:
                raise MalformedError("too_many_rows", limit=MAX_ROWS)
            if self._earlier_rows + self._line > _MAX_ROWS_OF_ALL_SHEETS:
                raise MalformedError("too_many_rows", limit=_MAX_ROWS_OF_ALL_SHEETS)
        else:
            self._outside_rows += 1
            if self._outside_rows > MAX_OTHER_ELEMENTS:
                raise MalformedError("workbook_too_intricate", limit=MAX_OTHER_ELEMENTS)

    def _end(self, tag: str) -> None:
        if tag.endswith("/main row"):
            self._in_row = None


def _refuse_entity(*declaration: object) -> None:
    raise MalformedError("workbook_unreadable")
