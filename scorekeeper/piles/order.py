"""The play that the order of the cards in the piles tells of."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card, Trump
from ..jazz.seats import SEATS, Seat, Trio, trio, with_seat
from ..jazz.table import IllegalCardError, Table
from ..jazz.tally import Piles
from .fans import WIDEST_STEP, gap, other_corners
from .layouts import Layout, Pile
from .sightings import SURE, Sighting

Tricks = list[Sequence[Card]]


def piles_in_order(layout: Layout, pile_of: Trio[Pile]) -> Piles | None:
    """Each player's cards from the bottom of the fan up, if all lie where that can be seen."""
    piles = trio(_in_order(layout, pile) for pile in pile_of)
    return piles if sum(map(len, piles)) == len(PACK) else None


def may_hide_a_pile(layout: Layout) -> bool:
    """Two piles that touch can pass for one, but not for one unbroken fan."""
    return any(_widest_step(layout, pile) > WIDEST_STEP for pile in layout.in_view)


def _row(layout: Layout, pile: Pile) -> dict[Sighting, Card]:
    """From one end of the fan to the other."""
    read = [
        (each, card) for card, each in layout.naming.cards.items() if layout.placed[card] == pile
    ]
    down = sum(each.down for each, _ in read) or 1
    return dict(sorted(read, key=lambda pair: -(pair[0].at / down).imag))


def _widest_step(layout: Layout, pile: Pile) -> float:
    steps = pairwise(_row(layout, pile))
    return max((gap(*each, layout.fans[pile][0].card_width) for each in steps), default=0)


def _in_order(layout: Layout, pile: Pile) -> tuple[Card, ...]:
    if not (row := _row(layout, pile)) or _widest_step(layout, pile) > 1:
        return ()
    # A pack with four indices can be fanned either way. The top card shows the most of them.
    named = layout.naming.cards.values()
    seen = layout.fans[pile][0].picture.sightings
    spare = [each for each in seen if each.sureness >= SURE and each not in named]
    first, last = (len(other_corners(list(row)[end], spare)) for end in (0, -1))
    return tuple(reversed(row.values()) if first > last else row.values())


def only_play(piles: Piles, leader: Seat, trump: Trump) -> Table | None:
    """The one legal play, if the three have stacked their tricks in the same way.

    Were each allowed a way of their own, about half of all hands would have several plays.
    """
    found = {
        table
        for tricks_way, cards_way in product((1, -1), repeat=2)
        for table in _plays(
            Table(leader), trio(_tricks(pile, tricks_way, cards_way) for pile in piles)
        )
        if table.final_trump == trump
    }
    return found.pop() if len(found) == 1 else None


def _tricks(pile: Sequence[Card], tricks_way: int, cards_way: int) -> Tricks:
    starts = range(0, len(pile), CARDS_IN_TRICK)[::tricks_way]
    return [pile[start : start + CARDS_IN_TRICK][::cards_way] for start in starts]


def _plays(table: Table, left: Trio[Tricks]) -> Iterator[Table]:
    if table.is_over:
        yield table
    for seat in (each for each in SEATS if left[each]):
        after = table
        try:
            for card in left[seat][0]:
                after = after.play(card)
        except IllegalCardError:
            continue
        if after.leader == seat:
            yield from _plays(after, with_seat(left, seat, left[seat][1:]))
