"""What the playout policy notices about a card, as places in its table of weights.

The table has a block for each stance, and in each block a row for each kind of play. A card takes
three weights from its row:

    columns  0-8   its strength in its suit
    columns  9-17  how many higher and how many lower cards of its suit are out: 0, 1, or more
    columns 18-22  when following suit, the points in the trick; otherwise, its suit's length
"""

from typing import TypeAlias

from ...jazz.cards import PACK, Trump
from ...jazz.seats import Seat
from .bits import BIT, CARDS_IN, NOT_SET, POWERS, SUIT_OF, TRUMPS, Holding
from .counting import CARD_COUNT_SHIFT
from .playout import Cards
from .stance import STANCES, stance_of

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
