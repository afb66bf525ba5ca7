"""Amounts of money: as programs write them, and as people type them."""

import re
from decimal import Decimal

from ..jazz.errors import MalformedError
from ..jazz.names import clean_name
from .notation import excerpt

MAX_DECIMALS = 4
_MAX_DIGITS = 12
_AMOUNT = re.compile(rf"[0-9]{{1,{_MAX_DIGITS}}}(\.[0-9]{{1,{MAX_DECIMALS}}})?")
_SPACE_IN_THOUSANDS = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}\b)")


def parse_amount(text: str) -> Decimal:
    """With a point, as in `4.90`."""
    if not _AMOUNT.fullmatch(text):
        raise _refusal(text)
    return Decimal(text)


def format_amount(amount: Decimal) -> str:
    return f"{amount:f}"


def parse_unit(text: str) -> str:
    return clean_name(text) if text.strip() else ""


def readings(text: str, thousands: str, unit: str = "") -> list[Decimal]:
    """What a typed amount may mean, from the least. `thousands` is the reader's sign for them.
    The unit may be typed too, before the figure or after it."""
    bare = text.strip()
    if unit and not unit[0].isdigit():
        word = rf"{re.escape(unit.rstrip('.'))}(\.(?![0-9]))?"
        bare = re.sub(rf"^{word}|{word}$", "", bare, count=1, flags=re.IGNORECASE).strip()
    bare = _SPACE_IN_THOUSANDS.sub("", bare).removesuffix(",-")
    found = set()
    for point, group in (".,", ",."):
        whole, has_point, decimals = bare.partition(point)
        is_grouped = re.fullmatch(rf"[1-9][0-9]{{0,2}}(\{group}[0-9]{{3}})+", whole)
        plain = (whole.replace(group, "") if is_grouped else whole) or "0"
        if bare and _AMOUNT.fullmatch(written := f"{plain}.{decimals}" if has_point else plain):
            if is_grouped and group == thousands:
                return [Decimal(written)]
            found.add(Decimal(written))
    if not found:
        raise _refusal(text)
    return sorted(found)


def _refusal(text: str) -> MalformedError:
    return MalformedError("bad_amount", text=excerpt(text), decimals=MAX_DECIMALS)
