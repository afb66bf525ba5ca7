"""The layout of an export and of the template: each row names its players."""

from collections.abc import Iterator

from ..formats.ids import is_id
from ..formats.notation import excerpt
from ..formats.problems import Place
from ..jazz.errors import MalformedError
from ..jazz.seats import MOST_PLAYERS, SEATS
from .csv_export import by_seat
from .findings import Findings
from .grids import GridRow
from .tables import Break, SheetRow
from .titles import COLUMNS_OF, is_sum_word, own_column

_FIGURES = [by_seat(name) for name in ("points", "score", "total")]
_PLAYERS = by_seat("player")
_TELLING = {*_PLAYERS, *_FIGURES[0], "place_1"}


def is_own_header(row: GridRow) -> bool:
    return sum(title in _TELLING for title in map(own_column, row.cells)) > 1


class OwnTable:
    def __init__(self, header: GridRow, sheet: str, findings: Findings) -> None:
        self._columns = [own_column(cell) for cell in header.cells]
        self._sheet, self._findings = sheet, findings
        self._first_player = header.cell(self._check())

    def _check(self) -> int:
        """Refuses a header that will not do, and gives the column of the first player."""
        titles = [title for title in self._columns if title]
        has_figures = any({*columns} <= {*titles} for columns in _FIGURES)
        if "place_1" in titles and "points_1" not in titles and "score_1" not in titles:
            raise MalformedError("is_results")
        needed = _PLAYERS + _FIGURES[0] * (not has_figures)
        if missing := [column for column in needed if column not in titles]:
            raise MalformedError("columns_missing", columns=", ".join(missing))
        for title in titles:
            if titles.count(title) > 1:
                raise MalformedError("column_repeated", column=title)
        return self._columns.index(_PLAYERS[0])

    def is_header_again(self, row: GridRow) -> bool:
        is_like_header = self._first_player in row.cells and is_own_header(row)
        return is_like_header and not any(map(is_id, row.cells))  # A name may be a title too.

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]:
        place = Place(row.line, self._sheet)
        if not row.cells:
            yield Break.EMPTY_ROW
            return
        filled = zip(self._columns, row.cells, strict=False)
        cells = {column: value for column, value in filled if column and value}
        if len(row.cells) > len(self._columns):
            self._findings.refuse(place, MalformedError("row_too_long"))
        elif f"player_{MOST_PLAYERS + 1}" in cells:
            name = excerpt(cells[f"player_{MOST_PLAYERS + 1}"])
            self._findings.refuse(
                place, MalformedError("too_many_players", name=name, most=MOST_PLAYERS)
            )
        elif cells:
            yield SheetRow(place, cells, is_sum=self._says_sum(row, cells))

    def finish(self) -> Iterator[SheetRow | Break]:
        yield Break.FILLER

    def _says_sum(self, row: GridRow, cells: dict[str, str]) -> bool:
        if all(column in cells for column in COLUMNS_OF["player"][: len(SEATS)]):
            return is_sum_word(cells.get("hand") or cells.get("date", ""))
        return any(map(is_sum_word, row.cells))
