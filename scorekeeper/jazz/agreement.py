"""When two entries for one hand agree, and what the hand then keeps."""

from dataclasses import replace
from typing import TypeVar

from .entries import Captured, Entry, Plays, Totals, is_record, tally_of, without_read_play
from .errors import RuleError
from .rules import JAZZ, Rules
from .seats import SEATS, Seat, trio
from .tally import Outcome, Uncounted

T = TypeVar("T")


def combined(saved: Entry, offered: Entry, dealer: Seat, rules: Rules = JAZZ) -> Entry | None:
    """All that the two entries state, or None if they do not agree."""
    if _differ(saved.dealer, offered.dealer) or saved.seats != offered.seats:
        return None
    stated_dealer = _either(saved.dealer, offered.dealer)
    old, new = tally_of(saved, dealer, rules), tally_of(offered, dealer, rules)
    if _tallies_differ(old, new):
        return None
    are_other_plays = (
        isinstance(saved, Plays) and isinstance(offered, Plays) and saved.cards != offered.cards
    )
    if are_other_plays and is_record(saved) and is_record(offered):
        return None
    kept = replace(max(saved, offered, key=detail), dealer=stated_dealer)
    if are_other_plays or saved.revoked or offered.revoked:
        kept = without_read_play(kept)
    if not isinstance(kept, Plays):
        kept = replace(kept, revoked=saved.revoked or offered.revoked)
    tricks = trio(map(_either, old.tricks, new.tricks))
    if isinstance(kept, Totals):
        kept = replace(kept, tricks=tricks, trump=_either(old.trump, new.trump))
    elif isinstance(kept, Captured) and not kept.is_whole_pack:
        kept = replace(kept, tricks=tricks)
    try:
        tally_of(kept, dealer, rules)
    except RuleError:  # Each states trick counts that the other's rule out.
        return None
    return kept


def _tallies_differ(old: Outcome, new: Outcome) -> bool:
    if isinstance(old, Uncounted) or isinstance(new, Uncounted):
        return old.verdict.scores != new.verdict.scores
    if old.points != new.points or _differ(old.trump, new.trump):
        return True
    if any(map(_differ, old.tricks, new.tricks)):
        return True
    if old.piles is None or new.piles is None:
        return False
    owners = {card: seat for seat in SEATS for card in old.piles[seat]}
    return any(owners.get(card, seat) != seat for seat in SEATS for card in new.piles[seat])


def detail(entry: Entry) -> int:
    """Higher for a kind of entry that says more."""
    if isinstance(entry, Captured):
        return 3 if entry.is_whole_pack else 2
    if isinstance(entry, Plays):
        return 4 if entry.from_piles else 5
    return 1 if isinstance(entry, Totals) else 0


def _differ(first: object, second: object) -> bool:
    return first is not None and second is not None and first != second


def _either(first: T | None, second: T | None) -> T | None:
    return second if first is None else first
