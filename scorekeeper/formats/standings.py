"""Standings as JSON and as CSV, and the period that they are asked for."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any

from ..club.debts import payments
from ..club.periods import Period
from ..club.standings import Standing
from ..jazz.errors import MalformedError
from .csv_export import as_text, encoded
from .dates import parse_date
from .notation import excerpt, parse_optional_number

COLUMNS = ["place", "player", "total", "hands", "per_hand", "matches", "wins", "rating"]


def parse_period(first: str | None, last: str | None) -> Period:
    return Period(
        parse_date(first) if first else datetime.date.min,
        parse_date(last) if last else datetime.date.max,
    )


def parse_stake(text: str | None) -> int:
    stake = parse_optional_number(text or "") or 0
    if stake < 0:
        raise MalformedError("bad_stake", text=excerpt(text))
    return stake


def standings_to_json(table: Sequence[Standing], stake: int) -> dict[str, Any]:
    owed = payments({each.name: each.total for each in table}, stake)
    return {
        "players": [
            {field: getattr(each, field) for field in ("name", "total", "hands", "matches", "wins")}
            | {"rating": each.rating.value}
            for each in table
        ],
        "payments": [
            {"from": each.payer, "to": each.receiver, "amount": each.amount} for each in owed
        ],
    }


def standings_to_csv(table: Sequence[Standing], delimiter: str) -> Iterator[bytes]:
    """A spreadsheet that wants semicolons wants a decimal comma too."""
    point = "," if delimiter == ";" else "."
    rows: list[list[object]] = [
        [
            *(each.place, as_text(each.name), each.total, each.hands),
            f"{each.average:.2f}".replace(".", point),
            *(each.matches, each.wins, each.rating.value),
        ]
        for each in table
    ]
    return encoded(COLUMNS, rows, delimiter)
