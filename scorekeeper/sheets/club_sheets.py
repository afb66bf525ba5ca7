"""The sheets of a period's workbook that a club would have made by hand."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..club.accounts import Debt, Money, Paid, Stake, stake_on
from ..jazz.match import Kind, Match, Status
from ..jazz.names import name_key


class Heading(tuple[object, ...]):
    """A row of titles or totals."""


Rows = Iterator[Sequence[object]]


class Evenings:
    """A row an evening, and a column a player. It is told of the matches as they go by."""

    def __init__(self, names: Sequence[str], with_digital: bool) -> None:
        self._names, self._with_digital = names, with_digital
        self._totals: dict[datetime.date, Counter[str]] = defaultdict(Counter)
        self._unsettled: set[datetime.date] = set()

    def add(self, match: Match) -> None:
        if match.hands and (match.kind is Kind.TABLE or self._with_digital):
            for name, total in zip(match.players, match.totals, strict=True):
                self._totals[match.date][name_key(name)] += total
            if match.disputes or match.status is Status.OPEN:
                self._unsettled.add(match.date)

    def rows(self) -> Rows:
        keys = list(map(name_key, self._names))
        yield Heading(("date", *self._names))
        for date, totals in self._totals.items():
            yield [date, *map(totals.get, keys), *["not final"] * (date in self._unsettled)]
        yield Heading(
            ("total", *(sum(each[key] for each in self._totals.values()) for key in keys))
        )


class Accounts(NamedTuple):
    stakes: Sequence[Stake]
    winnings: Mapping[datetime.date, Mapping[str, Money]]
    paid: Sequence[Paid]
    to_pay: Sequence[Debt]

    def rows(self, names: Sequence[str]) -> Rows:
        yield Heading(("date", "stake", "unit", *names))
        totals: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
        for date, won in self.winnings.items():
            amounts = {name: won[name].amount for name in names if name in won}
            if amounts and (stake := stake_on(self.stakes, date)):
                yield [date, *stake, *map(amounts.get, names)]
                for name, amount in amounts.items():
                    totals[stake.unit][name] += amount
        for unit, sums in totals.items():
            yield Heading(("total", None, unit, *map(sums.get, names)))
        yield []
        yield Heading(("paid", "amount", "unit", "from", "to"))
        for _, date, (payer, receiver, money), _ in self.paid:
            yield [date, *money, payer, receiver]
        yield []
        yield Heading(("still to pay", "amount", "unit", "from", "to"))
        for payer, receiver, money in self.to_pay:
            yield [None, *money, payer, receiver]
