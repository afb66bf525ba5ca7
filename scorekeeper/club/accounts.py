"""What is played for, what has been paid, and what is still owed."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..jazz.names import name_key
from . import debts


class Money(NamedTuple):
    amount: Decimal
    unit: str


class Stake(NamedTuple):
    first: datetime.date
    """It holds from this evening until the next stake."""
    a_point: Money
    """An amount of 0 ends the stake before it."""


class Debt(NamedTuple):
    payer: str
    receiver: str
    money: Money


class Paid(NamedTuple):
    id: str
    date: datetime.date
    debt: Debt
    turn: int
    """Its place among the equal payments that its copy knew of. So two with one turn were noted
    apart, and may be one."""


class Balance(NamedTuple):
    name: str
    money: Money


class Won(NamedTuple):
    """A player's total in those matches of an evening that are over and undisputed."""

    date: datetime.date
    name: str
    total: int


def stake_on(stakes: Sequence[Stake], date: datetime.date) -> Money | None:
    """`stakes` are in order of date."""
    holding = next((each.a_point for each in reversed(stakes) if each.first <= date), None)
    return holding if holding and holding.amount else None


def winnings(won: Won, stakes: Sequence[Stake]) -> Money | None:
    stake = stake_on(stakes, won.date)
    return stake and Money(stake.amount * won.total, stake.unit)


def balances(
    won: Iterable[Won], stakes: Sequence[Stake], paid: Iterable[Paid], player: Callable[[str], str]
) -> list[Balance]:
    """Of those who owe or are owed, by unit and from the highest. `player` gives today's name."""
    moved = [(each.name, money) for each in won if (money := winnings(each, stakes))]
    for payer, receiver, (amount, unit) in (each.debt for each in paid):
        moved += [(payer, Money(amount, unit)), (receiver, Money(-amount, unit))]
    sums: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
    units: dict[str, str] = {}
    for name, (amount, unit) in moved:
        sums[units.setdefault(name_key(unit), unit), player(name)] += amount
    found = [Balance(name, Money(amount, unit)) for (unit, name), amount in sums.items() if amount]
    return sorted(found, key=lambda each: (each.money.unit, -each.money.amount, each.name))


def to_settle(owing: Iterable[Balance]) -> list[Debt]:
    by_unit: dict[str, dict[str, Decimal]] = defaultdict(dict)
    for name, (amount, unit) in owing:
        by_unit[unit][name] = amount
    return [
        Debt(payer, receiver, Money(amount, unit))
        for unit, amounts in by_unit.items()
        for payer, receiver, amount in debts.settling(amounts)
    ]


def _likeness(debt: Debt) -> tuple[object, ...]:
    return *map(name_key, (debt.payer, debt.receiver, debt.money.unit)), debt.money.amount


def equal_to(debt: Debt, paid: Iterable[Paid]) -> list[Paid]:
    return [each for each in paid if _likeness(each.debt) == _likeness(debt)]


def next_turn(debt: Debt, paid: Iterable[Paid]) -> int:
    return max((each.turn + 1 for each in equal_to(debt, paid)), default=0)


def noted_twice(paid: Iterable[Paid]) -> list[tuple[Paid, Paid]]:
    """Pairs that may be one payment. Every copy has the same one of them first."""
    firsts: dict[tuple[object, ...], Paid] = {}
    pairs = (
        (firsts.setdefault((*_likeness(each.debt), each.turn), each), each) for each in sorted(paid)
    )
    return [(first, second) for first, second in pairs if first is not second]
