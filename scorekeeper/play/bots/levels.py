"""The three levels of play. Easy takes one trick and stays low; if that fails, it stays ahead."""

from enum import StrEnum

from ...jazz.cards import CARDS_IN_TRICK, Card, in_pack_order
from ...jazz.hand import View
from ...jazz.table import Table, winning_card
from .search import Budget, Search

# Past this, more points are likelier to end over the limit than to help.
_ENOUGH_POINTS = 70


def simple_card(view: View) -> Card:
    table, legal = view.table, in_pack_order(view.legal_cards)

    def height(card: Card) -> tuple[bool, int]:
        return card.suit == table.trump, card.strength(table.trump)

    def worth(card: Card) -> tuple[int, tuple[bool, int]]:
        return card.points(table.trump), height(card)

    if not table.open_trick:
        return max(legal, key=height) if _wants_trick(table) else min(legal, key=height)
    winners = [card for card in legal if _holds_trick(table, card)]
    losers = [card for card in legal if card not in winners]
    if not _wants_trick(table):
        return max(losers, key=worth) if losers else min(winners, key=worth)
    if not winners:
        return min(losers, key=worth)
    is_last = len(table.open_trick) == CARDS_IN_TRICK - 1
    return min(winners, key=height) if is_last else max(winners, key=height)


def _wants_trick(table: Table) -> bool:
    own = table.points[table.turn]
    is_above_average = own * len(table.points) > sum(table.points)
    return not table.tricks_taken[table.turn] or (is_above_average and own < _ENOUGH_POINTS)


def _holds_trick(table: Table, card: Card) -> bool:
    return winning_card((*table.open_trick, card), table.play(card).trump) == card


_MEDIUM_PLAYOUTS = 100


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


def choose(
    view: View,
    level: Level,
    *,
    seconds: float = 0.25,
    iterations: int | None = None,
    seed: int | None = None,
) -> Card:
    """`seconds` caps the thinking time, unless `iterations` fixes the number of playouts."""
    budget, is_medium = Budget.of(seconds, iterations), level == Level.MEDIUM
    # Made first, since it refuses a view that no deal fits.
    search = Search(view, seed, policy=None) if is_medium else Search(view, seed)
    if level == Level.EASY:
        return simple_card(view)
    if len(search.cards) == 1:
        return search.cards[0]
    return search.seek_best(budget.at_most(_MEDIUM_PLAYOUTS) if is_medium else budget)
