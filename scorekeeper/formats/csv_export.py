"""Matches as CSV, a piece at a time so that any number of them fits in memory."""

import csv
import io
from collections.abc import Iterable, Iterator

from ..jazz.entries import Plays
from ..jazz.errors import MalformedError
from ..jazz.match import Match, Row
from ..jazz.seats import SEATS
from .notation import excerpt, format_cards

Cells = list[object]


def by_seat(*names: str) -> list[str]:
    return [f"{name}_{seat + 1}" for seat in SEATS for name in names]


MATCH_COLUMNS = ["match", "kind", "date", "status"]
HAND_COLUMNS = [
    *MATCH_COLUMNS,
    *("hand", "dealer", "trump", "condition"),
    *by_seat("player", "points", "tricks", "score", "total"),
    *by_seat("cards"),
    "plays",
]
RESULT_COLUMNS = [*MATCH_COLUMNS, "hands", *by_seat("player", "total", "place")]
TEMPLATE_COLUMNS = ["date", *by_seat("player"), *by_seat("points"), *by_seat("tricks"), "dealer"]

TEXT_MARK = "'"
_NEEDS_TEXT_MARK = (*"=+-@＝＋－＠", TEXT_MARK)
_PIECE_SIZE = 32_768


def parse_delimiter(text: str) -> str:
    delimiter = {"tab": "\t", "\\t": "\t"}.get(text, text)
    unprintable = not delimiter.isprintable() and delimiter != "\t"
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in "\"'-_" or unprintable:
        raise MalformedError("bad_delimiter", text=excerpt(text))
    return delimiter


def export(
    matches: Iterable[Match], *, results: bool = False, delimiter: str = ","
) -> Iterator[bytes]:
    if results:
        return _encoded(RESULT_COLUMNS, map(_result_cells, matches), delimiter)
    rows = (cells for match in matches for cells in _hand_rows(match))
    return _encoded(HAND_COLUMNS, rows, delimiter)


def template(delimiter: str) -> Iterator[bytes]:
    """An empty sheet to type paper scores into."""
    return _encoded(TEMPLATE_COLUMNS, [], delimiter)


def _encoded(header: list[str], rows: Iterable[Cells], delimiter: str) -> Iterator[bytes]:
    piece = io.StringIO()
    piece.write("\ufeff")
    writer = csv.writer(piece, delimiter=delimiter, lineterminator="\r\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow(row)
        if piece.tell() > _PIECE_SIZE:
            yield piece.getvalue().encode()
            piece.seek(0)
            piece.truncate()
    yield piece.getvalue().encode()


def _names(match: Match) -> list[str]:
    return [TEXT_MARK * name.startswith(_NEEDS_TEXT_MARK) + name for name in match.players]


def _match_cells(match: Match) -> Cells:
    return [match.id, match.kind, match.date.isoformat(), match.status]


def _hand_rows(match: Match) -> Iterator[Cells]:
    shared, names = _match_cells(match), _names(match)
    for row in match.rows:
        yield shared + _hand_cells(row, names)
    if not match.rows:
        known = dict(zip(MATCH_COLUMNS + by_seat("player"), [*shared, *names], strict=True))
        known["dealer"] = names[match.first_dealer]
        yield [known.get(column) for column in HAND_COLUMNS]


def _hand_cells(row: Row, names: list[str]) -> Cells:
    tally, verdict = row.tally, row.verdict
    cells: Cells = [row.number, names[row.dealer], tally.trump, verdict.condition]
    for seat in zip(names, tally.points, tally.tricks, verdict.scores, row.totals, strict=True):
        cells += seat
    cells += map(format_cards, tally.piles or ((), (), ()))
    return [*cells, format_cards(row.entry.cards) if isinstance(row.entry, Plays) else None]


def _result_cells(match: Match) -> Cells:
    cells = [*_match_cells(match), len(match.hands)]
    for seat in zip(_names(match), match.totals, match.places or (None,) * 3, strict=True):
        cells += seat
    return cells
