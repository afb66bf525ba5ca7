"""What every layout gives: one row a hand, under the column names of an export."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple, Protocol

from ..formats.problems import Place
from ..jazz.errors import MalformedError
from .grids import GridRow


class NoTableError(MalformedError):
    """The grid holds no scores. In a workbook another may."""


class Break(IntEnum):
    """What stands between two rows."""

    NONE = 0
    EMPTY_ROW = auto()
    FILLER = auto()
    """A note, a row that was not played, or our own header again."""
    FIRM = auto()
    """A sum, a date on a line of its own, or a header with names."""


class SheetRow(NamedTuple):
    place: Place
    cells: dict[str, str]
    """Those that are not empty, by column."""
    players: tuple[str, ...] = ()
    """From the header, where the row does not name them itself."""
    is_sum: bool = False
    """It says so."""
    title_date: str | None = None
    """From the nearest title above, or the sheet's name."""


class Table(Protocol):
    """The rows under one header."""

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]: ...

    def finish(self) -> Iterator[SheetRow | Break]: ...
