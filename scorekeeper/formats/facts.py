"""The club's facts as versions: stakes, payments, seasons, merged spellings, and guests.

A field is a kind and a name, and an empty value takes the fact away. Where copies have changed a
fact apart, all read the same from it. See docs/formats.md.
"""

import datetime
import json
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from ..club.accounts import Debt, Money, Paid, Stake, noted_twice
from ..club.periods import Period, Season
from ..club.spellings import Spellings
from ..jazz.errors import ConflictError
from ..jazz.names import clean_name, name_key
from ..sync.checking import MAX_VERSIONS
from ..sync.versions import Log
from .amounts import format_amount, parse_amount, parse_unit
from .ids import is_id

_MAX_REPEATS = 10**9


class FactKind(StrEnum):
    STAKE = auto()
    PAID = auto()
    SEASON = auto()
    NAME = auto()
    GUEST = auto()


OF_A_PERSON = (FactKind.NAME, FactKind.GUEST)


class Merge(NamedTuple):
    name: str
    into: str


class Guest(NamedTuple):
    """Someone who is not a member of the club."""

    name: str


Fact = Stake | Paid | Season | Merge | Guest


def field_of(kind: FactKind, name: object) -> str:
    return f"{kind} {name}"


def to_version(fact: Fact) -> tuple[str, str]:
    """Its field and value."""
    match fact:
        case Stake(first, (amount, unit)):
            return field_of(FactKind.STAKE, first), f"{format_amount(amount)} {unit}".strip()
        case Season(name, dates):
            return field_of(FactKind.SEASON, name), " ".join(dates.as_text)
        case Paid(paid_id, date, (payer, receiver, (amount, unit)), repeat):
            parts = [date.isoformat(), payer, receiver, format_amount(amount), unit, repeat]
            text = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
            return field_of(FactKind.PAID, paid_id), text
        case Guest(name):
            return field_of(FactKind.GUEST, name), "1"
    return field_of(FactKind.NAME, fact.name), fact.into


def from_version(field: str, value: str) -> Fact:
    kind, _, name = field.partition(" ")
    match FactKind(kind):
        case FactKind.STAKE:
            amount, _, unit = value.partition(" ")
            per_point = Money(parse_amount(amount), parse_unit(unit))
            return Stake(datetime.date.fromisoformat(name), per_point)
        case FactKind.SEASON:
            dates = map(datetime.date.fromisoformat, value.split())
            return Season(clean_name(name), Period(*dates))
        case FactKind.PAID:
            date, payer, receiver, amount, unit, repeat = json.loads(value)
            if not (is_id(name) and type(repeat) is int and 0 <= repeat < _MAX_REPEATS):
                raise ValueError(field)
            debt = Debt(payer, receiver, Money(parse_amount(amount), unit))
            return Paid(name, datetime.date.fromisoformat(date), debt, repeat)
        case FactKind.GUEST:
            return Guest(clean_name(name))
    return Merge(clean_name(name), clean_name(value))


def current(log: Log, field: str) -> list[Fact]:
    """What holds of one field. If copies differ there are several, and the first counts.

    A payment that either has taken back is gone. Anything else stays if either kept it.
    """
    values = sorted({each.value for each in log.heads(field)})
    if field.startswith(FactKind.PAID) and not all(values):
        return []
    return [from_version(field, value) for value in values if value]


def last_stated(log: Log, field: str) -> Fact:
    """Also of a fact that has been taken away."""
    return from_version(
        field, next(each.value for each in reversed(log.of_field(field)) if each.value)
    )


def _each_standing(log: Log) -> Iterator[list[Fact]]:
    return filter(None, (current(log, field) for field in log.by_field))


def stakes(log: Log) -> list[Stake]:
    """In order of date."""
    return sorted(first for first, *_ in _each_standing(log) if isinstance(first, Stake))


def rival_stakes(log: Log) -> list[list[Stake]]:
    """Where copies have set different stakes from one evening."""
    rivals = ([each for each in found if isinstance(each, Stake)] for found in _each_standing(log))
    return sorted(found for found in rivals if len(set(found)) > 1)


def payments(log: Log) -> list[Paid]:
    """If one copy said that two payments are one, and another that they are two, the second is as
    it was first noted. So the question is open again."""
    paid = [first for first, *_ in _each_standing(log) if isinstance(first, Paid)]
    contested = [as_noted for field in log.by_field if (as_noted := _contested(log, field))]
    seconds = {second for _, second in noted_twice(paid + contested)} if contested else set()
    return paid + [each for each in contested if each in seconds]


def _contested(log: Log, field: str) -> Paid | None:
    values, as_noted = {each.value for each in log.heads(field)}, log.of_field(field)[0].value
    fact = from_version(field, as_noted) if "" in values and values - {"", as_noted} else None
    return fact if isinstance(fact, Paid) else None


def seasons(log: Log) -> list[Season]:
    """The latest first."""
    found = [first for first, *_ in _each_standing(log) if isinstance(first, Season)]
    return sorted(found, key=lambda each: (-each.dates.first.toordinal(), each.name))


def spellings(log: Log) -> Spellings:
    start = field_of(FactKind.NAME, "")
    return Spellings(
        {
            field.removeprefix(start): sorted({each.value for each in log.heads(field)} - {""})
            for field in sorted(log.by_field)
            if field.startswith(start)
        }
    )


def guests(log: Log) -> list[Guest]:
    return [first for first, *_ in _each_standing(log) if isinstance(first, Guest)]


def personal_fields(log: Log, people: Iterable[str]) -> set[str]:
    """The spellings and memberships of these people, whichever of their spellings is given."""
    player = spellings(log).player
    keys = {name_key(player(name)) for name in people}
    return {
        field
        for field in log.by_field
        if field.startswith(OF_A_PERSON) and name_key(player(field.partition(" ")[2])) in keys
    }


def people_in_payments(log: Log, fields: Iterable[str]) -> set[str]:
    stated = (last_stated(log, field) for field in fields if field.startswith(FactKind.PAID))
    return {name for each in stated if isinstance(each, Paid) for name in each.debt[:2]}


def check(log: Log) -> None:
    """Raises a `JazzError` or a `ValueError`, unless each fact is as this app would write it."""
    for version in log:
        if any(log.by_id[each].field != version.field for each in version.parents):
            raise ValueError(version.field)
        if not version.value and version.parents:
            continue
        fact = from_version(version.field, version.value)
        if to_version(fact) != (version.field, version.value) or not _is_sound(fact):
            raise ValueError(version.field)


def _is_sound(fact: Fact) -> bool:
    if not isinstance(fact, Paid):
        return True
    payer, receiver, (amount, unit) = fact.debt
    if not all(type(each) is str for each in (payer, receiver, unit)):
        return False
    cleaned = clean_name(payer), clean_name(receiver), parse_unit(unit)
    return bool(amount) and cleaned == (payer, receiver, unit)


def require_room(versions: int) -> None:
    if versions > MAX_VERSIONS:
        raise ConflictError("facts_full", limit=MAX_VERSIONS)
