"""Matches as an .xlsx workbook. openpyxl is slow to import, and so waits until needed."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from ..club.standings import Standing
from ..jazz.match import Match
from .club_sheets import Accounts, Evenings, Heading
from .csv_export import TEXT_MARK, Cells, Needs, as_text, hand_rows, result_rows
from .standings import columns_for, row_of

HANDS, RESULTS, STANDINGS, EVENINGS, MONEY = "hands", "results", "standings", "evenings", "money"
DERIVED = (RESULTS, STANDINGS, EVENINGS, MONEY)
"""The sheets that say nothing which `hands` does not, as far as matches go."""

_WIDTHS = {"match": 19, "date": 12, "player": 14, "dealer": 14}
_USUAL_WIDTH = 10
ESCAPES = {0xFFFE: "_xFFFE_", 0xFFFF: "_xFFFF_"}
"""A name may hold these, and XML may not."""


def export(
    matches: Iterable[Match],
    needs: Needs,
    standings: Sequence[Standing],
    evenings: Evenings | None = None,
    accounts: Accounts | None = None,
) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    order = [EVENINGS, STANDINGS, *[MONEY] * bool(accounts), RESULTS, HANDS]
    sheets = {
        title: workbook.create_sheet(title)
        for title in (order if evenings else [HANDS, RESULTS, STANDINGS])
    }
    hands = _Table(sheets[HANDS], needs.hand_columns)
    results = _Table(sheets[RESULTS], needs.result_columns)
    for match in matches:
        names = list(map(_readable_again, match.players))
        for sheet, rows in ((hands, hand_rows), (results, result_rows)):
            for row in rows(match, names):
                sheet.append(list(map(row.get, sheet.columns)))
        if evenings:
            evenings.add(match)
    table = _Table(sheets[STANDINGS], columns_for(standings))
    for each in standings:
        table.append(row_of(each, table.columns, each.name, each.per_hand))
    if evenings:
        _fill(sheets[EVENINGS], evenings.rows(), "B2")
    if accounts:
        _fill(sheets[MONEY], accounts.rows([each.name for each in standings]), None)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _fill(sheet: Any, rows: Iterable[Cells], frozen: str | None) -> None:
    from openpyxl.styles import Font

    rows = list(rows)
    sheet.freeze_panes = frozen
    _set_widths(sheet, [_WIDTHS["player"]] * max(map(len, rows)))
    for row in rows:
        cells = [_cell(sheet, value) for value in row]
        for cell in cells if isinstance(row, Heading) else ():
            cell.font = Font(bold=True)
        sheet.append(cells)


def _set_widths(sheet: Any, widths: Iterable[int]) -> None:
    from openpyxl.utils import get_column_letter

    for at, width in enumerate(widths, start=1):
        sheet.column_dimensions[get_column_letter(at)].width = width


def _cell(sheet: Any, value: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return WriteOnlyCell(sheet, value)
    # Left to itself, openpyxl takes `=1+1` for a formula and `#N/A` for an error.
    cell = WriteOnlyCell(sheet, value.translate(ESCAPES))
    cell.data_type, cell.number_format = "s", "@"
    return cell


def _readable_again(name: str) -> str:
    """Import takes the mark off a name such as `'=1`, which a workbook made from CSV has."""
    return TEXT_MARK + name if as_text(name[1:]) == name else name


class _Table:
    """A sheet with one row of titles."""

    def __init__(self, sheet: Any, columns: Sequence[str]) -> None:
        self._sheet, self.columns = sheet, columns
        self._kinds = [column.partition("_")[0] for column in columns]
        sheet.freeze_panes = "A2"
        _set_widths(sheet, (_WIDTHS.get(kind, _USUAL_WIDTH) for kind in self._kinds))
        sheet.append(list(columns))

    def append(self, values: Cells) -> None:
        self._sheet.append(list(map(self._value, self._kinds, values)))

    def _value(self, kind: str, value: object) -> object:
        if not isinstance(value, str):
            return value
        return _cell(self._sheet, value) if kind in ("player", "dealer", "last") else str(value)
