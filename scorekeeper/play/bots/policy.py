"""The playout policy: a quick guess at a good card, learned by self-play.

A stance is where a player seems to be heading. The table of weights has a block for each stance,
and in each block a row for each kind of play. A card takes three weights from its row:

    columns  0-8   its strength in its suit
    columns  9-17  how many higher and how many lower cards of its suit are out: 0, 1, or more
    columns 18-22  when following suit, the points in the trick; otherwise, its suit's length
"""

from bisect import bisect
from math import exp
from typing import TypeAlias

from ...jazz.cards import PACK, POINTS_WITH_TRUMP, RANKS, TRUMPS, Card, Trump
from ...jazz.seats import Seat
from .engine import (
    BIT,
    CARD_COUNT_SHIFT,
    CARDS_IN,
    NOT_SET,
    POWERS,
    ROLLS,
    SUIT_OF,
    Cards,
    Holding,
)
from .weights import WEIGHTS

# Plain numbers, because looking up an enum's member is slow in a loop this hot.
STANCES = range(8)
FAR_BELOW, BELOW, LOWER_MIDDLE, UPPER_MIDDLE, ABOVE, FAR_ABOVE, NEAR_LIMIT, NEEDS_TRICK = STANCES

# Tuned by how well the stance predicts the cards that a search plays.
_FAR_SHARE_OF_POINTS_LEFT = 0.22
_NEAR_LIMIT_POINTS = 85
_CARDS_LEFT_TO_NEED_TRICK = 8


def _pull(card: Card, trump: Trump) -> int:
    """How strongly a card draws points to its holder: top cards and trumps far more than others."""
    height, top = card.strength(trump) ** 4, (len(RANKS) - 1) ** 4
    return top + 5 * height if card.suit == trump else round(top / 50) + height


def _pulls_by_mask(trump: Trump) -> list[list[int]]:
    pull_of = [_pull(card, trump) for card in PACK].__getitem__
    return [[sum(map(pull_of, cards)) for cards in suit] for suit in CARDS_IN]


_PULLS = [_pulls_by_mask(trump) for trump in TRUMPS]


def stance_of(seat: Seat, hand: Holding, unseen: Holding, piles: list[int], trump: int) -> int:
    """One of STANCES: the points that `seat` can expect, set against those of the other two."""
    shift = 8 * trump
    own, low, high = (
        piles[seat] >> shift & 255,
        piles[seat - 1] >> shift & 255,
        piles[seat - 2] >> shift & 255,
    )
    if low > high:
        low, high = high, low
    points_left = POINTS_WITH_TRUMP - own - low - high
    spades, hearts, diamonds, clubs = _PULLS[trump]
    own_pull = spades[hand[0]] + hearts[hand[1]] + diamonds[hand[2]] + clubs[hand[3]]
    their_pull = spades[unseen[0]] + hearts[unseen[1]] + diamonds[unseen[2]] + clubs[unseen[3]]
    gain = points_left * own_pull / (own_pull + their_pull)
    # The other two are taken to share the rest evenly, so only the difference in gain matters.
    level = own + gain - (points_left - gain) / 2
    far = points_left * _FAR_SHARE_OF_POINTS_LEFT
    if level < (low + high) / 2:
        if not piles[seat] and sum(map(int.bit_count, hand)) <= _CARDS_LEFT_TO_NEED_TRICK:
            return NEEDS_TRICK
        if level >= low:
            return LOWER_MIDDLE
        return FAR_BELOW if level < low - far else BELOW
    if level < high:
        return UPPER_MIDDLE
    if own + gain > _NEAR_LIMIT_POINTS:
        return NEAR_LIMIT
    return FAR_ABOVE if level > high + far else ABOVE


Traits: TypeAlias = tuple[int, int, int]

# A kind of play is a role, whether the card is a trump, and whether it beats the trick so far.
_FIRST_LEADS, _LEADS, _SECOND, _THIRD, _SETS_TRUMP, _VOID_SECOND, _VOID_THIRD = _ROLES = range(7)
_PLAIN, _PLAIN_BEATS, _TRUMP, _TRUMP_BEATS = _KINDS = range(4)
_KINDS_BY_ROLE = {
    _FIRST_LEADS: [_PLAIN],  # Before trump is set.
    _LEADS: [_PLAIN, _TRUMP],
    _SECOND: [*_KINDS],
    _THIRD: [*_KINDS],
    _SETS_TRUMP: [_TRUMP_BEATS],
    _VOID_SECOND: [_PLAIN, _TRUMP_BEATS],
    _VOID_THIRD: [_PLAIN, _TRUMP, _TRUMP_BEATS],
}
_ROWS = [(role, kind) for role, kinds in _KINDS_BY_ROLE.items() for kind in kinds]

ROW_SIZE = 23
BLOCK_SIZE = ROW_SIZE * len(_ROWS)
TABLE_SIZE = BLOCK_SIZE * len(STANCES)

_ROW_STARTS = [
    {kind: ROW_SIZE * _ROWS.index((role, kind)) for kind in _KINDS_BY_ROLE[role]} for role in _ROLES
]
_COUNTS = [mask.bit_count() for mask in range(2 * max(BIT))]
_HIGHER_COLUMN = [9 + 3 * min(count, 2) for count in _COUNTS]
_LOWER_OFFSET = [min(count, 2) for count in _COUNTS]
_LENGTH_COLUMN = [17 + min(count, 5) for count in _COUNTS]
_POINTS_COLUMN = [18 + sum(points >= step for step in (1, 10, 20)) for points in range(64)]
_NO_POWERS = [0] * len(PACK)


def _facts(card: int, trump: Trump) -> tuple[int, int, int, int, int]:
    """The card's suit, kind and strength, and the masks of the higher and lower cards."""
    suit, strength = SUIT_OF[card], PACK[card].strength(trump)
    strengths = {BIT[each]: PACK[each].strength(trump) for each in CARDS_IN[suit][-1]}
    higher = sum(bit for bit, other in strengths.items() if other > strength)
    lower = sum(bit for bit, other in strengths.items() if other < strength)
    return suit, _TRUMP if PACK[card].suit == trump else _PLAIN, strength, higher, lower


_FACTS = [[_facts(card, trump) for card in range(len(PACK))] for trump in TRUMPS]
_FACTS_AS_NEW_TRUMP = [_FACTS[suit][card] for card, suit in enumerate(SUIT_OF)]


def traits_of(
    cards: Cards,
    seat: Seat,
    hands: list[Holding],
    piles: list[int],
    trump: int,
    trick: int,
    led: int,
    best: int,
) -> list[Traits]:
    """For each of `cards`. The other two hands count only as one set of unseen cards."""
    hand, left, right = hands[seat], hands[seat - 2], hands[seat - 1]
    unseen = [left[0] | right[0], left[1] | right[1], left[2] | right[2], left[3] | right[3]]
    facts, powers, to_beat, points_column = _FACTS[trump], _NO_POWERS, 0, 0
    if not trick:
        role = _FIRST_LEADS if trump == NOT_SET else _LEADS
    elif not hand[led] and trump == NOT_SET:
        role, facts, to_beat = _SETS_TRUMP, _FACTS_AS_NEW_TRUMP, -1
    else:
        powers, is_second = POWERS[trump][led], trick >> CARD_COUNT_SHIFT == 1
        to_beat = powers[best]
        if hand[led]:
            role = _SECOND if is_second else _THIRD
            points_column = _POINTS_COLUMN[trick >> 8 * trump & 255]
        else:
            role = _VOID_SECOND if is_second else _VOID_THIRD
    block = BLOCK_SIZE * stance_of(seat, hand, unseen, piles, trump)
    row_starts, traits = _ROW_STARTS[role], []
    for card in cards:
        suit, kind, strength, higher, lower = facts[card]
        row = block + row_starts[kind + (powers[card] > to_beat)]
        rivals = _HIGHER_COLUMN[unseen[suit] & higher] + _LOWER_OFFSET[unseen[suit] & lower]
        setting = points_column or _LENGTH_COLUMN[hand[suit]]
        traits.append((row + strength, row + rivals, row + setting))
    return traits


# Rounded, so that a seed gives the same card whatever the last digit of this machine's exp().
_ODDS = [round(exp(int(tenths) / 10), 8) for tenths in WEIGHTS.split()]


def likely_card(
    roll: int,
    cards: Cards,
    seat: Seat,
    hands: list[Holding],
    piles: list[int],
    trump: int,
    trick: int,
    led: int,
    best: int,
) -> int:
    """A `Chooser` that draws each card with the product of the odds of its traits."""
    if len(cards) == 1:
        return cards[0]
    total, bounds = 0.0, []
    for first, second, third in traits_of(cards, seat, hands, piles, trump, trick, led, best):
        total += _ODDS[first] * _ODDS[second] * _ODDS[third]
        bounds.append(total)
    return cards[bisect(bounds, total * roll / ROLLS)]
