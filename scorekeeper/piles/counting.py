"""From the possible layouts to an entry, or to the one question that must be asked first."""

from collections.abc import Mapping, Sequence

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card, Trump, points_of
from ..jazz.entries import Captured, Totals, counting_cards
from ..jazz.errors import RuleError
from ..jazz.rules import Rules
from ..jazz.seats import SEATS, Seat, Trio, picked, trio
from ..jazz.table import with_last_trick
from ..jazz.tally import Piles
from .layouts import Layout, Pile


def certain_places(possible: Sequence[Layout]) -> dict[Card, Pile]:
    piles = {card: set().union(*(each.piles_of(card) for each in possible)) for card in PACK}
    return {card: min(found) for card, found in piles.items() if len(found) == 1}


def piles_by_player(places: Mapping[Card, Pile], pile_of: Trio[Pile]) -> Piles:
    return trio(tuple(card for card in places if places[card] == pile) for pile in pile_of)


def counted(
    possible: Sequence[Layout], pile_of: Trio[Pile], trump: Trump, rules: Rules, last: Seat | None
) -> Captured | Totals:
    """As much as is certain: every card, those that count, or only the points.

    `pile_of` gives each player's pile.
    """
    certain = certain_places(possible)
    outcomes = {_outcome(each, trump, rules) for each in possible}
    if len(outcomes) > 1 or not (outcome := outcomes.pop()):
        raise RuleError("owner_needed", card=_worth_asking(possible, certain, trump, rules))
    piles = piles_by_player(certain, pile_of)
    if len(certain) == len(PACK):
        return Captured(piles, trump, last_trick=last)
    sizes = zip(*(picked(each.sizes, pile_of) for each in possible), strict=True)
    tricks = trio(each[0] // CARDS_IN_TRICK if len(set(each)) == 1 else None for each in sizes)
    counting = counting_cards(trump, rules)
    if certain.keys() >= set(counting):
        known = piles_by_player({card: certain[card] for card in counting}, pile_of)
        return Captured(known, trump, tricks, last_trick=last)
    return Totals(with_last_trick(picked(outcome[0], pile_of), rules, last), tricks, trump)


def _outcome(layout: Layout, trump: Trump, rules: Rules) -> tuple[Trio[int], Trio[bool]] | None:
    """Each pile's points, and whether it holds a trick. None if the points are open."""
    values = {card.points(trump, rules) for card in layout.unplaced}
    if len(values) > 1 and max(layout.room) < sum(layout.room):
        return None
    left = points_of(layout.unplaced, trump, rules)
    placed = piles_by_player(layout.placed, SEATS)
    points = trio(
        points_of(placed[pile], trump, rules) + left * layout.room[pile] // max(1, sum(layout.room))
        for pile in SEATS
    )
    return points, trio(size > 0 for size in layout.sizes)


def _worth_asking(
    possible: Sequence[Layout], certain: Mapping[Card, Pile], trump: Trump, rules: Rules
) -> Card:
    """The card whose answer, if it is the likeliest one, leaves the least doubt."""
    best = possible[0]

    def doubt_left(card: Card) -> tuple[int, int]:
        answer = min(best.piles_of(card))
        left = [each for each in possible if answer in each.piles_of(card)]
        outcomes = {_outcome(each, trump, rules) for each in left}
        return len(outcomes) + (None in outcomes), -card.points(trump, rules)

    return min((card for card in PACK if card not in certain), key=doubt_left)
