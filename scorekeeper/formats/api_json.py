"""Matches, standings and accounts as the JSON of the API and the command line."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from ..club.accounts import Balance, Debt, Money
from ..club.debts import transfers_for_totals
from ..club.periods import Period
from ..club.standings import Standing
from ..jazz.errors import MalformedError
from ..jazz.match import Match, Row
from ..jazz.rules import RULE_NAMES
from ..jazz.tally import Outcome
from . import json_input
from .amounts import format_amount, parse_amount, parse_unit
from .dates import parse_date
from .entries import Spread, entry_to_json
from .notation import excerpt, parse_optional_number


def tally_to_json(tally: Outcome, spread: Spread = tuple) -> dict[str, Any]:
    return {
        "trump": tally.trump,
        "points": list(spread(tally.points)),
        "tricks": list(spread(tally.tricks)),
        "condition": tally.verdict.condition,
        "scores": [score or 0 for score in spread(tally.verdict.scores)],
    }


def match_to_json(match: Match) -> dict[str, Any]:
    return {
        "id": match.id,
        "kind": match.kind,
        "date": match.date.isoformat(),
        "players": list(match.players),
        "playing": list(match.present_players),
        "first_dealer": match.players[match.first_dealer],
        "rules": {rule: getattr(match.rules, rule) for rule in RULE_NAMES},
        "status": match.status,
        "totals": list(match.totals),
        "winners": [match.players[seat] for seat in match.winners],
        "disputes": match.disputed_hands,
        "hands": [_row_to_json(match, row) for row in match.rows],
    } | ({"friendly": True} if match.friendly else {})


def _row_to_json(match: Match, row: Row) -> dict[str, Any]:
    dealer, entry = match.players[row.dealer], entry_to_json(row.entry, row.round_the_table)
    if row.dealer != match.due_to_deal(row.number):
        entry["dealer"] = dealer
    if (last := match.last_trick_taker(row)) is not None:
        entry["last_trick"] = match.players[last]
    return {
        "number": row.number,
        "revision": row.revision,
        "dealer": dealer,
        **tally_to_json(row.tally, row.round_the_table),
        "totals": list(row.totals),
        "entry": entry,
    }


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
    owed = transfers_for_totals({each.name: each.total for each in table}, stake)
    return {
        "players": [
            {field: getattr(each, field) for field in ("name", "total", "hands", "matches", "wins")}
            | {"rating": each.rating.value, "final": each.is_final}
            | ({} if each.is_member else {"member": False})
            for each in sorted(table, key=lambda each: -each.total)
        ],
        "payments": [
            {"from": each.payer, "to": each.receiver, "amount": each.amount} for each in owed
        ],
    }


_MONEY = ("amount", "unit")


def stake_from_json(body: Mapping[str, Any]) -> Money:
    json_input.refuse_other_fields(body, _MONEY)
    return _money_from_json(body)


def payment_from_json(body: Mapping[str, Any]) -> Debt:
    json_input.refuse_other_fields(body, ("from", "to", *_MONEY))
    payer, receiver = (json_input.string(body.get(field), field) for field in ("from", "to"))
    return Debt(payer, receiver, _money_from_json(body))


def accounts_to_json(balances: Sequence[Balance], to_pay: Sequence[Debt]) -> dict[str, Any]:
    return {
        "balances": [{"name": name} | _money_to_json(money) for name, money in balances],
        "payments": [
            {"from": payer, "to": receiver} | _money_to_json(money)
            for payer, receiver, money in to_pay
        ],
    }


def _money_from_json(body: Mapping[str, Any]) -> Money:
    amount = parse_amount(json_input.string(body.get("amount"), "amount"))
    return Money(amount, parse_unit(json_input.string(body.get("unit", ""), "unit")))


def _money_to_json(money: Money) -> dict[str, str]:
    return {"amount": format_amount(money.amount), "unit": money.unit}
