"""What every layout gives: one row a hand, with what it leaves to the rows above filled in."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from ..formats.dates import looks_like_date
from ..formats.ids import is_id
from ..formats.notation import excerpt, parse_optional_number, parse_rules
from ..formats.text_files import Location
from ..jazz.cards import Trump, pack_points
from ..jazz.entries import FLAGS
from ..jazz.errors import JazzError, MalformedError, RuleError
from ..jazz.match import MatchKind, Status
from ..jazz.names import clean_players, name_key, spelling_key, told_apart
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import SEATS, Seat
from .csv_export import TEXT_MARK
from .findings import MAX_PROBLEMS, Findings
from .grids import GridRow, is_figure, plain_figure
from .titles import (
    COLUMNS_OF,
    DITTO_MARKS,
    EXAMPLE_PLAYERS,
    FIGURE_COLUMNS,
    hand_number,
    in_english,
    read_trump,
    says_yes,
)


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
    place: Location
    cells: dict[str, str]
    """Those that are not empty, by column."""
    players: tuple[str, ...] = ()
    """From the header, where the row does not name them itself."""
    is_sum: bool = False
    """The row is labelled as a sum."""
    title_date: str | None = None
    """From the nearest title above, or the sheet's name."""


class LayoutReader(Protocol):
    """The rows under one header."""

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]: ...

    def finish(self) -> Iterator[SheetRow | Break]: ...


Word = TypeVar("Word", bound=StrEnum)
Names = tuple[str, ...]
Figures = tuple[int | None, ...]
"""One for each seat, or none at all."""

_PLAYERS = COLUMNS_OF["player"]
_OF_THE_MATCH = ("kind", "status", "rules", "left", "friendly")
_ENTRY_COLUMNS = FIGURE_COLUMNS | {"plays", *COLUMNS_OF["cards"]}
_MAX_SKIPPED = 5000
_NOTHING = ("x", "X", "×", "—", "/", "*", "n/a", "N/A", "NA", "NULL", "null", "NaN")


class Heading(NamedTuple):
    """What a row says about its match, the date aside."""

    label: str
    players: tuple[str, ...]
    keys: tuple[str, ...]
    spellings: tuple[str, ...]
    """Keys that tell `D'Arcy` from `D’Arcy`, as the file has written them."""
    kind: MatchKind
    status: Status | None
    rules: Rules
    left: frozenset[Seat]
    friendly: bool


class Cards(NamedTuple):
    piles: tuple[str, ...]
    plays: str
    last_trick: str


@dataclass(slots=True)
class HandRow:
    """All rows of a file are held at once, so equal values are shared to save memory."""

    place: Location
    heading: Heading
    date_text: str
    number: int | None
    dealer: str
    trump: Trump | None
    condition: str
    points: Figures
    tricks: Figures
    scores: Figures
    totals: Figures
    cards: Cards | None
    flags: tuple[str, ...]
    own: frozenset[str]
    """Which of the date, the hand's number and the players the row writes out itself."""
    after: Break
    empty_rows: int
    says_sum: bool
    date: datetime.date | None = None

    @property
    def figures(self) -> Figures:
        return self.points or self.scores or self.totals

    @property
    def is_exported(self) -> bool:
        return _is_id(self.heading.label)


def hand_rows(items: Iterable[SheetRow | Break], findings: Findings) -> Iterator[HandRow]:
    above = _Above()
    after, empty_rows, skipped = Break.NONE, 0, 0
    for item in items:
        if isinstance(item, Break):
            after, empty_rows = max(after, item), empty_rows + (item is Break.EMPTY_ROW)
            continue
        cells, players = above.without_dittos(item.cells), None
        is_empty = _holds_no_hand(cells)
        try:
            if is_empty and not _is_match_without_hands(cells):
                skipped = _skip(item, cells, skipped, above, findings)
                after = max(after, Break.FILLER)
                continue
            heading, date = above.heading_of(item, cells, after)
            players = heading.players
            if players in EXAMPLE_PLAYERS.values() and not _is_id(heading.label):
                findings.note(item.place, "example_skipped")
                above = _Above()
                continue
            if date == item.title_date and "date" not in cells:
                findings.note_once(item.place, "date_from_title", text=excerpt(date))
            yield _hand_row(item, cells, heading, date, after, empty_rows)
        except JazzError as error:
            findings.refuse(item.place, error, players)
        after, empty_rows, skipped = Break.NONE, 0, skipped * is_empty


class _Above:
    """A blank or a ditto mark stands for the cell above."""

    def __init__(self) -> None:
        self._cells: dict[str, str] = {}
        self._title_date: str | None = None

    def without_dittos(self, cells: dict[str, str]) -> dict[str, str]:
        if DITTO_MARKS.isdisjoint(cells.values()):
            return cells
        label, marks = cells.get("match", ""), DITTO_MARKS
        # A player may have a mark for a name. An export writes it out where their match begins.
        if _is_id(label):
            first = self._cells if label == self._cells.get("match") else cells
            marks = marks.difference(map(first.get, _PLAYERS))
        return {
            column: self._cells.get(column, cell) if cell in marks else cell
            for column, cell in cells.items()
        }

    def remember(self, cells: dict[str, str]) -> None:
        self._cells |= cells

    def heading_of(self, row: SheetRow, cells: dict[str, str], after: Break) -> tuple[Heading, str]:
        """The heading, and the date as text."""
        above = self._cells
        if row.is_sum:
            cells = {}
        if row.title_date != self._title_date:
            self._title_date = above["date"] = row.title_date or ""
        names = row.players or self._names(cells)
        date = cells.get("date") or above.get("date", "")
        filled = dict(zip(_PLAYERS, (*names, "", ""), strict=False)) | {"date": date} | cells
        if self._is_same_match(cells, filled, after):
            filled = {key: above[key] for key in ("match", *_OF_THE_MATCH) if key in above} | filled
        self._cells = filled
        return _heading(names, *(filled.get(key, "") for key in ("match", *_OF_THE_MATCH))), date

    def _names(self, cells: dict[str, str]) -> tuple[str, ...]:
        names = [cells.get(column, "") for column in _PLAYERS]
        if not all(names[: len(SEATS)]):
            names = [cells.get(column) or self._cells.get(column, "") for column in _PLAYERS]
        while len(names) > len(SEATS) and not names[-1]:
            names.pop()
        return tuple(names)

    def _is_same_match(self, cells: dict[str, str], filled: dict[str, str], after: Break) -> bool:
        above = self._cells
        if "match" in cells:
            return cells["match"] == above.get("match")
        is_whole_row = "date" in cells and _PLAYERS[0] in cells
        if _is_id(above.get("match", "")):
            return not is_whole_row and cells.get("hand") != "1"
        if cells.get("hand") == "1" or after is Break.FIRM or (after and is_whole_row):
            return False
        return all(filled.get(column) == above.get(column) for column in _PLAYERS[: len(SEATS)])


def _holds_no_hand(cells: dict[str, str]) -> bool:
    """A row that is prepared but not played, or a note."""
    if "points_1" in cells and "points_2" in cells and cells["points_1"][0].isdigit():
        return False
    filled = [cells[column] for column in _ENTRY_COLUMNS & cells.keys()]
    filled = [cell for cell in filled if cell.strip("-–") and cell not in _NOTHING]
    if filled == [str(pack_points(None, JAZZ))]:  # A formula for the rest, waiting for figures.
        return True
    if "plays" in cells or any(cell.lstrip("+-−–(")[:1].isdigit() for cell in filled):
        return False
    return len(filled) < len(SEATS) and not (filled and {*_PLAYERS[: len(SEATS)]} <= cells.keys())


def _is_match_without_hands(cells: dict[str, str]) -> bool:
    says_so = _is_id(cells.get("match", "")) or ("match" in cells and "status" in cells)
    return says_so and _PLAYERS[0] in cells and cells.get("hand", "-") in ("-", *_NOTHING)


def _skip(
    row: SheetRow, cells: dict[str, str], skipped: int, above: _Above, findings: Findings
) -> int:
    """Counts the rows skipped since the last hand, so that a file of notes is refused early."""
    words = [cell for column, cell in cells.items() if not _is_prepared(column, cell, cells)]
    if skipped >= _MAX_SKIPPED:
        raise MalformedError("not_a_hand", text=excerpt(" ".join(cells.values())))
    if not words:
        findings.note_once(row.place, "unplayed_rows")
        above.remember({key: cells[key] for key in ("date", "match", *_PLAYERS) if key in cells})
        return skipped + 1
    findings.note(row.place, "row_skipped", text=excerpt(" ".join(words)))
    return skipped + _MAX_SKIPPED // MAX_PROBLEMS


def _is_prepared(column: str, cell: str, cells: dict[str, str]) -> bool:
    if column in ("date", "hand"):
        return looks_like_date(cell) or hand_number(cell) is not None
    if column in FIGURE_COLUMNS:
        return cell.isdigit() or not cell.strip("-–") or cell in _NOTHING
    return len(cells) > 1 or cell.isdigit() or column == "dealer"


def _hand_row(
    row: SheetRow, cells: dict[str, str], heading: Heading, date: str, after: Break, empty_rows: int
) -> HandRow:
    if row.is_sum:
        cells = {
            key: cell for key, cell in cells.items() if key in FIGURE_COLUMNS and is_figure(cell)
        }
    size, get = len(heading.players), cells.get
    points, tricks, scores, totals = (
        _figures(tuple(map(get, COLUMNS_OF[name])), size, name)
        for name in ("points", "tricks", "score", "total")
    )
    piles = tuple(_unless_nothing(get(column, "")) for column in COLUMNS_OF["cards"][:size])
    plays, last_trick = _unless_nothing(get("plays", "")), get("last_trick", "")
    last_trick = last_trick if last_trick in heading.players else _unless_nothing(last_trick)
    return HandRow(
        place=row.place,
        heading=heading,
        date_text=_shared(date),
        number=_number(get("hand", "")),
        dealer=_shared(get("dealer", "")),
        trump=read_trump(_unless_nothing(get("trump", ""))),
        condition=_shared(_unless_nothing(get("condition", "")).upper()),
        points=points,
        tricks=tricks,
        scores=scores,
        totals=totals,
        cards=Cards(piles, plays, last_trick) if plays or any(piles) else None,
        flags=tuple(flag for flag in FLAGS if flag in cells and says_yes(cells[flag])),
        own=_own("date" in cells or date == row.title_date, "hand" in cells, _PLAYERS[0] in cells),
        after=after,
        empty_rows=empty_rows,
        says_sum=row.is_sum,
    )


def _figure(cell: str) -> int | None:
    return parse_optional_number(plain_figure(_unless_nothing(cell))) if cell else None


def _unless_nothing(cell: str) -> str:
    return "" if cell == "-" or cell in _NOTHING else cell


# The same few names, numbers and dates fill a whole file.
_is_id = lru_cache(maxsize=64)(lambda label: is_id(label.lower()))


@lru_cache(maxsize=256)
def _shared(text: str) -> str:
    return text


@lru_cache(maxsize=8)
def _own(*written: bool) -> frozenset[str]:
    return frozenset(
        name
        for name, is_there in zip(("date", "hand", "players"), written, strict=True)
        if is_there
    )


@lru_cache(maxsize=256)
def _number(cell: str) -> int | None:
    number = hand_number(cell) if cell[:1].isalpha() else None
    number = number or _figure(cell)
    if number is not None and number < 1:
        raise RuleError("hand_number_out_of_range", number=number)
    return number


@lru_cache(maxsize=16_384)
def _figures(cells: tuple[str | None, ...], size: int, measure: str) -> Figures:
    figures = tuple(_figure(cell or "") for cell in cells)
    for seat, figure in enumerate(figures[size:], start=size):
        if figure:
            raise RuleError("nobody_in_seat", column=COLUMNS_OF[measure][seat])
    return figures[:size] if any(figure is not None for figure in figures[:size]) else ()


@lru_cache(maxsize=256)
def _heading(
    names: Names, label: str, kind: str, status: str, rules: str, left: str, friendly: str
) -> Heading:
    return Heading(
        label,
        *_players(names),
        kind=_one_of(MatchKind, kind, "kind") or MatchKind.TABLE,
        status=_one_of(Status, status, "status"),
        rules=parse_rules(_unless_nothing(rules)),
        left=_seats_left(_unless_nothing(left), len(names)),
        friendly=says_yes(_unless_nothing(friendly)),
    )


def _seats_left(cell: str, size: int) -> frozenset[Seat]:
    columns, words = _PLAYERS[:size], set(cell.lower().split())
    if not words <= set(columns):
        allowed = ", ".join(columns)
        raise MalformedError("unknown_choice", column="left", text=excerpt(cell), allowed=allowed)
    if size - len(words) < len(SEATS):
        raise RuleError("too_few_at_table", least=len(SEATS))
    return frozenset(map(columns.index, words))


@lru_cache(maxsize=256)
def _players(names: Names) -> tuple[Names, Names, Names]:
    """Two spellings at one table are two people, as they were in earlier releases' files."""
    written = clean_players([name.removeprefix(TEXT_MARK) for name in names], spelling_key)
    players = told_apart(written)
    return players, tuple(map(name_key, players)), tuple(map(spelling_key, written))


def _one_of(words: type[Word], cell: str, column: str) -> Word | None:
    try:
        return words(in_english(cell)) if cell else None
    except ValueError:
        text, allowed = excerpt(cell), ", ".join(words)
        raise MalformedError("unknown_choice", column=column, text=text, allowed=allowed) from None
