"""Information-set Monte Carlo tree search: one tree, and a fresh guess at the deal each time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, takewhile
from math import sqrt
from random import Random
from time import perf_counter
from typing import NamedTuple

from ...jazz.cards import NO_TRUMP, PACK, PACK_INDEX, TRICKS_IN_HAND, Card, Trump, in_pack_order
from ...jazz.errors import RuleError
from ...jazz.hand import View
from ...jazz.scoring import STAKES
from ...jazz.seats import SEATS, Seat, Trio, left_of, right_of, trio
from .engine import (
    Cards,
    Chooser,
    Ending,
    Endings,
    Holding,
    Position,
    draw_rolls,
    pack_mask,
    play_out,
    split_by_suit,
)
from .policy import likely_card

# Part of the time is kept for the last playout and for summing up.
_SHARE_FOR_PLAYOUTS = 0.96


@dataclass(frozen=True)
class Budget:
    """Playouts until a deadline or up to a number, whichever comes first. None is no limit."""

    deadline: float | None
    playouts: int | None

    @classmethod
    def of(cls, seconds: float, iterations: int | None) -> "Budget":
        """Starting now. With `iterations` the clock plays no part, so a search can be repeated."""
        if iterations is not None:
            return cls(None, iterations)
        return cls(perf_counter() + seconds * _SHARE_FOR_PLAYOUTS, None)

    def at_most(self, playouts: int) -> "Budget":
        if self.playouts is not None and self.playouts <= playouts:
            return self
        return replace(self, playouts=playouts)

    def rounds(self, *, done: int) -> Iterator[int]:
        """Count on from the playouts that are `done`, while the budget lasts."""
        return takewhile(self._allows, count(done))

    def _allows(self, done: int) -> bool:
        if self.playouts is not None and done >= self.playouts:
            return False
        return self.deadline is None or perf_counter() < self.deadline


class Deals:
    """All the deals that fit a view: nobody holds a suit that they have failed to follow."""

    def __init__(self, view: View) -> None:
        table = view.table
        self._left, self._right = left_of(table.turn), right_of(table.turn)
        unseen = [card for card in PACK if card not in view.holding and card not in table.plays]
        self._holding, self._unseen = split_by_suit(pack_mask(view.holding)), pack_mask(unseen)

        def denied(seat: Seat) -> int:
            return pack_mask(card for card in unseen if table.void(seat, card.suit))

        self._only_left, only_right = denied(self._right), denied(self._left)
        self._free = self._unseen & ~self._only_left & ~only_right
        self._free_bits = [1 << at for at in range(len(PACK)) if self._free >> at & 1]
        held_by_left = TRICKS_IN_HAND - len(table.played_by(self._left))
        self._wanted = held_by_left - self._only_left.bit_count()
        if self._only_left & only_right or not 0 <= self._wanted <= len(self._free_bits):
            raise RuleError("no_such_deal")

    def draw(self, random: Random) -> list[Holding]:
        """What each seat holds in one of the deals. All are equally likely."""
        # Toss a coin for each free card, then move cards at random until the count is right.
        drawn = random.getrandbits(len(PACK)) & self._free
        while surplus := drawn.bit_count() - self._wanted:
            bit = self._free_bits[int(random.random() * len(self._free_bits))]
            drawn = drawn & ~bit if surplus > 0 else drawn | bit
        left = drawn | self._only_left
        hands = [self._holding.copy()] * len(SEATS)
        hands[self._left] = split_by_suit(left)
        hands[self._right] = split_by_suit(self._unseen - left)
        return hands


_WIDEST_STAKE = max(abs(own) for own, _ in STAKES.values())


class Estimate(NamedTuple):
    card: Card
    scores: Trio[float]
    """Each seat's expected score for the hand if `card` is played."""
    error: float
    """The standard error of the expected score of the player to move."""


def summed_up(card: Card, endings: Endings, seat: Seat) -> Estimate:
    playouts = endings.total()
    counts = [(ending.verdict.scores, times) for ending, times in endings.items()]
    means = trio(sum(scores[each] * times for scores, times in counts) / playouts for each in SEATS)
    squares = sum((scores[seat] - means[seat]) ** 2 * times for scores, times in counts)
    # One outlier is added, so that a few playouts that happen to agree do not look certain.
    return Estimate(card, means, sqrt(squares + _WIDEST_STAKE**2) / playouts)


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
