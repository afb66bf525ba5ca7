"""The three ways to enter a hand. Each reduces to a tally."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from .cards import CARDS_IN_TRICK, PACK, Card, Trump, in_pack_order, points_of
from .errors import RuleError
from .seats import SEATS, Seat, Trio, left_of, reordered, right_of, trio
from .table import Table, require_whole_hand, tally_of_piles
from .tally import UNKNOWN_TRICKS, Piles, Tally, Tricks


@dataclass(frozen=True)
class Totals:
    points: Trio[int]
    tricks: Tricks = UNKNOWN_TRICKS
    trump: Trump | None = None
    dealer: Seat | None = None


@dataclass(frozen=True)
class Captured:
    """The whole pack in three piles, or just the cards that carry points."""

    piles: Piles
    trump: Trump
    tricks: Tricks = UNKNOWN_TRICKS
    dealer: Seat | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "piles", trio(in_pack_order(pile) for pile in self.piles))

    @property
    def is_whole_pack(self) -> bool:
        return sum(len(pile) for pile in self.piles) == len(PACK)


@dataclass(frozen=True)
class Plays:
    """The record: all 36 cards in the order played."""

    cards: tuple[Card, ...]
    dealer: Seat | None = None


Entry: TypeAlias = Totals | Captured | Plays

SEAT_0_LEADS = right_of(0)
"""The dealer where none is given."""


def dealer_in(entry: Entry, due: Seat) -> Seat:
    return due if entry.dealer is None else entry.dealer


@lru_cache(maxsize=512)
def tally_of(entry: Entry, due: Seat = SEAT_0_LEADS) -> Tally:
    """`due` dealt unless the entry says otherwise. It matters only to a record."""
    match entry:
        case Totals():
            return Tally(entry.points, entry.tricks, entry.trump)
        case Captured():
            return _tally_of_captured(entry)
        case Plays():
            require_whole_hand(len(entry.cards))
            return _table_of(entry, due).tally()


def _table_of(record: Plays, due: Seat = SEAT_0_LEADS) -> Table:
    return Table.after(record.cards, left_of(dealer_in(record, due)))


def _tally_of_captured(entry: Captured) -> Tally:
    listed = Counter(card for pile in entry.piles for card in pile)
    for card, times in listed.items():
        if times > 1:
            raise RuleError("repeated_card", card=card)
    if entry.is_whole_pack:
        tally = tally_of_piles(entry.piles, entry.trump)
        for seat in SEATS:
            if entry.tricks[seat] not in (None, tally.tricks[seat]):
                raise _pile_and_tricks_differ(entry, seat)
        return tally
    wanted = cards_to_share(set(listed), entry.trump)
    if missing := [card for card in wanted if card not in listed]:
        raise RuleError("missing_cards", cards=missing)
    points = trio(points_of(pile, entry.trump) for pile in entry.piles)
    tally = Tally(points, entry.tricks, entry.trump, entry.piles)
    for seat, tricks in enumerate(entry.tricks):
        if tricks is not None and len(entry.piles[seat]) > tricks * CARDS_IN_TRICK:
            raise _pile_and_tricks_differ(entry, seat)
    return tally


def _pile_and_tricks_differ(entry: Captured, seat: Seat) -> RuleError:
    count = len(entry.piles[seat])
    return RuleError("pile_and_tricks_differ", seat=seat, count=count, tricks=entry.tricks[seat])


def cards_to_share(listed: set[Card], trump: Trump) -> tuple[Card, ...]:
    """The whole pack once a worthless card is listed; until then, the cards that carry points."""
    if all(card.points(trump) for card in listed):
        return tuple(card for card in PACK if card.points(trump))
    return PACK


def with_the_rest_of_the_cards(piles: Piles, seat: Seat, trump: Trump) -> Piles:
    """Give `seat` every card that the other two piles leave."""
    taken = {card for each in SEATS if each != seat for card in piles[each]}
    rest = tuple(card for card in cards_to_share(taken, trump) if card not in taken)
    return trio(rest if each == seat else piles[each] for each in SEATS)


def piles_as_taken(table: Table, dealer: Seat | None) -> Captured:
    return Captured(table.piles, table.final_trump, dealer=dealer)


def reseated(entry: Entry, order: Trio[Seat]) -> Entry:
    """The entry after the player in seat `order[n]` has moved to seat `n`."""
    if order == SEATS:
        return entry
    if isinstance(entry, Plays):
        # The order of play does not survive a change of seats; the piles do.
        entry = piles_as_taken(_table_of(entry), entry.dealer)
    dealer = None if entry.dealer is None else order.index(entry.dealer)
    tricks = reordered(entry.tricks, order)
    if isinstance(entry, Totals):
        return replace(entry, points=reordered(entry.points, order), tricks=tricks, dealer=dealer)
    return replace(entry, piles=reordered(entry.piles, order), tricks=tricks, dealer=dealer)
