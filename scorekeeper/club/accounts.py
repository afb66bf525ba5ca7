"""What is played for, what has been paid, and what is still owed."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..jazz.names import name_key
from . import debts

# More than a full party needs. It bounds how often one list of payments is worked out.
_MAX_PAYMENTS_REPLAYED = 64


class Money(NamedTuple):
    amount: Decimal
    unit: str


class Stake(NamedTuple):
    first: datetime.date
    """It holds from this evening until the next stake."""
    per_point: Money
    """An amount of 0 ends the stake before it."""


class Debt(NamedTuple):
    payer: str
    receiver: str
    money: Money


class Paid(NamedTuple):
    id: str
    date: datetime.date
    debt: Debt
    repeat: int
    """0 for the first payment with this payer, receiver and amount, then 1, and so on. Two with the
    same number were noted on different phones, and may be one payment."""


class Balance(NamedTuple):
    name: str
    money: Money


class Won(NamedTuple):
    """A player's total in those matches of an evening that are over and undisputed."""

    date: datetime.date
    name: str
    total: int


class Due(NamedTuple):
    """A row of Still to pay."""

    debt: Debt
    """What is left of it."""
    last_paid: Paid | None = None


class Statement(NamedTuple):
    """How one player's balance has come about, as seen on one evening."""

    name: str
    brought_forward: Money
    won: Money
    paid: Money
    """On that evening. What the player has received is below zero."""

    @property
    def owed(self) -> Money:
        return Money(self.brought_forward.amount + self.won.amount, self.won.unit)

    @property
    def balance(self) -> Money:
        return Money(self.owed.amount + self.paid.amount, self.won.unit)


class Account(NamedTuple):
    """All that has been won and paid in one unit."""

    unit: str
    won: list[tuple[datetime.date, str, Decimal]]
    paid: list[Paid]
    """Oldest first."""

    def sums(self, payments: int | None = None) -> dict[str, Decimal]:
        """What each player is owed after the first so many payments; by default after all."""
        sums: dict[str, Decimal] = defaultdict(Decimal)
        for _, name, amount in self.won:
            sums[name] += amount
        for each in self.paid[:payments]:
            _transfer(sums, each.debt)
        return sums


def stake_on(stakes: Sequence[Stake], date: datetime.date) -> Money | None:
    """`stakes` are in order of date."""
    holding = next((each.per_point for each in reversed(stakes) if each.first <= date), None)
    return holding if holding and holding.amount else None


def winnings(won: Won, stakes: Sequence[Stake]) -> Money | None:
    stake = stake_on(stakes, won.date)
    return stake and Money(stake.amount * won.total, stake.unit)


def by_unit(won: Iterable[Won], stakes: Sequence[Stake], paid: Iterable[Paid]) -> list[Account]:
    """Each player must have one name throughout."""
    accounts: dict[str, Account] = {}

    def account(unit: str) -> Account:
        return accounts.setdefault(name_key(unit), Account(unit, [], []))

    for each in won:
        if money := winnings(each, stakes):
            account(money.unit).won.append((each.date, each.name, money.amount))
    for payment in paid:
        account(payment.debt.money.unit).paid.append(payment)
    return sorted(accounts.values(), key=lambda each: each.unit)


def balances(account: Account) -> list[Balance]:
    """Of those who owe or are owed, from the highest."""
    sums = sorted(account.sums().items(), key=lambda each: (-each[1], each[0]))
    return [Balance(name, Money(amount, account.unit)) for name, amount in sums if amount]


def statements(account: Account, evening: datetime.date) -> list[Statement]:
    """Of everyone who has a balance, or has won or paid that evening. From the highest balance."""
    won = Account("", [each for each in account.won if each[0] == evening], []).sums()
    paid = Account("", [], [each for each in account.paid if each.date == evening]).sums()
    found = []
    for name, balance in sorted(account.sums().items(), key=lambda each: (-each[1], each[0])):
        if balance or name in won or name in paid:
            amounts = balance - won[name] - paid[name], won[name], paid[name]
            found.append(Statement(name, *(Money(each, account.unit) for each in amounts)))
    return found


def still_to_pay(account: Account) -> Iterator[Due]:
    """A list that stays the same while people pay by it.

    The list is worked out from the balances after the last evening, and each later payment is
    subtracted from its row. A payment that fits no row starts a new list.
    """
    paid = account.paid
    last_evening = max((date for date, _, _ in account.won), default=datetime.date.min)
    # A match may be dated in the future by mistake.
    since = min(last_evening, paid[-1].date) if paid else last_evening
    start = max(sum(each.date < since for each in paid), len(paid) - _MAX_PAYMENTS_REPLAYED)
    sums, rows = account.sums(start), None
    for payment in paid[start:]:
        payer, receiver, (amount, _) = payment.debt
        if rows is None and amount <= min(-sums[payer], sums[receiver]):
            rows = _rows(sums)
        if rows and (row := rows.get((payer, receiver))) and amount <= row[0]:
            rows[payer, receiver] = row[0] - amount, payment
        else:
            rows = None
        _transfer(sums, payment.debt)
    for (payer, receiver), (left, last_paid) in (rows or _rows(sums)).items():
        yield Due(Debt(payer, receiver, Money(left, account.unit)), last_paid)


def owed(account: Account, payer: str, receiver: str) -> Money:
    """Their row in `still_to_pay`, or else the lesser of the payer's debt and receiver's credit."""
    for debt, _ in still_to_pay(account):
        if (debt.payer, debt.receiver) == (payer, receiver):
            return debt.money
    sums = account.sums()
    return Money(max(min(-sums[payer], sums[receiver]), Decimal(0)), account.unit)


def _rows(sums: dict[str, Decimal]) -> dict[tuple[str, str], tuple[Decimal, Paid | None]]:
    return {(payer, to): (amount, None) for payer, to, amount in debts.transfers_for_balances(sums)}


def _transfer(sums: dict[str, Decimal], debt: Debt) -> None:
    sums[debt.payer] += debt.money.amount
    sums[debt.receiver] -= debt.money.amount


def reprices(won: Iterable[Won], before: Sequence[Stake], after: Sequence[Stake]) -> bool:
    """Whether an evening that was played for one stake would get another, or none."""
    dates = {each.date for each in won}
    return any(stake_on(before, date) not in (None, stake_on(after, date)) for date in dates)


def _likeness(debt: Debt) -> tuple[object, ...]:
    return *map(name_key, (debt.payer, debt.receiver, debt.money.unit)), debt.money.amount


def equal_to(debt: Debt, paid: Iterable[Paid]) -> list[Paid]:
    return [each for each in paid if _likeness(each.debt) == _likeness(debt)]


def next_repeat(debt: Debt, paid: Iterable[Paid]) -> int:
    return max((each.repeat + 1 for each in equal_to(debt, paid)), default=0)


def noted_twice(paid: Iterable[Paid]) -> list[tuple[Paid, Paid]]:
    """Pairs that may be one payment, of which only the first counts. All copies agree on which."""
    firsts: dict[tuple[object, ...], Paid] = {}
    pairs = (
        (firsts.setdefault((*_likeness(each.debt), each.repeat), each), each)
        for each in sorted(paid)
    )
    return [(first, second) for first, second in pairs if first is not second]
