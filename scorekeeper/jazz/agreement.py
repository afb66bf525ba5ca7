"""When two entries for one hand agree, and what the hand then keeps."""

from dataclasses import replace
from typing import TypeVar

from .entries import Captured, Entry, Plays, Totals, tally_of
from .errors import RuleError
from .seats import SEATS, Seat, trio
from .tally import Tally

T = TypeVar("T")


def combined(saved: Entry, offered: Entry, dealer: Seat) -> Entry | None:
    """All that the two entries state, or None if they do not agree."""
    if _differ(saved.dealer, offered.dealer):
        return None
    stated_dealer = _either(saved.dealer, offered.dealer)
    old, new = tally_of(saved, dealer), tally_of(offered, dealer)
    if _tallies_differ(old, new):
        return None
    if isinstance(saved, Plays) and isinstance(offered, Plays) and saved.cards != offered.cards:
        return None
    kept = replace(max(saved, offered, key=_detail), dealer=stated_dealer)
    tricks = trio(map(_either, old.tricks, new.tricks))
    if isinstance(kept, Totals):
        kept = replace(kept, tricks=tricks, trump=_either(old.trump, new.trump))
    elif isinstance(kept, Captured) and not kept.is_whole_pack:
        kept = replace(kept, tricks=tricks)
    try:
        tally_of(kept, dealer)
    except RuleError:  # Each states trick counts that the other's rule out.
        return None
    return kept


def _tallies_differ(old: Tally, new: Tally) -> bool:
    if old.points != new.points or _differ(old.trump, new.trump):
        return True
    if any(map(_differ, old.tricks, new.tricks)):
        return True
    if old.piles is None or new.piles is None:
        return False
    owners = {card: seat for seat in SEATS for card in old.piles[seat]}
    return any(owners.get(card, seat) != seat for seat in SEATS for card in new.piles[seat])


def _detail(entry: Entry) -> int:
    if isinstance(entry, Captured):
        return 2 if entry.is_whole_pack else 1
    return 3 if isinstance(entry, Plays) else 0


def _differ(first: object, second: object) -> bool:
    return first is not None and second is not None and first != second


def _either(first: T | None, second: T | None) -> T | None:
    return second if first is None else first
