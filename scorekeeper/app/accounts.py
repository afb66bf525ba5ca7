"""Stakes and payments. What is owed is derived from them and from the matches."""

import datetime
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from sqlite_utils import Database

from ..club import accounts
from ..club.accounts import Balance, Debt, Money, Paid, Stake
from ..club.periods import Period
from ..formats import facts as stated
from ..formats.facts import Kind
from ..formats.ids import new_id
from ..jazz.errors import RuleError
from ..jazz.names import clean_name
from ..store import facts as stored
from ..store import group, group_items, players, results
from ..store.connection import reading, writing
from . import facts
from .evenings import tonight


class Book(NamedTuple):
    stakes: list[Stake]
    rival_stakes: list[list[Stake]]
    paid: list[Paid]
    """With today's names, oldest first."""
    balances: list[Balance]
    versions: int
    """A form carries this, to say which payments its player had seen."""

    @property
    def to_pay(self) -> list[Debt]:
        return accounts.to_settle(self.balances)

    @property
    def noted_twice(self) -> list[tuple[Paid, Paid]]:
        return accounts.noted_twice(self.paid)

    @property
    def has_money(self) -> bool:
        return bool(self.paid) or any(each.a_point.amount for each in self.stakes)


def stakes_in_force(db: Database) -> list[Stake]:
    return _in_force(db, stored.stakes(db))


def _in_force(db: Database, found: list[Stake]) -> list[Stake]:
    """Stakes that a phone has kept from its group hold only until the group's first evening."""
    own = set(group_items.own(db)) if found and group.keys(db) else set()
    shared = [each for each in found if stated.written(each)[0] not in own]
    if shared == found or not (since := group_items.first_evening(db)):
        return found
    then = Stake(since, accounts.stake_on(shared, since) or Money(Decimal(0), ""))
    return [*(e for e in found if e.first < since), then, *(e for e in shared if e.first > since)]


def book(db: Database) -> Book:
    with reading(db):
        log = stored.load(db, Kind.STAKE)
        stakes, paid = _in_force(db, stated.stakes(log)), _paid(db)
        won = results.won(db, Period(stakes[0].first)) if stakes else []
        balances = accounts.balances(won, stakes, paid, _player(db))
        return Book(stakes, stated.rival_stakes(log), paid, balances, stored.count(db))


def winnings(db: Database, period: Period) -> dict[datetime.date, dict[str, Money]]:
    """For each evening with a stake, what each player won in its settled matches."""
    stakes, found = stakes_in_force(db), dict[datetime.date, dict[str, Money]]()
    for won in results.won(db, period) if stakes else ():
        if money := accounts.winnings(won, stakes):
            found.setdefault(won.date, {})[won.name] = money
    return found


def set_stake(db: Database, stake: Stake) -> None:
    facts.note(db, stake)


def pay(db: Database, debt: Debt, key: str | None, seen: int | None = None) -> Paid | None:
    """None for a repeat of `key`, and for a payment that someone else has noted since `seen`."""
    with writing(db):
        if stored.was_written_for(db, key):
            return None
        paid = _paid(db)
        debt = _checked(db, debt, paid)
        recent = set() if seen is None else stored.fields_after(db, seen)
        if any(stated.written(each)[0] in recent for each in accounts.equal_to(debt, paid)):
            return None
        payment = Paid(new_id(), tonight(db), debt, accounts.next_turn(debt, paid))
        facts.note(db, payment, key)
    return payment


def count_once(db: Database, paid_id: str) -> None:
    """`paid_id` is the second of a pair, so two phones that both answer take the same one away."""
    with writing(db):
        if any(second.id == paid_id for _, second in accounts.noted_twice(_paid(db))):
            facts.remove(db, stated.field_of(Kind.PAID, paid_id))


def count_both(db: Database, paid_id: str) -> None:
    with writing(db):
        paid, field = _paid(db), stated.field_of(Kind.PAID, paid_id)
        for _, second in accounts.noted_twice(paid):
            if second.id == paid_id:
                [as_noted] = stated.payments(stored.load_field(db, field))
                facts.note(db, as_noted._replace(turn=accounts.next_turn(second.debt, paid)))


def with_todays_names(paid: list[Paid], player: Callable[[str], str]) -> list[Paid]:
    return [
        each._replace(
            debt=Debt(player(each.debt.payer), player(each.debt.receiver), each.debt.money)
        )
        for each in paid
    ]


def _paid(db: Database) -> list[Paid]:
    paid = with_todays_names(stated.payments(stored.load(db, Kind.PAID)), _player(db))
    return sorted(paid, key=lambda each: (each.date, each.id))


def _player(db: Database) -> Callable[[str], str]:
    merged = stored.spellings(db).player
    return cache(lambda name: players.spelling(db, merged(name)) or merged(name))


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
