"""Matches and standings as CSV, a piece at a time so that any number of them fits in memory."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..club.standings import Standing
from ..formats.notation import excerpt, format_cards, format_rules
from ..jazz.entries import FLAGS, Plays, Scores, flags_of
from ..jazz.errors import MalformedError
from ..jazz.match import Match, Row
from ..jazz.rules import JAZZ
from ..jazz.scoring import LEVEL
from ..jazz.seats import MAX_PLAYERS, SEATS

Cells = Sequence[object]
ByColumn = dict[str, object]


def by_seat(*names: str, seats: Iterable[int] = SEATS) -> list[str]:
    return [f"{name}_{seat + 1}" for seat in seats for name in names]


TEXT_MARK = "'"
_NEEDS_TEXT_MARK = (*"=+-@＝＋－＠", TEXT_MARK)
_PIECE_SIZE = 32_768
_MATCH_COLUMNS = ["match", "kind", "date", "status"]
_HAND_COLUMNS = ["hand", "dealer", "trump", "condition"]
_EXTRA_COLUMNS = ["last_trick", *FLAGS, "left", "friendly"]
_IN_HAND = ("player", "points", "tricks", "score", "total")
_IN_RESULT = ("player", "total", "place")
_SEAT_COLUMNS = {
    name: by_seat(name, seats=range(MAX_PLAYERS)) for name in (*_IN_HAND, "cards", "place")
}


class ExtraColumns(NamedTuple):
    """What the matches of a file hold beyond plain Jazz. Its columns follow the usual ones."""

    size: int = len(SEATS)
    rules: bool = False
    extras: frozenset[str] = frozenset()
    """Those of the extra columns that any match or hand fills."""
    disputed: bool = False

    @classmethod
    def of(cls, match: Match) -> "ExtraColumns":
        filled = (_extra_cells(match, row, match.players) for row in match.rows)
        extras = frozenset(_extra_match_cells(match)).union(*filled)
        return cls(match.size, match.rules != JAZZ, extras, bool(match.disputes))

    @property
    def hand_columns(self) -> list[str]:
        usual = _MATCH_COLUMNS + _HAND_COLUMNS + by_seat(*_IN_HAND) + by_seat("cards") + ["plays"]
        extras = [column for column in _EXTRA_COLUMNS if column in self.extras]
        return usual + self._added(*_IN_HAND, "cards") + extras

    @property
    def result_columns(self) -> list[str]:
        usual = [*_MATCH_COLUMNS, "hands", *by_seat(*_IN_RESULT)]
        marks = ["disputed"] * self.disputed + ["friendly"] * ("friendly" in self.extras)
        return usual + self._added(*_IN_RESULT) + marks

    def _added(self, *names: str) -> list[str]:
        return by_seat(*names, seats=range(len(SEATS), self.size)) + ["rules"] * self.rules


def parse_delimiter(text: str) -> str:
    delimiter = {"tab": "\t", "\\t": "\t"}.get(text, text)
    unprintable = not delimiter.isprintable() and delimiter != "\t"
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in "\"'-_" or unprintable:
        raise MalformedError("bad_delimiter", text=excerpt(text))
    return delimiter


def export(
    matches: Iterable[Match], extra: ExtraColumns, *, results: bool = False, delimiter: str = ","
) -> Iterator[bytes]:
    header = extra.result_columns if results else extra.hand_columns
    rows = (
        list(map(row.get, header))
        for match in matches
        for row in (result_rows if results else hand_rows)(match, list(map(as_text, match.players)))
    )
    return encoded(chain([header], rows), delimiter)


def encoded(rows: Iterable[Cells], delimiter: str) -> Iterator[bytes]:
    piece = io.StringIO()
    piece.write("\ufeff")
    writer = csv.writer(piece, delimiter=delimiter, lineterminator="\r\n")
    for row in rows:
        writer.writerow(row)
        if piece.tell() > _PIECE_SIZE:
            yield piece.getvalue().encode()
            piece.seek(0)
            piece.truncate()
    yield piece.getvalue().encode()


def as_text(name: str) -> str:
    """A name that a spreadsheet shows, and does not run."""
    return TEXT_MARK * name.startswith(_NEEDS_TEXT_MARK) + name


def hand_rows(match: Match, names: Sequence[str]) -> Iterator[ByColumn]:
    shared = _match_cells(match, names)
    for row in match.rows:
        yield shared | _hand_cells(row, names) | _extra_cells(match, row, names)
    if not match.rows:
        yield shared | {"dealer": names[match.first_dealer]}


def result_rows(match: Match, names: Sequence[str]) -> Iterator[ByColumn]:
    figures = _seat_cells(total=match.totals, place=match.places or ())
    figures |= {"hands": len(match.hands), "disputed": "true" if match.disputes else None}
    yield _match_cells(match, names) | figures


def _match_cells(match: Match, names: Sequence[str]) -> ByColumn:
    cells = (match.id, match.kind, match.date, match.status)
    shared: ByColumn = dict(zip(_MATCH_COLUMNS, cells, strict=True))
    shared |= _seat_cells(player=names) | _extra_match_cells(match)
    return shared | {"rules": format_rules(match.rules) or None}


def _extra_match_cells(match: Match) -> ByColumn:
    """Those who have left are named by their columns, since a name may hold any separator."""
    left = by_seat("player", seats=(seat for seat in match.seats if seat not in match.present))
    cells = {"left": " ".join(left), "friendly": "true" * match.friendly}
    return {column: cell for column, cell in cells.items() if cell}


def _hand_cells(row: Row, names: Sequence[str]) -> ByColumn:
    tally = row.tally
    # Among nothing but zeros, only a blank can say who sat out.
    is_level = isinstance(row.entry, Scores) and row.entry.scores == LEVEL
    piles = row.round_the_table(tally.piles) if tally.piles else ()
    return _seat_cells(
        points=row.points,
        tricks=row.round_the_table(tally.tricks),
        score=row.round_the_table(LEVEL) if is_level else row.scores,
        total=row.totals,
        cards=[format_cards(pile) if pile else None for pile in piles],
    ) | {
        "hand": row.number,
        "dealer": names[row.dealer],
        "trump": tally.trump,
        "condition": row.verdict.condition,
        "plays": format_cards(row.entry.cards) if isinstance(row.entry, Plays) else None,
    }


def _extra_cells(match: Match, row: Row, names: Sequence[str]) -> ByColumn:
    cells: ByColumn = dict.fromkeys(flags_of(row.entry), "true")
    taker = match.last_trick_taker(row)
    return cells if taker is None else cells | {"last_trick": names[taker]}


def _seat_cells(**values: Cells) -> ByColumn:
    cells: ByColumn = {}
    for name, each in values.items():
        cells.update(zip(_SEAT_COLUMNS[name], each, strict=False))
    return cells


_STANDINGS_COLUMNS = ["place", "player", "total", "hands", "per_hand", "matches", "wins", "rating"]
_UNSETTLED_COLUMNS = ["open_matches", "disputed_matches"]


def standings_columns(table: Sequence[Standing]) -> list[str]:
    return (
        _STANDINGS_COLUMNS
        if all(each.is_final for each in table)
        else _STANDINGS_COLUMNS + _UNSETTLED_COLUMNS
    )


def standings_row(
    standing: Standing, columns: Sequence[str], name: str, per_hand: object
) -> list[object]:
    shown = {"player": name, "per_hand": per_hand, "rating": standing.rating.value}
    shown["place"] = standing.place or None
    return list(map((standing._asdict() | shown).get, columns))


def standings_to_csv(
    table: Sequence[Standing], delimiter: str, title: Callable[[str], str]
) -> Iterator[bytes]:
    """A spreadsheet that wants semicolons wants a decimal comma too."""
    columns, point = standings_columns(table), "," if delimiter == ";" else "."
    rows = (
        standings_row(each, columns, as_text(each.name), f"{each.per_hand:.2f}".replace(".", point))
        for each in table
    )
    return encoded(chain([list(map(title, columns))], rows), delimiter)
