"""Information-set Monte Carlo tree search: one tree, and a fresh guess at the deal each time."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from ...jazz.cards import PACK, PACK_INDEX, Card
from ...jazz.hand import View
from .budget import Budget
from .deals import Deals
from .endings import Endings
from .estimates import Estimate, summed_up
from .playout import Chooser, Position, draw_rolls
from .policy import likely_card
from .tree import CURIOSITY, Tree
from .twins import twins


class Search:
    """Of cards that are twins, only the first is searched and stands in `cards`."""

    def __init__(self, view: View, seed: int | None, policy: Chooser | None = likely_card) -> None:
        self.view, self.seat, self.twin_of = view, view.table.turn, twins(view)
        self.cards = tuple(dict.fromkeys(self.twin_of.values()))
        self._endings: dict[Card, Endings] = {card: Counter() for card in self.cards}
        self._random, self._deals = Random(seed), Deals(view)
        self._position = Position.of(view.table)
        self._policy = policy
        self.plant_tree(CURIOSITY)

    def plant_tree(self, curiosity: float) -> None:
        """Forget which lines of play looked best, but not how the playouts ended."""
        first_cards = tuple(PACK_INDEX[card] for card in self.cards)
        self._tree = Tree(self._position, self.seat, first_cards, self._policy, curiosity)

    @property
    def playouts(self) -> int:
        return sum(endings.total() for endings in self._endings.values())

    def endings(self, card: Card) -> Endings:
        return self._endings[self.twin_of[card]]

    def estimate(self, card: Card) -> Estimate:
        return summed_up(card, self.endings(card), self.seat)

    def ranked(self, cards: Iterable[Card]) -> tuple[Estimate, ...]:
        """Best first."""
        return tuple(sorted(map(self.estimate, cards), key=lambda each: -each.scores[self.seat]))

    def compare(self, cards: Iterable[Card], deals: int) -> None:
        """Try all of `cards` on the same deals, so that luck favours none of them."""
        searched = dict.fromkeys(self.twin_of[card] for card in cards)
        for _ in range(deals):
            hands, rolls = self._deals.draw(self._random), draw_rolls(self._position, self._random)
            for card in searched:
                copies = [hand.copy() for hand in hands]
                self._endings[card][self._tree.explore(PACK_INDEX[card], copies, rolls)] += 1

    def seek_best(self, budget: Budget) -> Card:
        """Try each card once, and then mostly those that do best."""
        self.compare(self.cards, deals=1)
        # The last tricks have so few lines of play that the search soon knows them all.
        enough = 100 << 2 * len(self.view.holding)
        for _ in budget.at_most(enough).rounds(done=self.playouts):
            card = self._tree.most_promising()
            hands, rolls = self._deals.draw(self._random), draw_rolls(self._position, self._random)
            self._endings[PACK[card]][self._tree.explore(card, hands, rolls)] += 1
        return self.ranked(self.cards)[0].card
