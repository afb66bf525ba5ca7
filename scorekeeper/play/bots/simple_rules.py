"""The easy player: take one trick, then stay low; once that has failed, stay ahead."""

from ...jazz.cards import CARDS_IN_TRICK, Card, in_pack_order
from ...jazz.hand import View
from ...jazz.table import Table, winning_card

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
