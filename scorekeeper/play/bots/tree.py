"""The search tree: what has been learned about each line of play, over all the deals tried."""

from math import sqrt

from ...jazz.seats import SEATS, Seat
from .bits import Holding
from .endings import Ending
from .playout import Cards, Chooser, Position, play_out

# How much a card that has seldom been tried is preferred to one that has scored well.
CURIOSITY = 2.5
_CURIOSITY_AT_ROOT = 4.0


class _Node:
    """`seat` plays a card, after the cards of the nodes above it."""

    __slots__ = ("curiosity", "promise", "replies", "seat", "total", "visits")

    def __init__(self, seat: Seat, curiosity: float) -> None:
        self.seat, self.curiosity = seat, curiosity
        self.visits, self.total, self.promise = 0, 0, 0.0
        self.replies: dict[int, _Node] = {}


class Tree:
    """Each seat picks the card that looks best for itself, and every playout adds one choice.

    Beyond the tree all three play by `policy`, or at random if there is none.
    """

    def __init__(
        self, position: Position, seat: Seat, cards: Cards, policy: Chooser | None, curiosity: float
    ) -> None:
        self._position, self._curiosity = position, curiosity
        self._roots = {card: _Node(seat, _CURIOSITY_AT_ROOT) for card in cards}
        self._beyond = [policy] * len(SEATS)
        self._choosers: list[Chooser | None] = []
        self._path: list[_Node] = []
        self._first_card = cards[0]

    def most_promising(self) -> int:
        """Among the first cards, once each has been tried."""
        return max(self._roots, key=lambda card: self._roots[card].promise)

    def explore(self, card: int, hands: list[Holding], rolls: tuple[int, ...]) -> Ending:
        """Play one deal to its end, starting with `card`, and learn from its scores."""
        self._first_card, self._path = card, []
        self._choosers = [self._descend] * len(SEATS)
        ending = play_out(self._position, hands, rolls, self._choosers)
        scores = ending.verdict.scores
        for node in self._path:
            node.visits = visits = node.visits + 1
            node.total = total = node.total + scores[node.seat]
            node.promise = total / visits + node.curiosity / sqrt(visits)
        return ending

    def _descend(self, roll: int, cards: Cards, seat: Seat, *_: object) -> int:
        path = self._path
        if not path:
            path.append(self._roots[self._first_card])
            return self._first_card
        replies, best, promise = path[-1].replies, cards[0], float("-inf")
        for card in cards:
            if card not in replies:
                return self._grow(replies, roll, cards, seat)
            if replies[card].promise > promise:
                best, promise = card, replies[card].promise
        path.append(replies[best])
        return best

    def _grow(self, replies: dict[int, _Node], roll: int, cards: Cards, seat: Seat) -> int:
        untried = [card for card in cards if card not in replies]
        card = untried[roll % len(untried)]
        replies[card] = node = _Node(seat, self._curiosity)
        self._path.append(node)
        if len(cards) > 1:
            self._choosers[:] = self._beyond
        return card
