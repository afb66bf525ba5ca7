"""Information-set Monte Carlo tree search: one tree, and a fresh guess at the deal each time."""

from collections import Counter
from random import Random

from ..jazz.cards import PACK_INDEX, Card
from ..jazz.hand import View
from ..jazz.scoring import Verdict
from .budget import Budget
from .deals import Deals
from .playout import Chooser, Position, draw_rolls
from .policy import likely_card
from .tree import Tree
from .twins import twins


def search(
    view: View,
    budget: Budget,
    seed: int | None,
    *,
    evenly: bool = False,
    policy: Chooser | None = likely_card,
) -> dict[Card, Counter[Verdict]]:
    """How the hand ended after each legal card, in pack order. Each is tried at least once.

    Most playouts go to the cards that do best, unless they are to be shared `evenly`.
    """
    random, deals, position = Random(seed), Deals(view), Position.of(view.table)
    twin_of = {card: PACK_INDEX[twin] for card, twin in twins(view).items()}
    endings: dict[int, Counter[Verdict]] = {twin: Counter() for twin in twin_of.values()}
    cards = tuple(endings)
    tree = Tree(position, view.table.turn, cards, policy)
    for done in budget.at_most(_enough_playouts(view)).rounds(at_least=len(cards)):
        in_turn = evenly or done < len(cards)
        card = cards[done % len(cards)] if in_turn else tree.most_promising()
        endings[card][tree.explore(card, deals.draw(random), draw_rolls(position, random))] += 1
    return {card: endings[twin] for card, twin in twin_of.items()}


def _enough_playouts(view: View) -> int:
    """The last tricks have so few lines of play that the search soon knows them all."""
    return 100 << 2 * len(view.holding)
