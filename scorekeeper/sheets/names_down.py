"""A row for each player, and a column for each hand."""

from collections.abc import Iterator, Sequence
from itertools import compress

from ..formats.notation import excerpt
from ..formats.problems import Place
from ..jazz.errors import MalformedError
from ..jazz.names import MAX_NAME_LENGTH
from ..jazz.seats import MOST_PLAYERS, SEATS
from .figures import completing
from .findings import Findings
from .grids import GridRow, is_figure
from .names_across import could_be_name, too_few_players
from .tables import Break, NoTableError, SheetRow
from .titles import DITTO_MARKS, hand_number, is_sum_word, meaning, name_and_measure
from .who_played import at_the_table

_OF_THE_MATCH = ("match", "date", "rules")
_OF_THE_HAND = ("dealer", "trump")
_MOST_NAMED = 100


def hand_columns(header: GridRow) -> list[int]:
    """The columns of hands 1, 2, 3 and so on; none if the header is of another kind."""
    numbers = [hand_number(cell) for cell in header.cells]
    titled = {at: n for at, n in enumerate(numbers) if n and not is_figure(header.cells[at])}
    if len(titled) > 1 and len(titled) == len(set(titled.values())):
        return sorted(titled, key=titled.__getitem__)
    if 1 not in numbers[1:]:
        return []
    columns = [numbers.index(1, 1)]
    while numbers[columns[-1] + 1 : columns[-1] + 2] == [len(columns) + 1]:
        columns.append(columns[-1] + 1)
    return [] if any(map(is_figure, header.cells[columns[-1] + 1 :])) else columns


class DownTable:
    def __init__(
        self, header: GridRow, below: Sequence[GridRow], sheet: str, findings: Findings
    ) -> None:
        self._sheet, self._findings = sheet, findings
        self._header, self._hands = header, hand_columns(header)
        self._titles = {meaning(cell): at for at, cell in enumerate(header.cells)}
        before = [at for at in range(min(self._hands)) if not meaning(header.cell(at))]
        self._names = self._titles.get("player", max(before, default=min(self._hands) - 1))
        labels = [row.cell(self._names) for row in below if any(map(is_figure, row.cells))]
        names = {name for name in labels[: 2 * MOST_PLAYERS] if could_be_name(name)}
        self._titled_players = self._with_titles_for_names(below)
        names |= self._titled_players
        # The third's figures may be left as the rest.
        has_third = any(
            could_be_name(row.cell(self._names))
            for row in below[: len(SEATS)]
            if not any(map(is_figure, row.cells))
        )
        self.is_found = len(names) + has_third >= len(SEATS) and not any(map(hand_number, names))
        self.refusal = None if self.is_found else _refusal(labels, names, below)
        self._players: dict[str, dict[str, GridRow]] = {}
        self._others: dict[str, GridRow] = {}
        self._heading: dict[str, str] = {}
        self._after_empty_row, self._idle = False, 0

    def _with_titles_for_names(self, below: Sequence[GridRow]) -> set[str]:
        figures: dict[str, list[str]] = {}
        for row in below:
            if (name := row.cell(self._names)) in figures:
                break
            figures[name] = [row.cell(at) for at in self._hands]
        played = [any(map(is_figure, hand)) for hand in zip(*figures.values(), strict=True)]
        figures = {name: list(compress(cells, played)) for name, cells in figures.items()}
        players = [cells for name, cells in figures.items() if could_be_name(name)]
        return set(completing(players, {e: figures[e] for e in figures if meaning(e)}))

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]:
        name, measure = name_and_measure(row.cell(self._names))
        has_figures = any(is_figure(row.cell(at)) for at in self._hands)
        if not row.cells:
            self._after_empty_row = True
            return
        self._idle = 0 if has_figures and name else self._idle + 1
        place, text = Place(row.line, self._sheet), excerpt(" ".join(filter(None, row.cells)))
        if self._idle > _MOST_NAMED:
            self._findings.refuse(place, MalformedError("not_a_hand", text=text))
        elif name in self._titled_players:
            yield from self._add(row, name, measure or "points")
        elif (title := meaning(name)) in _OF_THE_HAND:
            self._others[str(title)] = row
        elif has_figures and name and not is_sum_word(name):
            yield from self._add(row, name, measure or "points")
        elif not has_figures and self._may_have_sat_out(row, name):
            yield from self._add(row, name, "points")
        elif not (has_figures and name):
            self._findings.note(place, "row_skipped", text=text)
        self._after_empty_row = False

    def _may_have_sat_out(self, row: GridRow, name: str) -> bool:
        is_alone = not any(row.cell(at) for at in self._hands)
        is_name = could_be_name(name) and len(name) <= MAX_NAME_LENGTH and name[-1].isalnum()
        is_parted = self._after_empty_row and len(self._players) >= len(SEATS)
        return is_alone and is_name and not is_parted

    def _add(self, row: GridRow, name: str, measure: str) -> Iterator[SheetRow | Break]:
        cells = {title: row.cell(self._titles.get(title)) for title in _OF_THE_MATCH}
        heading = {title: cell for title, cell in cells.items() if cell and cell not in DITTO_MARKS}
        is_parted = self._after_empty_row or any(
            self._heading.get(title) != cell for title, cell in heading.items()
        )
        if measure in self._players.get(name, {}) or (
            is_parted and len(self._players) >= len(SEATS)
        ):
            yield from self.finish()
        self._heading |= heading
        self._players.setdefault(name, {})[measure] = row
        if len(self._players) > _MOST_NAMED:
            yield from self.finish()

    def _seated(self, place: Place) -> tuple[str, ...]:
        """A club's sheet has a row for every member."""
        played = [at for at in self._hands if self._column(at)]
        active = [
            name
            for name, rows in self._players.items()
            if any(is_figure(row.cell(at)) for row in rows.values() for at in played)
        ]
        if not active:
            return ()
        return at_the_table(list(self._players), active, len(played), place, self._findings)

    def finish(self) -> Iterator[SheetRow | Break]:
        lines = (row.line for rows in self._players.values() for row in rows.values())
        line = min(lines, default=0)
        if names := self._seated(Place(line, self._sheet)):
            self._players = {name: self._players[name] for name in names}
            for at in self._hands:
                if cells := self._column(at):
                    cells |= self._heading | {"hand": str(hand_number(self._header.cell(at)))}
                    yield SheetRow(Place(line, self._sheet, at + 1), cells, names)
            total = self._titles.get("total")
            if total is not None and (cells := self._column(total)):
                yield SheetRow(Place(line, self._sheet, total + 1), cells, names, is_sum=True)
        self._players, self._others, self._heading = {}, {}, {}
        yield Break.FIRM

    def _column(self, at: int) -> dict[str, str]:
        figures = {
            f"{measure}_{seat}": row.cell(at)
            for seat, rows in enumerate(self._players.values(), start=1)
            for measure, row in rows.items()
            if row.cell(at)
        }
        others = {title: row.cell(at) for title, row in self._others.items() if row.cell(at)}
        return figures and figures | others


def _refusal(labels: list[str], names: set[str], below: Sequence[GridRow]) -> NoTableError | None:
    """`labels` are of the rows that have figures."""
    if not labels:
        waiting = [row.cells[0] for row in below if could_be_name(row.cells[0])]
        return NoTableError("no_hands", names=excerpt(", ".join(waiting))) if waiting else None
    if title := next(filter(meaning, labels), None):
        return NoTableError("title_or_player", column=excerpt(title), given=len(names))
    return too_few_players(len(names)) if 0 < len(names) < len(SEATS) else None
