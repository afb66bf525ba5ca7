"""The players that the levels are measured against."""

from random import Random

from scorekeeper.jazz.cards import PACK_INDEX, Card
from scorekeeper.jazz.hand import View
from scorekeeper.play.bots.engine import BIT, SUIT_OF, Position, draw_rolls, play_out
from scorekeeper.play.bots.search import Deals

FLAT_PLAYOUTS = 200


def random_card(view: View, seed: int) -> Card:
    return Random(seed).choice(view.legal_cards)


def flat_monte_carlo(view: View, seed: int) -> Card:
    """Share the random playouts evenly among the legal cards, and play the best on average."""
    legal, seat = view.legal_cards, view.table.turn
    if len(legal) == 1:
        return legal[0]
    random, deals = Random(seed), Deals(view)

    def total_score(card: Card) -> int:
        after, index, total = Position.of(view.table.play(card)), PACK_INDEX[card], 0
        for _ in range(FLAT_PLAYOUTS // len(legal)):
            hands = deals.draw(random)
            hands[seat][SUIT_OF[index]] -= BIT[index]
            total += play_out(after, hands, draw_rolls(after, random)).verdict.scores[seat]
        return total

    # Shuffled, so that a tie favours no card.
    return max(random.sample(legal, len(legal)), key=total_score)
