from collections import Counter
from random import Random

import pytest

from scorekeeper.jazz.cards import PACK
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.seats import SEATS
from scorekeeper.play.bots import Level, advise, choose
from scorekeeper.play.bots.engine import CARDS_IN
from scorekeeper.play.bots.search import Deals

from .positions import played_hand, view_of

IMPOSSIBLE_VIEWS = {
    "both are void in a suit that is not used up": view_of(
        "7C 8C 8H 9H 10H JH QH KH AH 6D 7D", "AS 6C 6H AC 9C"
    ),
    "one is void in too many suits to fill a hand": view_of(
        "6C 7C 8C 9C 10C JC QC KC AC", "AS 6S 6H 7H AH 8H AD 6D 9H 10H"
    ),
}


def cards_of(holding):
    return tuple(PACK[card] for suit, mask in enumerate(holding) for card in CARDS_IN[suit][mask])


@pytest.mark.parametrize("seed", range(12))
def test_a_guessed_deal_fits_all_that_the_player_knows(seed):
    finished, random = played_hand(seed), Random(seed)
    for position in range(len(PACK)):
        hand = finished.rewound(position)
        table, deals = hand.table, Deals(hand.view)
        for _ in range(3):
            guess = [cards_of(holding) for holding in deals.draw(random)]
            assert guess[table.turn] == hand.view.holding
            assert sorted(sum(guess, table.plays)) == sorted(PACK)
            for seat in SEATS:
                assert len(guess[seat]) == len(hand.holding(seat))
                assert not any(table.void(seat, card.suit) for card in guess[seat])


def test_every_deal_that_fits_is_equally_likely():
    deals, random = Deals(played_hand(0).rewound(27).view), Random(1)
    counts = Counter(str(deals.draw(random)) for _ in range(8000))
    assert len(counts) > 3
    assert list(counts.values()) == pytest.approx([8000 / len(counts)] * len(counts), rel=0.15)


@pytest.mark.parametrize("view", IMPOSSIBLE_VIEWS.values(), ids=IMPOSSIBLE_VIEWS)
def test_a_view_that_no_deal_fits_is_refused(view):
    for level in Level:
        with pytest.raises(RuleError, match="no_such_deal"):
            choose(view, level, iterations=5)
    with pytest.raises(RuleError, match="no_such_deal"):
        advise(view)
