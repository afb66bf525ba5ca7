"""The layouts that people make: the players' names across the top, or down the side."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import compress, pairwise

from ..formats.dates import looks_like_date
from ..formats.notation import excerpt
from ..formats.text_files import Location
from ..jazz.errors import MalformedError
from ..jazz.names import MAX_NAME_LENGTH
from ..jazz.rules import MAX_HANDS
from ..jazz.seats import MAX_PLAYERS, SEATS
from .figures import columns_that_complete, filled_in, is_a_hand
from .findings import Findings
from .grids import GridRow, is_figure, whole_number
from .rows import Break, NoTableError, SheetRow
from .titles import (
    DITTO_MARKS,
    MEASURES,
    hand_number,
    is_counter,
    is_sum_word,
    meaning,
    name_and_measure,
)

_OF_THE_HAND = ("match", "date", "hand", "dealer", "trump", "rules", "status", "friendly")

Measures = dict[str, int]
"""The column of each thing that is noted of one player."""


def is_word(cell: str) -> bool:
    if is_figure(cell) or cell in DITTO_MARKS:
        return False
    return any(map(str.isalnum, cell)) and not looks_like_date(cell)


def could_be_name(cell: str) -> bool:
    """A word that is no known heading. `columns_that_complete` finds a player called Sum."""
    return is_word(cell) and not meaning(cell) and not is_counter(cell)


def has_figures(row: GridRow) -> bool:
    """Enough of them for a hand."""
    return sum(map(is_figure, row.cells)) > 1


def has_names(row: GridRow, is_name: Callable[[str], bool] = could_be_name) -> bool:
    """Enough for a header, and no figures: a year or a match number may stand before them."""
    names = [at for at, cell in enumerate(row.cells) if is_name(cell)]
    return len(names) >= len(SEATS) and not any(map(is_figure, row.cells[names[0] + 1 :]))


def why_not_a_header(row: GridRow, below: Sequence[GridRow]) -> NoTableError | None:
    """For a row with players' names, when the sheet has no table that can be read."""
    names = [cell for cell in row.cells if could_be_name(cell)]
    hands = [each for each in below if has_figures(each)]
    if len(names) < len(SEATS) - 1 or any(map(is_figure, row.cells[1:])):
        return None
    if not hands:
        is_table = len(names) <= MAX_PLAYERS or any(map(meaning, row.cells))
        return NoTableError("no_hands", names=excerpt(", ".join(names))) if is_table else None
    players = _player_columns(row, None, hands)
    for at, cell in enumerate(row.cells):
        column = [each.cell(at) for each in hands]
        if meaning(cell) and any(map(is_figure, column)) and not counts_up(column):
            return NoTableError("title_or_player", column=excerpt(cell), given=len(players))
    return too_few_players(len(players)) if 0 < len(players) < len(SEATS) else None


def too_few_players(count: int) -> NoTableError:
    return NoTableError("table_size", given=count, least=len(SEATS), most=MAX_PLAYERS)


class NamesAcross:
    """A column a player, and a row a hand."""

    def __init__(
        self, header: GridRow, below: Sequence[GridRow], sheet: str, findings: Findings
    ) -> None:
        """`below` is the first rows under the header, which show what each column holds."""
        self._sheet, self._findings = sheet, findings
        self._titles = below[0] if below and _has_only_measures(below[0]) else None
        hands = [row for row in below if has_figures(row)]
        self._players = _player_columns(header, self._titles, hands)
        self._active = [name for name in self._players if self._has_figures(name, hands)]
        taken = [at for measures in self._players.values() for at in measures.values()]
        self._others = _other_columns(header, self._titles, hands, taken)
        self._width = max(len(row.cells) for row in (header, *hands[:1]))
        self._stretch: list[GridRow] = []

    @property
    def is_found(self) -> bool:
        return len(self._players) >= len(SEATS) and len(self._active) >= len(SEATS) - 1

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]:
        if row is self._titles:
            return
        if not row.cells or self._starts_afresh(row):
            yield from self._hands()
        if row.cells:
            self._stretch.append(row)
        else:
            yield Break.EMPTY_ROW

    def finish(self) -> Iterator[SheetRow | Break]:
        yield from self._hands()
        yield Break.FIRM

    def _starts_afresh(self, row: GridRow) -> bool:
        if not self._stretch:
            return False
        new, old = (self._other_cells(each) for each in (row, self._stretch[0]))
        differs = (
            new[title][:10] != old.get(title, "")[:10]
            for title in ("match", "date")
            if title in new and new[title] not in DITTO_MARKS
        )
        goes_on = (hand_number(new.get("hand", "")) or 0) > 1
        return (
            (any(differs) and not goes_on)
            or new.get("hand") == "1"
            or len(self._stretch) >= MAX_HANDS
        )

    def _hands(self) -> Iterator[SheetRow | Break]:
        """A club's sheet has a column for every member, so each stretch shows who was there."""
        rows, self._stretch = self._stretch, []
        hands = [row for row in rows if not _says_sum(row) and has_figures(row)]
        names = [name for name in self._players if self._has_figures(name, hands)]
        if len(names) < len(SEATS) and (len(self._active) >= len(SEATS) or not hands):
            usual = self._active if len(self._active) >= len(SEATS) else list(self._players)
            seated = tuple(usual[:MAX_PLAYERS])
        else:
            place = Location(hands[0].line, self._sheet)
            seated = at_the_table(list(self._players), names, len(hands), place, self._findings)
        for row in rows if seated else ():
            place = Location(row.line, self._sheet)
            if any(map(is_figure, row.cells[self._width :])) and not _says_sum(row):
                self._findings.refuse(place, MalformedError("row_too_long"))
            else:
                yield SheetRow(place, self._cells(row, seated), seated, _says_sum(row))

    def _cells(self, row: GridRow, names: Sequence[str]) -> dict[str, str]:
        return self._other_cells(row) | {
            f"{measure}_{seat}": row.cell(at)
            for seat, name in enumerate(names, start=1)
            for measure, at in self._players[name].items()
            if row.cell(at)
        }

    def _other_cells(self, row: GridRow) -> dict[str, str]:
        return {title: row.cell(at) for title, at in self._others.items() if row.cell(at)}

    def _has_figures(self, name: str, rows: Sequence[GridRow]) -> bool:
        return any(is_figure(row.cell(at)) for row in rows for at in self._players[name].values())


def _says_sum(row: GridRow) -> bool:
    return is_sum_word(next(filter(None, row.cells), ""))


def _has_only_measures(row: GridRow) -> bool:
    return sum(meaning(cell) in MEASURES for cell in row.cells) >= len(SEATS)


def _player_columns(
    header: GridRow, titles: GridRow | None, hands: Sequence[GridRow]
) -> dict[str, Measures]:
    """`titles` is a second header row, under names that span their columns."""
    players: dict[str, Measures] = {}
    hands, spanning = [row for row in hands if not _says_sum(row)], ""
    for at in range(len((titles or header).cells)):
        spanning = header.cell(at) or spanning
        name, measure = name_and_measure(header.cell(at))
        if titles:
            name, measure = spanning, meaning(titles.cell(at))
        column = [row.cell(at) for row in hands]
        if is_word(name) and measure in (*MEASURES, None) and _may_hold_figures(column):
            # Two columns under one name are two players. A space keeps both, to be refused later.
            is_taken = (measure or "points") in players.get(name, {})
            players.setdefault(name + " " * is_taken, {})[measure or "points"] = at
    columns = {name: [row.cell(_figures_at(players[name])) for row in hands] for name in players}
    named = [name for name in players if could_be_name(name)]
    if len(named) > len(SEATS):
        first_hand = tuple(whole_number(cell) for name in named for cell in columns[name][:1])
        if not is_a_hand(tuple(filled_in(first_hand))) and counts_up(columns[named[0]]):
            del named[0]
    titled = {
        name: column
        for name, column in columns.items()
        if not could_be_name(name) and not (_counts_hands(name) and counts_up(column))
    }
    named += columns_that_complete([columns[name] for name in named], titled)
    return {name: measures for name, measures in players.items() if name in named}


def _figures_at(measures: Measures) -> int:
    figures = (measures[each] for each in ("points", "score", "total") if each in measures)
    return next(figures, min(measures.values()))


def _counts_hands(title: str) -> bool:
    return meaning(title) in ("hand", "match") or is_counter(title)


def _may_hold_figures(column: list[str]) -> bool:
    filled = [cell for cell in column if len(cell) > 1 or cell.isdigit()]
    return 2 * sum(map(is_figure, filled)) >= len(filled) and not any(map(looks_like_date, filled))


def counts_up(column: list[str]) -> bool:
    numbers = [hand_number(cell) for cell in column if not is_sum_word(cell)]
    steps = (after in (1, (before or 0) + 1) for before, after in pairwise(numbers))
    return numbers[:1] == [1] and numbers[1:2] != [1] and all(steps)


def _other_columns(
    header: GridRow, titles: GridRow | None, hands: Sequence[GridRow], taken: list[int]
) -> dict[str, int]:
    found: dict[str, int] = {}
    for row in filter(None, (header, titles)):
        for at, cell in enumerate(row.cells):
            if (title := meaning(cell)) in _OF_THE_HAND and at not in taken:
                found.setdefault(str(title), at)
    # Before the names, a column without a known title is told by what it holds.
    for at in range(min(taken, default=0)):
        column = [row.cell(at) for row in hands if not _says_sum(row)]
        if at in found.values() or not any(column):
            continue
        if looks_like_date(next(filter(None, column))):
            found.setdefault("date", at)
        elif counts_up(column):
            found.setdefault("hand", at)
        elif is_counter(header.cell(at)):
            found.setdefault("match", at)
    return found


_COLUMNS_OF_MATCH = ("match", "date", "rules")
_ROWS_OF_HAND = ("dealer", "trump")
_MAX_NAMED = 100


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


class NamesDown:
    """A row a player, and a column a hand."""

    def __init__(
        self, header: GridRow, below: Sequence[GridRow], sheet: str, findings: Findings
    ) -> None:
        self._sheet, self._findings = sheet, findings
        self._header, self._hands = header, hand_columns(header)
        self._titles = {meaning(cell): at for at, cell in enumerate(header.cells)}
        before = [at for at in range(min(self._hands)) if not meaning(header.cell(at))]
        self._names = self._titles.get("player", max(before, default=min(self._hands) - 1))
        labels = [row.cell(self._names) for row in below if any(map(is_figure, row.cells))]
        names = {name for name in labels[: 2 * MAX_PLAYERS] if could_be_name(name)}
        self._titled_players = self._with_titles_for_names(below)
        names |= self._titled_players
        # The third player's cells may be blank, for the rest.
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
        return set(columns_that_complete(players, {e: figures[e] for e in figures if meaning(e)}))

    def read(self, row: GridRow) -> Iterator[SheetRow | Break]:
        name, measure = name_and_measure(row.cell(self._names))
        has_figures = any(is_figure(row.cell(at)) for at in self._hands)
        if not row.cells:
            self._after_empty_row = True
            return
        self._idle = 0 if has_figures and name else self._idle + 1
        place, text = Location(row.line, self._sheet), excerpt(" ".join(filter(None, row.cells)))
        if self._idle > _MAX_NAMED:
            self._findings.refuse(place, MalformedError("not_a_hand", text=text))
        elif name in self._titled_players:
            yield from self._add(row, name, measure or "points")
        elif (title := meaning(name)) in _ROWS_OF_HAND:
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
        cells = {title: row.cell(self._titles.get(title)) for title in _COLUMNS_OF_MATCH}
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
        if len(self._players) > _MAX_NAMED:
            yield from self.finish()

    def _seated(self, place: Location) -> tuple[str, ...]:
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
        if names := self._seated(Location(line, self._sheet)):
            self._players = {name: self._players[name] for name in names}
            for at in self._hands:
                if cells := self._column(at):
                    cells |= self._heading | {"hand": str(hand_number(self._header.cell(at)))}
                    yield SheetRow(Location(line, self._sheet, at + 1), cells, names)
            total = self._titles.get("total")
            if total is not None and (cells := self._column(total)):
                yield SheetRow(Location(line, self._sheet, total + 1), cells, names, is_sum=True)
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


def at_the_table(
    named: Sequence[str], active: Collection[str], hands: int, place: Location, findings: Findings
) -> tuple[str, ...]:
    """`active` are those who have figures. Nobody, if the match is refused."""
    idle, playing = ([name for name in named if (name in active) is has] for has in (False, True))
    names = ", ".join(map(excerpt, idle))
    if len(playing) > MAX_PLAYERS:
        name = excerpt(playing[MAX_PLAYERS])
        findings.refuse(place, MalformedError("too_many_players", name=name, most=MAX_PLAYERS))
        return ()
    if len(playing) < len(SEATS):  # The third player's cells may be blank, for the rest.
        if len(named) <= len(SEATS):
            return tuple(named)
        findings.refuse(place, MalformedError("third_player_unknown", names=names))
        return ()
    # Everyone is dealt in within a few hands, so only the shortest matches leave a doubt.
    may_have_sat_out = len(named) <= MAX_PLAYERS and 0 < len(idle) <= len(named) - len(SEATS) - (
        hands - 1
    )
    if (
        may_have_sat_out
        and findings.choose(place, "no-figures", "no_figures", name=names) == "sat-out"
    ):
        return tuple(named)
    return tuple(playing)
