"""Standings as JSON, and the period that they are asked for."""

import datetime
from collections.abc import Sequence
from typing import Any

from ..club.debts import payments
from ..club.periods import Period
from ..club.standings import Standing
from ..jazz.errors import MalformedError
from .dates import parse_date
from .notation import excerpt, parse_optional_number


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
            | {"rating": each.rating.value, "final": each.is_final}
            for each in table
        ],
        "payments": [
            {"from": each.payer, "to": each.receiver, "amount": each.amount} for each in owed
        ],
    }
