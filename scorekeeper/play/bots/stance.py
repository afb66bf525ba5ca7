"""Where a player seems to be heading, judged from their own cards and the points taken."""

from ...jazz.cards import PACK, POINTS_WITH_TRUMP, RANKS, Card, Trump
from ...jazz.seats import Seat
from .bits import CARDS_IN, TRUMPS, Holding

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
