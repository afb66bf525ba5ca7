"""One row of a hand-by-hand CSV: its entry, and the figures it claims."""

import datetime
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..jazz.cards import in_pack_order
from ..jazz.entries import Captured, Entry, Plays, Scores, Totals
from ..jazz.errors import MalformedError, RuleError
from ..jazz.match import Kind, Status
from ..jazz.names import clean_players, seat_named
from ..jazz.rules import Rules
from ..jazz.seats import MOST_PLAYERS, SEATS, Seat, Trio, picked, playing, trio
from ..jazz.tally import Outcome, with_the_rest
from .csv_export import TEXT_MARK, by_seat
from .dates import parse_date
from .notation import (
    excerpt,
    format_cards,
    parse_cards,
    parse_optional_number,
    parse_rules,
    parse_trump,
)
from .sheet import SheetRow

Choice = TypeVar("Choice", bound=StrEnum)

_NUMBERS = ("points", "tricks", "score", "total")
_SEAT_COLUMNS = {
    name: by_seat(name, seats=range(MOST_PLAYERS)) for name in (*_NUMBERS, "player", "cards")
}
# The same few names, numbers and dates fill a whole file.
_clean_players = lru_cache(maxsize=256)(clean_players)
_parse_number = lru_cache(maxsize=512)(parse_optional_number)
_parse_date = lru_cache(maxsize=256)(parse_date)


class Heading(NamedTuple):
    """What a row says about its match."""

    label: str
    players: tuple[str, ...]
    date: datetime.date | None
    kind: Kind


class HandRow(NamedTuple):
    line: int
    heading: Heading
    status: Status | None
    rules: Rules
    number: int | None
    dealer: Seat | None
    entry: Entry | None
    """None in the one row of a match with no hands."""
    claims: dict[str, object]
    """Figures that follow from the entry, as the file has them."""


def read_players(row: SheetRow) -> tuple[str, ...]:
    names = [name.removeprefix(TEXT_MARK) for name in _texts(row, "player")]
    while len(names) > len(SEATS) and not names[-1]:
        names.pop()
    return _clean_players(tuple(names))


def read_row(row: SheetRow, players: tuple[str, ...], day_first: bool | None) -> HandRow:
    cells = row.cells
    date = _parse_date(cells["date"], day_first) if "date" in cells else None
    kind = _choice(Kind, row, "kind") or Kind.TABLE
    rules = parse_rules(cells.get("rules", ""))
    number = _parse_number(cells.get("hand", ""))
    if number is not None and not 1 <= number <= rules.hands:
        raise RuleError("hand_number_out_of_range", number=number)
    dealer, last = (
        seat_named(players, cells[column].removeprefix(TEXT_MARK)) if column in cells else None
        for column in ("dealer", "last_trick")
    )
    numbers = {name: list(map(_parse_number, _texts(row, name))) for name in _NUMBERS}
    claims: dict[str, object] = {
        column: value
        for name in _NUMBERS
        for column, value in zip(_SEAT_COLUMNS[name], numbers[name], strict=True)
        if value is not None
    }
    seats = _who_played(numbers, dealer or 0, len(players))
    points, tricks, scores = (picked(numbers[name], seats) for name in _NUMBERS[:3])
    trump = parse_trump(cells.get("trump"))
    piles = trio(in_pack_order(parse_cards(text)) for text in picked(_texts(row, "cards"), seats))
    entry: Entry | None = None
    if "plays" in cells:
        entry = Plays(parse_cards(cells["plays"]))
        if any(piles):
            columns = picked(_SEAT_COLUMNS["cards"], seats)
            claims |= zip(columns, map(format_cards, piles), strict=True)
        if trump:
            claims["trump"] = trump
    elif any(piles):
        if trump is None:
            raise RuleError("trump_needed")
        taker = seats.index(last) if last is not None and last in seats else None
        entry = Captured(piles, trump, tricks, last_trick=taker)
    elif points == (None, None, None) and None not in scores:
        entry = Scores(trio(score or 0 for score in scores))
    elif claims or number is not None or "match" not in cells:
        entry = Totals(with_the_rest(points, trump, rules), tricks, trump)
    if "condition" in cells:
        claims["condition"] = cells["condition"].upper()
    heading, status = (
        Heading(cells.get("match", ""), players, date, kind),
        _choice(Status, row, "status"),
    )
    entry = entry and replace(entry, seats=seats)
    return HandRow(row.line, heading, status, rules, number, dealer, entry, claims)


def _who_played(numbers: dict[str, list[int | None]], dealer: Seat, size: int) -> Trio[Seat]:
    """The blanks say so: seats may have been swapped since the hand was dealt."""
    for figures in (numbers["points"], numbers["score"], [n or None for n in numbers["score"]]):
        seats = [seat for seat in range(size) if figures[seat] is not None]
        if len(seats) == len(SEATS):
            return trio(seats)
    return playing(dealer, size)


def check_claims(row: HandRow, tally: Outcome, totals: tuple[int, ...] | None) -> None:
    """Refuse a row whose own figures are not the ones that its entry gives."""
    seats = row.entry.seats if row.entry else SEATS
    actual: dict[str, object] = {"trump": tally.trump, "condition": tally.verdict.condition}
    actual |= zip(_SEAT_COLUMNS["total"], totals or (), strict=False)
    for name, values in (
        ("points", tally.points),
        ("tricks", tally.tricks),
        ("score", tally.verdict.scores),
        ("cards", [format_cards(pile) for pile in tally.piles or ()]),
    ):
        actual |= zip(picked(_SEAT_COLUMNS[name], seats), values, strict=False)
    for column, claimed in row.claims.items():
        if actual.get(column, claimed) != claimed:
            raise RuleError(
                "figure_differs", column=column, claimed=excerpt(claimed), actual=actual[column]
            )


def _texts(row: SheetRow, name: str) -> list[str]:
    return [row.cells.get(column, "") for column in _SEAT_COLUMNS[name]]


def _choice(choices: type[Choice], row: SheetRow, column: str) -> Choice | None:
    if column not in row.cells:
        return None
    try:
        return choices(row.cells[column].lower())
    except ValueError:
        text, allowed = excerpt(row.cells[column]), ", ".join(choices)
        raise MalformedError("unknown_choice", column=column, text=text, allowed=allowed) from None
