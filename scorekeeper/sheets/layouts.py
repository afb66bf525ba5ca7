"""Recognising a sheet's columns: finding each header, and choosing the layout that reads it.

The layouts that the app writes are here, and those that people make are in `named_layouts`.
The words that a title may have are in `titles`.
"""

from collections.abc import Iterator
from copy import copy
from itertools import islice, takewhile, tee

from ..formats.dates import date_in_title
from ..formats.ids import is_id
from ..formats.notation import excerpt
from ..formats.text_files import Location
from ..jazz.errors import MalformedError
from ..jazz.seats import MAX_PLAYERS
from . import score_sheet
from .csv_export import by_seat
from .findings import Findings
from .grids import LINES_SEARCHED_FOR_HEADER, Grid, GridRow, is_figure, without_long_gaps
from .named_layouts import (
    NamesAcross,
    NamesDown,
    hand_columns,
    has_figures,
    has_names,
    is_word,
    why_not_a_header,
)
from .rows import Break, LayoutReader, NoTableError, SheetRow
from .titles import export_column, is_sum_word, meaning

_ROWS_LOOKED_AT = 26
_MAX_CELLS_IN_CAPTION = 3


def sheet_rows(grid: Grid, findings: Findings) -> Iterator[SheetRow | Break]:
    [rows] = tee(without_long_gaps(grid.rows), 1)  # A tee can be copied, to look ahead.
    table: LayoutReader | None = None
    title_date = date_in_title(grid.title)
    above: list[GridRow] = []
    for row in rows:
        found = _table_at(row, copy(rows), table, grid.name, findings)
        date = None if isinstance(found or table, ExportLayout) else _date_in(row, found)
        if table and (found or date):
            yield from _dated(table.finish(), title_date)
        if found or date:
            title_date = date or (None if isinstance(found, ExportLayout) else title_date)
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
        findings.note(
            Location(row.line, grid.name), "row_skipped", text=excerpt(" ".join(row.cells))
        )


def _table_at(
    row: GridRow,
    ahead: Iterator[GridRow],
    table: LayoutReader | None,
    sheet: str,
    findings: Findings,
) -> LayoutReader | None:
    if players := score_sheet.players_in(row.cells):
        return ScoreSheetLayout(row, players, sheet, findings)
    if isinstance(table, ExportLayout):
        return ExportLayout(row, sheet, findings) if table.is_header_again(row) else None
    if is_export_header(row):
        try:
            return ExportLayout(row, sheet, findings)
        except MalformedError as error:
            raise (NoTableError(error.code) if error.code == "is_results" else error) from None
    is_down, is_across = bool(hand_columns(row)), has_names(row, is_word)
    if not (is_down or is_across):
        return None
    below = [each for each in islice(ahead, _ROWS_LOOKED_AT) if each.cells]
    is_down = is_down and (table is None or _is_hand_header(row))
    if is_down and (down := NamesDown(row, below, sheet, findings)).is_found:
        return down
    below = list(takewhile(lambda each: not has_names(each), below))
    if is_across and (across := NamesAcross(row, below, sheet, findings)).is_found:
        return across
    return None


def _why_no_table(rows: list[GridRow], sheet: str, findings: Findings) -> NoTableError:
    """The likeliest header is the last one above the figures."""
    first_hand = next((at for at, row in enumerate(rows) if has_figures(row)), len(rows))
    for at, row in reversed(list(enumerate(rows[: first_hand + 1]))):
        below = rows[at + 1 :]
        refusal = NamesDown(row, below, sheet, findings).refusal if hand_columns(row) else None
        if refusal := refusal or why_not_a_header(row, below):
            return refusal
    return NoTableError("no_header")


def _is_hand_header(row: GridRow) -> bool:
    """Inside a table, a player's totals 1, 2, 3 must not pass for the numbers of hands."""
    first = hand_columns(row)[0]
    before = row.cells[first - 1]
    is_bare = not any(row.cells[:first]) or date_in_title(before) is not None
    return is_bare or not is_figure(row.cells[first]) or meaning(before) in ("player", "hand")


def _date_in(row: GridRow, heads: LayoutReader | None) -> str | None:
    """The date in a caption above a table, or in a header's first cell."""
    filled = [cell for cell in row.cells if cell]
    if heads:
        return date_in_title(row.cells[0])
    is_caption = len(filled) <= _MAX_CELLS_IN_CAPTION and sum(map(is_figure, filled)) < 2
    return date_in_title(" ".join(filled)) if is_caption else None


def _dated(items: Iterator[SheetRow | Break], date: str | None) -> Iterator[SheetRow | Break]:
    for item in items:
        yield item._replace(title_date=date) if date and isinstance(item, SheetRow) else item


_FIGURES = [by_seat(name) for name in ("points", "score", "total")]
_PLAYERS = by_seat("player")
_EXPORT_MARKERS = {*_PLAYERS, *_FIGURES[0], "place_1"}


def is_export_header(row: GridRow) -> bool:
    return sum(title in _EXPORT_MARKERS for title in map(export_column, row.cells)) > 1


class ExportLayout:
    _players: tuple[str, ...] = ()
    """Where the header names them, and not each row."""

    def __init__(self, header: GridRow, sheet: str, findings: Findings) -> None:
        self._columns = [export_column(cell) for cell in header.cells]
        self._sheet, self._findings = sheet, findings
        self._first_player = header.cell(self._check())

    def _check(self) -> int:
        """Refuses a header that will not do, and gives the column of the first player."""
        titles = [title for title in self._columns if title]
        is_complete = any({*columns} <= {*titles} for columns in _FIGURES)
        if "place_1" in titles and "points_1" not in titles and "score_1" not in titles:
            raise MalformedError("is_results")
        needed = _PLAYERS if is_complete else _PLAYERS + _FIGURES[0]
        if missing := [column for column in needed if column not in titles]:
            raise MalformedError("columns_missing", columns=", ".join(missing))
        for title in titles:
            if titles.count(title) > 1:
                raise MalformedError("column_repeated", column=title)
        return self._columns.index(_PLAYERS[0])

    def is_header_again(self, row: GridRow) -> bool:
        is_like_header = self._first_player in row.cells and is_export_header(row)
        return is_like_header and not any(map(is_id, row.cells))  # A name may be a title too.

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]:
        place = Location(row.line, self._sheet)
        if not row.cells:
            yield Break.EMPTY_ROW
            return
        filled = zip(self._columns, row.cells, strict=False)
        cells = {column: value for column, value in filled if column and value}
        if len(row.cells) > len(self._columns):
            self._findings.refuse(place, MalformedError("row_too_long"))
        elif f"player_{MAX_PLAYERS + 1}" in cells:
            name = excerpt(cells[f"player_{MAX_PLAYERS + 1}"])
            self._findings.refuse(
                place, MalformedError("too_many_players", name=name, most=MAX_PLAYERS)
            )
        elif cells:
            yield SheetRow(place, cells, self._players, self._says_sum(row, cells))

    def finish(self) -> Iterator[SheetRow | Break]:
        yield Break.FILLER

    def _says_sum(self, row: GridRow, cells: dict[str, str]) -> bool:
        if self._players or all(column in cells for column in _PLAYERS):
            return is_sum_word(cells.get("hand") or cells.get("date", ""))
        return any(map(is_sum_word, row.cells))


class ScoreSheetLayout(ExportLayout):
    def __init__(
        self, header: GridRow, players: tuple[str, ...], sheet: str, findings: Findings
    ) -> None:
        self._columns = score_sheet.columns_in(header.cells, players)
        self._players, self._sheet, self._findings = players, sheet, findings

    def is_header_again(self, row: GridRow) -> bool:
        return False  # `_table_at` has looked for one already.
