"""Cards that it can make no difference to choose between."""

from ...jazz.cards import NO_TRUMP, PACK, Card, Trump, in_pack_order
from ...jazz.hand import View


def twins(view: View) -> dict[Card, Card]:
    """For each legal card, in pack order, the first card that is its equal in every way."""
    table = view.table
    gone = {*view.holding, *table.plays} - set(table.open_trick)
    rivals = [card for card in PACK if card not in gone]

    def effect(card: Card, trump: Trump) -> tuple[int, int]:
        in_suit = (rival for rival in rivals if rival.suit == card.suit)
        beaten = sum(rival.strength(trump) < card.strength(trump) for rival in in_suit)
        return card.points(trump, table.rules), beaten

    first_with: dict[object, Card] = {}
    found = {}
    for card in in_pack_order(view.legal_cards):
        # Until trump is set, the card's suit may end up as trump or as plain.
        trumps: list[Trump] = [table.trump] if table.trump else [card.suit, NO_TRUMP]
        nature = card.suit, *(effect(card, trump) for trump in trumps)
        found[card] = first_with.setdefault(nature, card)
    return found
