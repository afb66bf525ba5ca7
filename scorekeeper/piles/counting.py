"""From the possible layouts to an entry, or to the one question that must be asked first."""

from collections.abc import Callable, Mapping, Sequence

from ..jazz.cards import CARDS_IN_TRICK, PACK, TRUMPS, Card, Trump, points_of
from ..jazz.entries import Captured, Entry, Totals, counting_cards, without_read_play
from ..jazz.errors import RuleError
from ..jazz.rules import Rules
from ..jazz.seats import SEATS, Seat, Trio, trio
from ..jazz.table import with_last_trick
from ..jazz.tally import Piles
from .layouts import Layout, Pile

MAX_QUESTIONS = 3

Told = Mapping[Card, Pile]
_Outcome = tuple[Trio[int], Trio[bool]] | None


def certain_places(possible: Sequence[Layout]) -> dict[Card, Pile]:
    piles = {card: set().union(*(each.piles_of(card) for each in possible)) for card in PACK}
    return {card: min(found) for card, found in piles.items() if len(found) == 1}


def as_piles(places: Mapping[Card, Pile]) -> Piles:
    return trio(tuple(card for card in places if places[card] == pile) for pile in SEATS)


def counted(
    possible_if: Callable[[Told], Sequence[Layout]],
    told: Told,
    trump: Trump,
    rules: Rules,
    last: Seat | None,
) -> Captured | Totals:
    """As much as is certain: every card, those that count, or only the points.

    `possible_if` gives the layouts that fit some answers, with each player's pile at their place.
    """
    possible = possible_if(told)
    if not (outcome := _certain_outcome(possible, trump, rules)):
        raise RuleError("owner_needed", card=_next_question(possible_if, told, trump, rules))
    certain = certain_places(possible)
    if len(certain) == len(PACK):
        return Captured(as_piles(certain), trump, last_trick=last)
    sizes = zip(*(each.sizes for each in possible), strict=True)
    tricks = trio(each[0] // CARDS_IN_TRICK if len(set(each)) == 1 else None for each in sizes)
    counting = counting_cards(trump, rules)
    if certain.keys() >= set(counting):
        known = as_piles({card: certain[card] for card in counting})
        return Captured(known, trump, tricks, last_trick=last)
    return Totals(with_last_trick(outcome[0], rules, last), tricks, trump)


def points_by_trump(possible: Sequence[Layout], rules: Rules) -> list[Trio[int]] | None:
    """Each pile's points under each trump. None if any trump would lead to a question."""
    outcomes = [_certain_outcome(possible, trump, rules) for trump in TRUMPS]
    return [each[0] for each in outcomes if each] if all(outcomes) else None


def _certain_outcome(possible: Sequence[Layout], trump: Trump, rules: Rules) -> _Outcome:
    first = _outcome(possible[0], trump, rules)
    return first if all(_outcome(each, trump, rules) == first for each in possible[1:]) else None


def _outcome(layout: Layout, trump: Trump, rules: Rules) -> _Outcome:
    """Each pile's points, and whether it holds a trick. None if the points are open."""
    values = {card.points(trump, rules) for card in layout.unplaced}
    if len(values) > 1 and max(layout.room) < sum(layout.room):
        return None
    left, placed = points_of(layout.unplaced, trump, rules), as_piles(layout.placed)
    points = trio(
        points_of(placed[pile], trump, rules) + left * layout.room[pile] // max(1, sum(layout.room))
        for pile in SEATS
    )
    return points, trio(size > 0 for size in layout.sizes)


def _next_question(
    possible_if: Callable[[Told], Sequence[Layout]], told: Told, trump: Trump, rules: Rules
) -> Card:
    """Gives up at once if even the likeliest answers would take too many questions."""
    supposed = dict(told)
    while not _certain_outcome(possible := possible_if(supposed), trump, rules):
        if len(supposed) >= MAX_QUESTIONS:
            raise RuleError("many_in_doubt")
        card = _worth_asking(possible, trump, rules)
        supposed[card] = min(possible[0].piles_of(card))
    return list(supposed)[len(told)]


def _worth_asking(possible: Sequence[Layout], trump: Trump, rules: Rules) -> Card:
    """The card whose answer, if it is the likeliest one, leaves the least doubt."""
    outcomes = [(each, _outcome(each, trump, rules)) for each in possible]
    certain = certain_places(possible)

    def doubt_left(card: Card) -> tuple[int, int]:
        answer = min(possible[0].piles_of(card))
        left = {outcome for each, outcome in outcomes if answer in each.piles_of(card)}
        return len(left) + (None in left), -card.points(trump, rules)

    return min((card for card in PACK if card not in certain), key=doubt_left)


def is_same_as(entry: Entry, layout: Layout, rules: Rules) -> bool:
    """Whether an earlier hand had these piles, whoever took them."""
    entry = without_read_play(entry)
    if isinstance(entry, Captured):
        places = [{layout.placed[c] for c in pile if c in layout.placed} for pile in entry.piles]
        taken = [min(each) for each in places if each]
        return all(len(each) <= 1 for each in places) and len(set(taken)) == len(taken)
    if isinstance(entry, Totals) and entry.trump and None not in entry.tricks:
        if not (outcome := _outcome(layout, entry.trump, rules)):
            return False
        tricks = [size // CARDS_IN_TRICK for size in layout.sizes]
        earlier = sorted(zip(entry.points, entry.tricks, strict=True))
        ways = (with_last_trick(outcome[0], rules, last) for last in SEATS)
        return any(sorted(zip(points, tricks, strict=True)) == earlier for points in ways)
    return False
