"""The sheets of an .xlsx workbook as grids. openpyxl is slow to import, so that waits."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from ..formats.notation import excerpt
from ..formats.problems import Place
from ..formats.text_files import MAX_LINE_LENGTH, Progress, line_too_long
from ..jazz.errors import JazzError, MalformedError
from .csv_export import TEXT_MARK, as_text
from .findings import Findings
from .grids import Grid, GridRow, without_long_gaps
from .workbook_limits import check_archive
from .xlsx import ESCAPED

ZIP_START = b"PK\3\4"

_MOST_COLUMNS = 100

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
            findings.note(Place(1, name), "sheet_hidden")


def _sheets(file: io.BytesIO, *, data_only: bool) -> list[Any]:
    from openpyxl import load_workbook

    return list(
        load_workbook(file, read_only=True, data_only=data_only, keep_links=False).worksheets
    )


def _cells(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # Some programs state a size that the sheet does not have.
    rows = without_long_gaps(enumerate(sheet.iter_rows(), start=1))
    return ((line, row[:_MOST_COLUMNS]) for line, row in rows)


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
                findings.note(Place(line, name), "formulas_unsaved", column=cell.column_letter)
        yield line, [cell.value for cell in cells]


def _rows(
    rows: Iterator[tuple[int, list[object]]], name: str, on_row: Callable[[], None]
) -> Iterator[GridRow]:
    with _refusing_damage():
        for line, values in rows:
            row = GridRow.of(line, list(map(_text, values)))
            if sum(map(len, row.cells)) > MAX_LINE_LENGTH:
                raise line_too_long(Place(line, name))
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
