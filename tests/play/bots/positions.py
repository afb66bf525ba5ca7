"""Hands for the computer players' tests."""

from dataclasses import replace
from itertools import product
from random import Random

from scorekeeper.formats.notation import parse_cards
from scorekeeper.jazz.cards import PACK, Suit, in_pack_order
from scorekeeper.jazz.hand import Hand, View
from scorekeeper.jazz.rules import Rules
from scorekeeper.jazz.seats import SEATS, left_of, right_of, trio, with_seat
from scorekeeper.jazz.table import Table

EVERY_COUNTING = [
    Rules(hundred_loses=hundred_loses, last_trick=last_trick, eights=eights)
    for hundred_loses, last_trick, eights in product((False, True), (0, 5), (0, 8))
]


def under(rules, hand):
    return Hand(hand.deal, replace(hand.table, rules=rules))


def played_hand(seed):
    return Hand.dealt(seed % 3, seed).played_out_at_random(Random(seed))


def played_hand_without_trump(seed):
    """Everyone holds three of each suit, so nobody ever fails to follow."""
    random = Random(seed)
    pack = [card for suit in Suit for card in random.sample([c for c in PACK if c.suit == suit], 9)]
    deal = trio(in_pack_order(pack[seat::3]) for seat in SEATS)
    return Hand(deal, Table(seed % 3)).played_out_at_random(random)


def view_of(holding, plays=""):
    return View(parse_cards(holding), Table.after(parse_cards(plays)))


def with_hidden_cards_swapped(hand):
    """The same table, after the two players not to move trade a card of each suit both hold."""
    left, right = left_of(hand.table.turn), right_of(hand.table.turn)
    swaps = {}
    for suit in Suit:
        ours, theirs = ([c for c in hand.holding(seat) if c.suit == suit] for seat in (left, right))
        if ours and theirs:
            swaps |= {ours[0]: theirs[0], theirs[0]: ours[0]}
    assert swaps
    deal = hand.deal
    for seat in (left, right):
        deal = with_seat(deal, seat, in_pack_order(swaps.get(card, card) for card in deal[seat]))
    return replace(hand, deal=deal)


def finished_with(hand, card):
    return hand.play(card).played_out_at_random(Random(0))
