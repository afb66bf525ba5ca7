"""Amounts, debts and stakes, as the reader's language writes them."""

import datetime
from collections.abc import Iterable
from decimal import Decimal

from ..club.accounts import Debt, Due, Money, Paid, Stake, Statement
from .language import format_decimal
from .language import gettext as _
from .words import alphabetical, bidi_isolate, long_date


def figure(amount: Decimal, *, grouped: bool = True) -> str:
    pattern = "#,##0" if amount == amount.to_integral_value() else "#,##0.00##"
    return format_decimal(abs(amount), pattern, grouped=grouped)


def amount(money: Money) -> str:
    return f"{figure(money.amount)} {bidi_isolate(money.unit)}".strip()


def signed(money: Money) -> str:
    return ("+" if money.amount > 0 else "−" if money.amount else "") + amount(money)


def by_payer(owed: Iterable[Debt]) -> list[Debt]:
    return sorted(owed, key=lambda each: alphabetical(each.payer))


def rows_by_payer(dues: Iterable[Due]) -> list[Due]:
    return sorted(dues, key=lambda each: alphabetical(each.debt.payer))


def parts(debt: Debt) -> dict[str, str]:
    names = {"payer": bidi_isolate(debt.payer), "receiver": bidi_isolate(debt.receiver)}
    return names | {"amount": amount(debt.money)}


def to_pay(debt: Debt) -> str:
    return _("%(payer)s pays %(receiver)s %(amount)s", **parts(debt))


def paid(debt: Debt) -> str:
    return _("%(payer)s paid %(receiver)s %(amount)s", **parts(debt))


def noted_twice(payment: Paid) -> str:
    return _(
        "Two phones have noted that %(paid)s. It is counted once. Were there two payments?",
        paid=paid(payment.debt),
    )


def stake(money: Money) -> str:
    """Not “a point”, which could be a card point."""
    return _("%(amount)s for each +1", amount=amount(money)) if money.amount else _("No stake")


def signed_figure(money: Money) -> str:
    return signed(money._replace(unit=""))


def as_sum(won: Money, statement: Statement | None) -> str:
    """An evening's amount, after anything that was brought forward."""
    words = signed(won)
    if statement and statement.brought_forward.amount:
        step = f"{'−' if statement.won.amount < 0 else '+'} {figure(statement.won.amount)}"
        words = f"{signed_figure(statement.brought_forward)} {step} = {signed(statement.owed)}"
    is_settled = statement and statement.paid.amount and not statement.balance.amount
    return _("%(amount)s, paid", amount=words) if is_settled else words


def since(held: Stake) -> str:
    if held.first == datetime.date.min:
        return _("from the beginning")
    return _("from %(date)s", date=long_date(held.first))
