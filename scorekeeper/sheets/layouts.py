"""Finding the tables in a grid, each by its header."""

from collections.abc import Iterator
from copy import copy
from itertools import islice, takewhile, tee

from ..formats.dates import date_in_title
from ..formats.notation import excerpt
from ..formats.problems import Place
from ..jazz.errors import MalformedError
from .findings import Findings
from .grids import LINES_SEARCHED_FOR_HEADER, Grid, GridRow, is_figure, without_long_gaps
from .names_across import AcrossTable, has_names, is_word, why_not_a_header
from .names_down import DownTable, hand_columns
from .own_layout import OwnTable, is_own_header
from .tables import Break, NoTableError, SheetRow, Table
from .titles import meaning

_ROWS_LOOKED_AT = 26
_MOST_CELLS_IN_TITLE = 3


def sheet_rows(grid: Grid, findings: Findings) -> Iterator[SheetRow | Break]:
    [rows] = tee(without_long_gaps(grid.rows), 1)
    table: Table | None = None
    title_date = date_in_title(grid.title)
    above: list[GridRow] = []
    for row in rows:
        found = _table_at(row, copy(rows), table, grid.name, findings)
        date = None if isinstance(found or table, OwnTable) else _date_in(row, found)
        if table and (found or date):
            yield from _dated(table.finish(), title_date)
        if found or date:
            title_date = date or (None if isinstance(found, OwnTable) else title_date)
            table = found or table
        elif table:
            yield from _dated(table.read(row), title_date)
        elif row.line >= LINES_SEARCHED_FOR_HEADER:
            break
        elif row.cells:
            above.append(row)
    if table is None:
        raise _why_no_table(above, grid.name, findings)
    yield from _dated(table.finish(), title_date)
    for row in (each for each in above if sum(map(is_figure, each.cells)) > 2):
        findings.note(Place(row.line, grid.name), "row_skipped", text=excerpt(" ".join(row.cells)))


def _table_at(
    row: GridRow, ahead: Iterator[GridRow], table: Table | None, sheet: str, findings: Findings
) -> Table | None:
    if isinstance(table, OwnTable):
        return OwnTable(row, sheet, findings) if table.is_header_again(row) else None
    if is_own_header(row):
        try:
            return OwnTable(row, sheet, findings)
        except MalformedError as error:
            raise (NoTableError(error.code) if error.code == "is_results" else error) from None
    is_down, is_across = bool(hand_columns(row)), has_names(row, is_word)
    if not (is_down or is_across):
        return None
    below = [each for each in islice(ahead, _ROWS_LOOKED_AT) if each.cells]
    is_down = is_down and (table is None or _has_title(row))
    if is_down and (down := DownTable(row, below, sheet, findings)).is_found:
        return down
    below = list(takewhile(lambda each: not has_names(each), below))
    if is_across and (across := AcrossTable(row, below, sheet, findings)).is_found:
        return across
    return None


def _why_no_table(rows: list[GridRow], sheet: str, findings: Findings) -> NoTableError:
    """The likeliest header is the last one above the figures."""
    first_hand = next(
        (at for at, row in enumerate(rows) if sum(map(is_figure, row.cells)) > 1), len(rows)
    )
    for at, row in reversed(list(enumerate(rows[: first_hand + 1]))):
        below = rows[at + 1 :]
        refusal = DownTable(row, below, sheet, findings).refusal if hand_columns(row) else None
        if refusal := refusal or why_not_a_header(row, below):
            return refusal
    return NoTableError("no_header")


def _has_title(row: GridRow) -> bool:
    """Inside a table, a player's totals 1, 2, 3 must not pass for the numbers of hands."""
    first = hand_columns(row)[0]
    before = row.cells[first - 1]
    is_bare = not any(row.cells[:first]) or date_in_title(before) is not None
    return is_bare or not is_figure(row.cells[first]) or meaning(before) in ("player", "hand")


def _date_in(row: GridRow, heads: Table | None) -> str | None:
    """Of a row that is a title, or of the corner of a header."""
    filled = [cell for cell in row.cells if cell]
    if heads:
        return date_in_title(row.cells[0])
    is_title = len(filled) <= _MOST_CELLS_IN_TITLE and sum(map(is_figure, filled)) < 2
    return date_in_title(" ".join(filled)) if is_title else None


def _dated(items: Iterator[SheetRow | Break], date: str | None) -> Iterator[SheetRow | Break]:
    for item in items:
        yield item._replace(title_date=date) if date and isinstance(item, SheetRow) else item
