"""Matches as an .xlsx workbook. openpyxl is slow to import, and so waits until needed."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from ..club.standings import Standing
from ..jazz.match import Match
from .csv_export import TEXT_MARK, Cells, Needs, as_text, hand_rows, result_rows
from .standings import columns_for, row_of

HANDS, RESULTS, STANDINGS = "hands", "results", "standings"

_WIDTHS = {"match": 19, "date": 12, "player": 14, "dealer": 14}
_USUAL_WIDTH = 10
ESCAPES = {0xFFFE: "_xFFFE_", 0xFFFF: "_xFFFF_"}
"""A name may hold these, and XML may not."""


def export(matches: Iterable[Match], needs: Needs, standings: Sequence[Standing]) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    hands = _Sheet(workbook, HANDS, needs.hand_columns)
    results = _Sheet(workbook, RESULTS, needs.result_columns)
    for match in matches:
        names = list(map(_readable_again, match.players))
        for sheet, rows in ((hands, hand_rows), (results, result_rows)):
            for row in rows(match, names):
                sheet.append(list(map(row.get, sheet.columns)))
    table = _Sheet(workbook, STANDINGS, columns_for(standings))
    for each in standings:
        table.append(row_of(each, table.columns, each.name, each.per_hand))
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _readable_again(name: str) -> str:
    """Import takes the mark off a name such as `'=1`, which a workbook made from CSV has."""
    return TEXT_MARK + name if as_text(name[1:]) == name else name


class _Sheet:
    def __init__(self, workbook: Any, title: str, columns: Sequence[str]) -> None:
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.utils import get_column_letter

        self.columns = columns
        self._sheet, self._new_cell = workbook.create_sheet(title), WriteOnlyCell
        self._sheet.freeze_panes = "A2"
        self._kinds = [column.partition("_")[0] for column in columns]
        for at, kind in enumerate(self._kinds, start=1):
            width = _WIDTHS.get(kind, _USUAL_WIDTH)
            self._sheet.column_dimensions[get_column_letter(at)].width = width
        self._sheet.append(list(columns))

    def append(self, values: Cells) -> None:
        self._sheet.append(list(map(self._cell, self._kinds, values)))

    def _cell(self, kind: str, value: object) -> object:
        if not isinstance(value, str):
            return value
        if kind not in ("player", "dealer", "last"):
            return str(value)
        # Left to itself, openpyxl takes `=1+1` for a formula and `#N/A` for an error.
        cell = self._new_cell(self._sheet, value.translate(ESCAPES))
        cell.data_type, cell.number_format = "s", "@"
        return cell
