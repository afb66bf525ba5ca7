"""What the felt shows of a hand. Cards that are not in a `Felt` never reach a page."""

from collections.abc import Collection
from typing import NamedTuple

from ..jazz.cards import Card, in_hand_order
from ..jazz.hand import Hand
from ..jazz.seats import SEATS, Seat, Trio, left_of
from ..jazz.table import Table
from ..play.so_far import is_near_limit, would_lose
from ..wording.language import gettext as _


class SeatView(NamedTuple):
    seat: Seat
    points: int
    holding: tuple[Card, ...] | None
    """None when the cards are face down."""
    card_count: int
    played: Card | None
    took_trick: bool
    would_lose: bool
    is_near_limit: bool


class Felt(NamedTuple):
    places: list[SeatView]
    """From the near side of the table, clockwise."""
    table: Table
    trick_number: int
    sets_trump: bool
    caption: str


def trick_on_show(table: Table) -> tuple[int, dict[Seat, Card], Seat | None]:
    """Its number, cards and winner. A finished trick stays until the next card is led."""
    if table.open_trick or not table.tricks:
        number, leader, cards, winner = table.trick_number, table.leader, table.open_trick, None
    else:
        number, (leader, cards, winner) = len(table.tricks), table.tricks[-1]
    return number, {left_of(leader, at): card for at, card in enumerate(cards)}, winner


def caption(table: Table, names: Trio[str]) -> str:
    if table.is_over:
        return _("%(name)s takes the last trick", name=names[table.leader])
    if table.open_trick:
        return _("%(name)s to play", name=names[table.turn])
    if table.tricks:
        return _("%(name)s takes the trick, and leads", name=names[table.turn])
    return _("%(name)s leads", name=names[table.turn])


def felt(hand: Hand, names: Trio[str], near: Seat, shown: Collection[Seat] = SEATS) -> Felt:
    table = hand.table
    number, played, winner = trick_on_show(table)
    points, losers = table.points, would_lose(table)
    places = []
    for seat in (left_of(near, steps) for steps in SEATS):
        holding = in_hand_order(hand.holding(seat), table.trump)
        places.append(
            SeatView(
                seat=seat,
                points=points[seat],
                holding=holding if seat in shown else None,
                card_count=len(holding),
                played=played.get(seat),
                took_trick=seat == winner,
                would_lose=seat in losers,
                is_near_limit=is_near_limit(points[seat], table.rules),
            )
        )
    sets_trump = table.trump_setter is not None and table.trump_setter.trick == number
    return Felt(places, table, number, sets_trump, caption(table, names))
