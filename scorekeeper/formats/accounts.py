"""Stakes, payments and accounts as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..club.accounts import Balance, Debt, Money
from . import json_input
from .amounts import format_amount, parse_amount, parse_unit

_MONEY = ("amount", "unit")


def stake_from_json(body: Mapping[str, Any]) -> Money:
    json_input.refuse_other_fields(body, _MONEY)
    return _money(body)


def payment_from_json(body: Mapping[str, Any]) -> Debt:
    json_input.refuse_other_fields(body, ("from", "to", *_MONEY))
    payer, receiver = (json_input.text(body.get(field), field) for field in ("from", "to"))
    return Debt(payer, receiver, _money(body))


def accounts_to_json(balances: Sequence[Balance], to_pay: Sequence[Debt]) -> dict[str, Any]:
    return {
        "balances": [{"name": name} | _to_json(money) for name, money in balances],
        "payments": [
            {"from": payer, "to": receiver} | _to_json(money) for payer, receiver, money in to_pay
        ],
    }


def _money(body: Mapping[str, Any]) -> Money:
    amount = parse_amount(json_input.text(body.get("amount"), "amount"))
    return Money(amount, parse_unit(json_input.text(body.get("unit", ""), "unit")))


def _to_json(money: Money) -> dict[str, str]:
    return {"amount": format_amount(money.amount), "unit": money.unit}
