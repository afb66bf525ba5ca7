"""The sheets of an .xlsx workbook as grids. openpyxl is slow to import, so that waits."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...jazz.errors import JazzError, MalformedError
from ..csv_export import TEXT_MARK, as_text
from ..notation import excerpt
from ..problems import Place
from ..text_files import MAX_LINE_LENGTH, line_too_long
from .findings import Findings
from .grids import Grid, GridRow, Progress

ZIP_START = b"PK\3\4"
MOST_UNPACKED_MEGABYTES = 150
# Only sheets are streamed. What else a workbook holds is parsed whole, at many times its size.
MOST_OTHER_MEGABYTES = 20
MOST_COMPRESSION = 100

_MEGABYTE = 1024 * 1024
_MOST_COLUMNS = 100


def workbook_grids(data: bytes, findings: Findings, progress: Progress) -> Iterator[Grid]:
    with _refusing_damage():
        _refuse_swollen(data)
        from openpyxl import load_workbook

        file = io.BytesIO(data)
        sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
    for sheet in sheets:
        title = excerpt(sheet.title)
        name = title if len(sheets) > 1 else ""
        if sheet.sheet_state == "visible":
            yield Grid(name, title, _rows(sheet, name, lambda: progress(file.tell() / len(data))))
        else:
            findings.note(Place(1, name), "sheet_hidden")


def _refuse_swollen(data: bytes) -> None:
    """By the sizes that the archive states: zipfile unpacks no more than those."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise MalformedError("is_other_workbook")
    whole = sum(part.file_size for part in parts)
    other = sum(
        part.file_size
        for part in parts
        if not part.filename.startswith(("xl/worksheets/", "xl/media/"))
    )
    limit = min(MOST_UNPACKED_MEGABYTES, 1 + MOST_COMPRESSION * len(data) // _MEGABYTE)
    for size, megabytes in ((whole, limit), (other, MOST_OTHER_MEGABYTES)):
        if size > megabytes * _MEGABYTE:
            raise MalformedError("workbook_too_large", limit=megabytes)


def _rows(sheet: Any, name: str, on_row: Callable[[], None]) -> Iterator[GridRow]:
    sheet.reset_dimensions()  # Some programs state a size that the sheet does not have.
    rows = enumerate(sheet.iter_rows(values_only=True), start=1)
    while True:
        with _refusing_damage():
            line, values = next(rows, (0, ()))
        if not line:
            return
        row = GridRow.of(line, [_text(value) for value in values[:_MOST_COLUMNS]])
        if sum(map(len, row.cells)) > MAX_LINE_LENGTH:
            raise line_too_long(Place(line, name))
        on_row()
        yield row


def _text(value: object) -> str:
    """The cell as a CSV file would have it."""
    if isinstance(value, str):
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
        with warnings.catch_warnings(action="ignore"):  # About styles and charts.
            yield
    except JazzError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers happen to raise.
        raise MalformedError("workbook_unreadable") from None
