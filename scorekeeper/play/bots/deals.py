"""Guesses at the hidden cards."""

from random import Random

from ...jazz.cards import PACK, TRICKS_IN_HAND
from ...jazz.errors import RuleError
from ...jazz.hand import View
from ...jazz.seats import SEATS, Seat, left_of, right_of
from .bits import Holding, pack_mask, split_by_suit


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
