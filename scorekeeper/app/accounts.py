"""Stakes and payments. What is owed is derived from them and from the matches."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple

from sqlite_utils import Database

from ..club import accounts
from ..club.accounts import Account, Balance, Debt, Due, Money, Paid, Stake, Statement
from ..club.periods import Period
from ..formats import facts as fact_format
from ..formats.facts import FactKind
from ..formats.ids import id_from_content, new_id
from ..jazz.errors import ConflictError, RuleError
from ..jazz.names import clean_name, name_key
from ..store import facts as stored
from ..store import group, group_items, players, results
from ..store.connection import read_transaction, write_transaction
from ..sync.versions import Version
from . import facts
from .evenings import tonight


class Book(NamedTuple):
    stakes: list[Stake]
    rival_stakes: list[list[Stake]]
    paid: list[Paid]
    """Those that count, with today's names, oldest first."""
    noted_twice: list[tuple[Paid, Paid]]
    by_unit: list[Account]
    fact_count: int
    """A form carries this, to say which payments its player had seen."""

    @property
    def balances(self) -> list[Balance]:
        return [each for account in self.by_unit for each in accounts.balances(account)]

    @property
    def dues(self) -> list[Due]:
        return [each for account in self.by_unit for each in accounts.still_to_pay(account)]

    @property
    def to_pay(self) -> list[Debt]:
        return [each.debt for each in self.dues if each.debt.money.amount]

    @property
    def has_money(self) -> bool:
        return bool(self.paid) or any(each.per_point.amount for each in self.stakes)

    @property
    def signature(self) -> str:
        """Differs when the list of payments does."""
        return id_from_content(repr(self.to_pay))

    def statements(self, evening: datetime.date) -> list[list[Statement]]:
        """A list for each unit that has any."""
        return list(filter(None, (accounts.statements(each, evening) for each in self.by_unit)))

    def dues_on(self, evening: datetime.date) -> list[Due]:
        """A row that is paid keeps its place until that evening is over."""
        return [
            each
            for each in self.dues
            if each.debt.money.amount or (each.last_paid and each.last_paid.date >= evening)
        ]

    def owed(self, payer: str, receiver: str, unit: str) -> Money:
        account = next((e for e in self.by_unit if name_key(e.unit) == name_key(unit)), None)
        return accounts.owed(account or Account(unit, [], []), payer, receiver)


def stakes_in_force(db: Database) -> list[Stake]:
    return _in_force(db, stored.stakes(db))


def _in_force(db: Database, found: list[Stake]) -> list[Stake]:
    """Stakes that a phone has kept from its group hold only until the group's first evening."""
    own = set(group_items.own(db)) if found and group.keys(db) else set()
    shared = [each for each in found if fact_format.to_version(each)[0] not in own]
    if shared == found or not (since := group_items.first_evening(db)):
        return found
    then = Stake(since, accounts.stake_on(shared, since) or Money(Decimal(0), ""))
    return [*(e for e in found if e.first < since), then, *(e for e in shared if e.first > since)]


def book(db: Database) -> Book:
    with read_transaction(db):
        log = stored.load(db, FactKind.STAKE)
        stakes, noted = _in_force(db, fact_format.stakes(log)), _paid(db)
        twice = accounts.noted_twice(noted)
        seconds = {second for _, second in twice}
        paid, player = [each for each in noted if each not in seconds], _player(db)
        won = results.won(db, Period(stakes[0].first)) if stakes else []
        by_unit = accounts.by_unit((e._replace(name=player(e.name)) for e in won), stakes, paid)
        return Book(stakes, fact_format.rival_stakes(log), paid, twice, by_unit, stored.count(db))


def winnings(
    db: Database, period: Period, without: Sequence[str] = ()
) -> dict[datetime.date, dict[str, Money]]:
    """For each evening with a stake, what each player won in its settled matches."""
    stakes, found = stakes_in_force(db), dict[datetime.date, dict[str, Money]]()
    for won in results.won(db, period, without) if stakes else ():
        if money := accounts.winnings(won, stakes):
            found.setdefault(won.date, {})[won.name] = money
    return found


def first_unpriced_evening(db: Database, date: datetime.date) -> datetime.date:
    """Where a new stake begins: the day after, if a match of this date is owed for already."""
    is_priced = date < datetime.date.max and winnings(db, Period.evening(date))
    return date + datetime.timedelta(days=bool(is_priced))


def set_stake(db: Database, stake: Stake, *, may_reprice: bool) -> Version | None:
    with _changing_stakes(db, may_reprice):
        return facts.save(db, stake)


def remove_stake(db: Database, first: datetime.date, *, may_reprice: bool) -> Version | None:
    with _changing_stakes(db, may_reprice):
        return facts.remove(db, fact_format.field_of(FactKind.STAKE, first))


@contextmanager
def _changing_stakes(db: Database, may_reprice: bool) -> Iterator[None]:
    """The refusal holds the balances before and after, for the player to agree to."""
    with write_transaction(db):
        before = book(db)
        yield
        after = book(db)
        is_repriced = accounts.reprices(results.won(db, Period()), before.stakes, after.stakes)
        if is_repriced and not may_reprice and before.balances != after.balances:
            raise ConflictError("would_reprice", before=before.balances, after=after.balances)


def pay(
    db: Database, debt: Debt, key: str | None, seen: int | None = None, *, may_exceed: bool
) -> Version | None:
    """None for a repeat of `key`, and for a payment that someone else has noted since `seen`."""
    with write_transaction(db):
        if stored.was_written_for(db, key):
            return None
        paid = _paid(db)
        debt = _checked(db, debt, paid)
        recent = set() if seen is None else stored.fields_after(db, seen)
        if any(fact_format.to_version(each)[0] in recent for each in accounts.equal_to(debt, paid)):
            return None
        if not may_exceed:
            owed = book(db).owed(debt.payer, debt.receiver, debt.money.unit)
            if debt.money.amount > owed.amount:
                raise ConflictError("more_than_owed", owed=debt._replace(money=owed))
        payment = Paid(new_id(), tonight(db), debt, accounts.next_repeat(debt, paid))
        return facts.save(db, payment, key)


def pay_all(db: Database, signature: str, key: str | None) -> list[str]:
    """Notes every payment on the list that the player saw. Gives their ids; none for a repeat."""
    with write_transaction(db):
        if key and stored.was_written_for(db, f"{key} 0"):
            return []
        if (now := book(db)).signature != signature:
            raise ConflictError("debts_changed")
        noted = [
            pay(db, debt, key and f"{key} {at}", may_exceed=True)
            for at, debt in enumerate(now.to_pay)
        ]
    return [each.field.partition(" ")[2] for each in noted if each]


def undo_payments(db: Database, paid_ids: Sequence[str]) -> None:
    with write_transaction(db):
        for paid_id in paid_ids:
            undo_payment(db, paid_id)


def undo_payment(db: Database, paid_id: str) -> Version | None:
    """If two phones have noted it, both notes go. Otherwise the second would begin to count."""
    with write_transaction(db):
        for first, second in accounts.noted_twice(_paid(db)):
            if first.id == paid_id:
                facts.remove(db, fact_format.field_of(FactKind.PAID, second.id))
        return facts.remove(db, fact_format.field_of(FactKind.PAID, paid_id))


def count_once(db: Database, paid_id: str) -> None:
    """`paid_id` is the second of a pair, so two phones that both answer take the same one away."""
    with write_transaction(db):
        if any(second.id == paid_id for _, second in accounts.noted_twice(_paid(db))):
            facts.remove(db, fact_format.field_of(FactKind.PAID, paid_id))


def count_both(db: Database, paid_id: str) -> None:
    with write_transaction(db):
        paid = _paid(db)
        for _, second in accounts.noted_twice(paid):
            if second.id == paid_id:
                noted = {
                    each.id: each for each in fact_format.payments(stored.load(db, FactKind.PAID))
                }
                facts.save(
                    db, noted[paid_id]._replace(repeat=accounts.next_repeat(second.debt, paid))
                )


def with_todays_names(paid: list[Paid], player: Callable[[str], str]) -> list[Paid]:
    return [
        each._replace(
            debt=Debt(player(each.debt.payer), player(each.debt.receiver), each.debt.money)
        )
        for each in paid
    ]


def _paid(db: Database) -> list[Paid]:
    paid = sorted(
        fact_format.payments(stored.load(db, FactKind.PAID)), key=lambda e: (e.date, e.id)
    )
    return with_todays_names(paid, _player(db))


def _player(db: Database) -> Callable[[str], str]:
    """Gives today's name. Someone who is only in payments keeps the first spelling asked for."""
    merged, shown = stored.spellings(db).player, dict[str, str]()

    def player(name: str) -> str:
        if (key := name_key(name := merged(name))) not in shown:
            shown[key] = (results.has_played(db, name) and players.spelling(db, name)) or name
        return shown[key]

    return player


def _checked(db: Database, debt: Debt, paid: list[Paid]) -> Debt:
    payer, receiver = map(_player(db), map(clean_name, (debt.payer, debt.receiver)))
    # A payment can come to a copy that has none of its players' matches.
    in_accounts = {name for each in paid for name in (each.debt.payer, each.debt.receiver)}
    for name in {payer, receiver} - in_accounts:
        if not players.spelling(db, name):
            raise RuleError("unknown_player", name=name)
    if payer == receiver:
        raise RuleError("pays_self")
    if not debt.money.amount:
        raise RuleError("pays_nothing")
    return Debt(payer, receiver, debt.money)
