"""The four ways to enter a hand. Each reduces to a tally, or to the scores alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeAlias

from .cards import CARDS_IN_TRICK, PACK, Card, Trump, in_pack_order
from .errors import RuleError
from .rules import JAZZ, Rules
from .seats import SEATS, Seat, Trio, first_to_lead, left_of, picked, right_of, trio
from .table import Table, points_of_piles, require_whole_hand, tally_of_piles
from .tally import UNKNOWN_TRICKS, Outcome, Piles, Tally, Tricks, Uncounted


@dataclass(frozen=True, kw_only=True)
class _Entry:
    """Values of three are by place in the hand, and `seats` says who had each place."""

    dealer: Seat | None = None
    """A seat at the table; None for whoever was due."""
    seats: Trio[Seat] = SEATS
    revoked: bool = False


@dataclass(frozen=True)
class Scores(_Entry):
    scores: Trio[int]


@dataclass(frozen=True)
class Totals(_Entry):
    points: Trio[int]
    tricks: Tricks = UNKNOWN_TRICKS
    trump: Trump | None = None


@dataclass(frozen=True)
class Captured(_Entry):
    """The whole pack in three piles, or just the cards that carry points."""

    piles: Piles
    trump: Trump
    tricks: Tricks = UNKNOWN_TRICKS
    last_trick: Seat | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "piles", trio(in_pack_order(pile) for pile in self.piles))

    @property
    def is_whole_pack(self) -> bool:
        return sum(len(pile) for pile in self.piles) == len(PACK)


@dataclass(frozen=True)
class Plays(_Entry):
    """All 36 cards in the order played."""

    cards: tuple[Card, ...]
    from_piles: bool = field(default=False, kw_only=True)
    """The order was read from the piles afterwards. Only the piles are certain then."""


Entry: TypeAlias = Scores | Totals | Captured | Plays

FLAGS: dict[str, tuple[type[Entry], ...]] = {
    "revoked": (Scores, Totals, Captured),
    "from_piles": (Plays,),
}
"""The yes-or-no fields, with the entries that have each. Every format carries what is listed."""

SEAT_0_LEADS = right_of(0)
"""The dealer where none is given."""


def flags_of(entry: Entry) -> list[str]:
    return [flag for flag in FLAGS if isinstance(entry, FLAGS[flag]) and getattr(entry, flag)]


def with_flags(entry: Entry, flags: Iterable[str]) -> Entry:
    """Those that its kind does not have are passed over."""
    raised: dict[str, Any] = {flag: True for flag in flags if isinstance(entry, FLAGS[flag])}
    return replace(entry, **raised) if raised else entry


def dealer_in(entry: Entry, due: Seat) -> Seat:
    return due if entry.dealer is None else entry.dealer


def leader_in(entry: Entry, due: Seat = SEAT_0_LEADS) -> Seat:
    """The place in the hand that led the first trick."""
    return first_to_lead(entry.seats, dealer_in(entry, due))


@lru_cache(maxsize=512)
def tally_of(entry: Entry, due: Seat = SEAT_0_LEADS, rules: Rules = JAZZ) -> Outcome:
    """`due` dealt unless the entry says otherwise. It matters only to a record."""
    match entry:
        case Scores():
            return Uncounted(entry.scores)
        case Totals():
            return Tally(entry.points, entry.tricks, entry.trump, rules=rules)
        case Captured():
            return _tally_of_captured(entry, rules)
        case Plays():
            require_whole_hand(len(entry.cards))
            return Table.after(entry.cards, leader_in(entry, due), rules).tally()


def _tally_of_captured(entry: Captured, rules: Rules) -> Tally:
    listed = Counter(card for pile in entry.piles for card in pile)
    for card, times in listed.items():
        if times > 1:
            raise RuleError("repeated_card", card=card)
    last = entry.last_trick
    if rules.last_trick and last is not None:
        has_no_trick = not entry.piles[last] if entry.is_whole_pack else entry.tricks[last] == 0
        if has_no_trick:
            raise RuleError("last_trick_without_trick", seat=last)
    if entry.is_whole_pack:
        tally = tally_of_piles(entry.piles, entry.trump, rules, last)
        for seat in SEATS:
            if entry.tricks[seat] not in (None, tally.tricks[seat]):
                raise _pile_and_tricks_differ(entry, seat)
        return tally
    counting = counting_cards(entry.trump, rules)
    wanted = counting if listed.keys() <= set(counting) else PACK
    if missing := [card for card in wanted if card not in listed]:
        raise RuleError("missing_cards", cards=missing)
    points = points_of_piles(entry.piles, entry.trump, rules, last)
    tally = Tally(points, entry.tricks, entry.trump, entry.piles, rules)
    for seat, tricks in enumerate(entry.tricks):
        if tricks is not None and len(entry.piles[seat]) > tricks * CARDS_IN_TRICK:
            raise _pile_and_tricks_differ(entry, seat)
    return tally


def _pile_and_tricks_differ(entry: Captured, seat: Seat) -> RuleError:
    count = len(entry.piles[seat])
    return RuleError("pile_and_tricks_differ", seat=seat, count=count, tricks=entry.tricks[seat])


def counting_cards(trump: Trump, rules: Rules) -> tuple[Card, ...]:
    return tuple(card for card in PACK if card.points(trump, rules))


def with_the_rest_of_the_cards(piles: Piles, seat: Seat, cards: tuple[Card, ...]) -> Piles:
    """Share out just `cards`: `seat` gets those that the other two piles leave."""
    taken = {card for each in SEATS if each != seat for card in piles[each]}
    rest = tuple(card for card in cards if card not in taken)
    return trio(
        rest if each == seat else tuple(card for card in piles[each] if card in cards)
        for each in SEATS
    )


def piles_as_taken(table: Table) -> Captured:
    return Captured(table.piles, table.final_trump, last_trick=table.leader)


def is_record(entry: Entry) -> bool:
    """Whether the cards were noted as they fell."""
    return isinstance(entry, Plays) and not entry.from_piles


def is_from_piles(entry: Entry) -> bool:
    return isinstance(entry, Plays) and entry.from_piles


def without_read_play(entry: Entry) -> Entry:
    """A play that was read from the piles gives way to those piles. Any other entry stays."""
    if not (isinstance(entry, Plays) and entry.from_piles):
        return entry
    piles = piles_as_taken(Table.after(entry.cards, leader_in(entry)))
    return replace(piles, dealer=entry.dealer, seats=entry.seats)


def reseated(entry: Entry, order: Sequence[Seat | None]) -> Entry:
    """The entry after the player in seat `order[n]` has moved to seat `n`."""
    dealer = None if entry.dealer is None else order.index(entry.dealer)
    return moved_to(entry, trio(map(order.index, entry.seats)), dealer)


def moved_to(entry: Entry, seats: Trio[Seat], dealer: Seat | None) -> Entry:
    """The entry with the players of its three places at `seats`, which may be in any order."""
    if (seats, dealer) == (entry.seats, entry.dealer):
        return entry
    places = trio(sorted(SEATS, key=seats.__getitem__))
    in_order = picked(seats, places)
    if isinstance(entry, Plays):
        moved = replace(entry, seats=in_order, dealer=dealer)
        before, after = leader_in(entry), leader_in(moved)
        if all(places[left_of(after, turn)] == left_of(before, turn) for turn in SEATS):
            return moved
        # The order of play does not survive such a change of seats; the piles do.
        entry = piles_as_taken(Table.after(entry.cards, before))
    entry = replace(entry, seats=in_order, dealer=dealer)
    if isinstance(entry, Scores):
        return replace(entry, scores=picked(entry.scores, places))
    tricks = picked(entry.tricks, places)
    if isinstance(entry, Totals):
        return replace(entry, points=picked(entry.points, places), tricks=tricks)
    last = None if entry.last_trick is None else places.index(entry.last_trick)
    return replace(entry, piles=picked(entry.piles, places), tricks=tricks, last_trick=last)
