"""One row of a hand-by-hand CSV: its entry, and the figures it claims."""

import datetime
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..jazz.cards import in_pack_order
from ..jazz.entries import Captured, Entry, Plays, Totals
from ..jazz.errors import MalformedError, RuleError
from ..jazz.match import Kind, Status
from ..jazz.names import clean_players, seat_named
from ..jazz.rules import JAZZ
from ..jazz.seats import Seat, Trio, trio
from ..jazz.tally import Outcome, with_the_rest
from .csv_export import TEXT_MARK, by_seat
from .dates import parse_date
from .notation import excerpt, format_cards, parse_cards, parse_optional_number, parse_trump
from .sheet import SheetRow

Choice = TypeVar("Choice", bound=StrEnum)

_NUMBERS = ("points", "tricks", "score", "total")
_SEAT_COLUMNS = {name: by_seat(name) for name in (*_NUMBERS, "player", "cards")}
# The same few names, numbers and dates fill a whole file.
_clean_players = lru_cache(maxsize=256)(clean_players)
_parse_number = lru_cache(maxsize=512)(parse_optional_number)
_parse_date = lru_cache(maxsize=256)(parse_date)


class Heading(NamedTuple):
    """What a row says about its match."""

    label: str
    players: Trio[str]
    date: datetime.date | None
    kind: Kind


class HandRow(NamedTuple):
    line: int
    heading: Heading
    status: Status | None
    number: int | None
    dealer: Seat | None
    entry: Entry | None
    """None in the one row of a match with no hands."""
    claims: dict[str, object]
    """Figures that follow from the entry, as the file has them."""


def read_players(row: SheetRow) -> Trio[str]:
    return trio(
        _clean_players(trio(name.removeprefix(TEXT_MARK) for name in _texts(row, "player")))
    )


def read_row(row: SheetRow, players: Trio[str], day_first: bool | None) -> HandRow:
    cells = row.cells
    date = _parse_date(cells["date"], day_first) if "date" in cells else None
    kind = _choice(Kind, row, "kind") or Kind.TABLE
    number = _parse_number(cells.get("hand", ""))
    if number is not None and not 1 <= number <= JAZZ.hands:
        raise RuleError("hand_number_out_of_range", number=number)
    dealer = (
        seat_named(players, cells["dealer"].removeprefix(TEXT_MARK)) if "dealer" in cells else None
    )
    numbers = {name: trio(map(_parse_number, _texts(row, name))) for name in _NUMBERS}
    claims: dict[str, object] = {
        column: value
        for name in _NUMBERS
        for column, value in zip(_SEAT_COLUMNS[name], numbers[name], strict=True)
        if value is not None
    }
    trump = parse_trump(cells.get("trump"))
    piles = trio(in_pack_order(parse_cards(text)) for text in _texts(row, "cards"))
    entry: Entry | None = None
    if "plays" in cells:
        entry = Plays(parse_cards(cells["plays"]))
        if any(piles):
            claims |= zip(_SEAT_COLUMNS["cards"], map(format_cards, piles), strict=True)
        if trump:
            claims["trump"] = trump
    elif any(piles):
        if trump is None:
            raise RuleError("trump_needed")
        entry = Captured(piles, trump, numbers["tricks"])
    elif claims or number is not None or "match" not in cells:
        entry = Totals(with_the_rest(numbers["points"], trump), numbers["tricks"], trump)
    if "condition" in cells:
        claims["condition"] = cells["condition"].upper()
    heading = Heading(cells.get("match", ""), players, date, kind)
    return HandRow(row.line, heading, _choice(Status, row, "status"), number, dealer, entry, claims)


def check_claims(row: HandRow, tally: Outcome, totals: tuple[int, ...] | None) -> None:
    """Refuse a row whose own figures are not the ones that its entry gives."""
    actual: dict[str, object] = {"trump": tally.trump, "condition": tally.verdict.condition}
    for name, values in (
        ("points", tally.points),
        ("tricks", tally.tricks),
        ("score", tally.verdict.scores),
        ("total", totals or ()),
        ("cards", [format_cards(pile) for pile in tally.piles or ()]),
    ):
        actual |= zip(_SEAT_COLUMNS[name], values, strict=False)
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
