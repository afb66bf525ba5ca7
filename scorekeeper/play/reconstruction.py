"""Search for one legal deal and play that gives three piles and their trump.

Ranks never matter: whoever takes a trick can always have played its best card of the winning
suit. So the search runs over suit counts, which is small enough to be exhausted.
"""

import time
from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from ..jazz.cards import NO_TRUMP, Card, Suit, Trump
from ..jazz.errors import RuleError
from ..jazz.hand import Hand
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import SEATS, Seat, Trio, left_of, trio, with_seat
from ..jazz.table import winning_card
from ..jazz.tally import Piles

RECONSTRUCTION_SECONDS = 2

_SUITS = tuple(Suit)
_SEAT_GROUPS = [set(group) for size in (0, 1, 2) for group in combinations(SEATS, size)]
# Tricks in which everyone follows come first: they rule nothing out.
_PATTERNS = sorted(
    (trio(suits) for suits in product(_SUITS, repeat=len(SEATS))),
    key=lambda suits: sum(suit != suits[0] for suit in suits),
)


class _State(NamedTuple):
    piles: Trio[tuple[int, ...]]
    """Cards of each suit left in each pile."""
    leader: Seat
    voids: frozenset[tuple[Seat, Suit]]


class _Step(NamedTuple):
    winner: Seat
    suits: Trio[Suit]


def reconstruct(
    piles: Piles,
    trump: Trump,
    dealer: Seat,
    out_of_time: Callable[[], bool],
    rules: Rules = JAZZ,
    last_taker: Seat | None = None,
) -> Hand:
    """Raises `no_legal_play` when there is none, and `search_timed_out` when it cannot tell."""
    dead_ends: set[_State] = set()

    def search(state: _State) -> list[_Step] | None:
        if not any(map(any, state.piles)):
            return [] if bool(state.voids) == (trump != NO_TRUMP) else None
        if rules.last_trick and last_taker is not None and not any(state.piles[last_taker]):
            return None
        if state in dead_ends:
            return None
        if out_of_time():
            raise RuleError("search_timed_out")
        if _all_can_get_in(state, trump) and _cards_can_be_held(state):
            for step, after in _steps(state, trump):
                if (rest := search(after)) is not None:
                    return [step, *rest]
        dead_ends.add(state)
        return None

    counts = trio(
        tuple(sum(card.suit == suit for card in pile) for suit in _SUITS) for pile in piles
    )
    steps = search(_State(counts, left_of(dealer), frozenset()))
    if steps is None:
        raise RuleError("no_legal_play")
    return Hand.from_record(_with_ranks(steps, piles, trump, left_of(dealer)), dealer, rules)


def _steps(state: _State, trump: Trump) -> Iterator[tuple[_Step, _State]]:
    order = [left_of(state.leader, place) for place in SEATS]
    fullest_first = sorted(SEATS, key=lambda seat: -sum(state.piles[seat]))
    for suits in _PATTERNS:
        played = list(zip(order, suits, strict=True))
        if not state.voids.isdisjoint(played):
            continue
        failures = [(seat, suit) for seat, suit in played if suit != suits[0]]
        if failures and not state.voids and failures[0][1] != trump:
            continue
        voids = state.voids | {(seat, suits[0]) for seat, _ in failures}
        best = winning_card([Card("6", suit) for suit in suits], trump).suit
        for winner in fullest_first:
            if (winner, best) not in played:
                continue
            pile = zip(_SUITS, state.piles[winner], strict=True)
            left = tuple(count - suits.count(suit) for suit, count in pile)
            if min(left) >= 0:
                after = _State(with_seat(state.piles, winner, left), winner, voids)
                yield _Step(winner, suits), after


def _all_can_get_in(state: _State, trump: Trump) -> bool:
    """Whoever has tricks to come must take one that they did not lead: by a trump, or following."""
    return all(
        any(
            count >= (1 if suit == trump else 2) and (seat, suit) not in state.voids
            for suit, count in zip(_SUITS, pile, strict=True)
        )
        for seat, pile in enumerate(state.piles)
        if any(pile) and seat != state.leader
    )


def _cards_can_be_held(state: _State) -> bool:
    """Hall's condition: no group of seats must hold more cards than it has room for."""
    remaining = [sum(counts) for counts in zip(*state.piles, strict=True)]
    room = sum(remaining) // len(SEATS)
    holders = [{seat for seat in SEATS if (seat, suit) not in state.voids} for suit in _SUITS]
    return all(
        sum(count for count, able in zip(remaining, holders, strict=True) if able <= group)
        <= room * len(group)
        for group in _SEAT_GROUPS
    )


def _with_ranks(steps: list[_Step], piles: Piles, trump: Trump, leader: Seat) -> list[Card]:
    unplayed = [list(pile) for pile in piles]
    plays: list[Card] = []
    trump_so_far: Trump | None = None
    for winner, suits in steps:
        trick = []
        for suit in suits:
            trick.append(next(card for card in reversed(unplayed[winner]) if card.suit == suit))
            unplayed[winner].remove(trick[-1])
        if len(set(suits)) > 1:
            trump_so_far = trump
        best, place = trick.index(winning_card(trick, trump_so_far)), left_of(winner, -leader)
        trick[best], trick[place] = trick[place], trick[best]
        plays += trick
        leader = winner
    return plays


def reconstruct_in_time(
    piles: Piles, trump: Trump, dealer: Seat, rules: Rules = JAZZ, last_taker: Seat | None = None
) -> Hand:
    deadline = time.monotonic() + RECONSTRUCTION_SECONDS
    return reconstruct(piles, trump, dealer, lambda: time.monotonic() > deadline, rules, last_taker)
