"""What the app makes of pictures, given a player who answers its questions truly."""

from functools import partial
from typing import NamedTuple

from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.rules import JAZZ
from scorekeeper.piles.counting import counted
from scorekeeper.piles.layouts import Layout
from scorekeeper.piles.order import may_hide_a_pile
from scorekeeper.piles.sightings import in_use
from scorekeeper.piles.view import TableView


class Scored(NamedTuple):
    entry: object
    layout: Layout
    asked: list[str]
    """The cards asked about, "heaps" if the grouping was, and "no trick"."""


def view_of(pictures, has_three_piles=False):
    if pictures[-1].refusal:
        raise pictures[-1].refusal
    return TableView(in_use(pictures), has_three_piles)


def score(pictures, piles, trump, has_three_piles=False):
    """`piles` are the true ones, in notation. Raises the advice if the app gives no score."""
    owner = {card: seat for seat, pile in enumerate(piles) for card in pile}
    view = view_of(pictures, has_three_piles)
    seats = []
    for heap in view.heaps:
        # A player names a heap by most of its cards. Only one who is asked about the heaps notices
        # that an outline takes in another player's cards, and then not a single card.
        owners = [owner.get(str(each.card), 0) for each in heap.cards]
        seats.append(max(owners, key=owners.count))
        if not view.as_piles and len(owners) - owners.count(seats[-1]) > 1:
            raise RuleError("piles_too_close")
    if view.as_piles and len(set(seats)) < len(seats):
        raise AssertionError("One pile was taken for two, with no question")
    asked, told = [] if view.as_piles else ["heaps"], {}
    best = view.possible(seats, told)[0]
    if best.wants_another_picture:
        raise RuleError("next_picture_needed")
    if 0 in best.sizes and may_hide_a_pile(best):
        if view.as_piles and all(piles):
            return score(pictures, piles, trump, has_three_piles=True)
        if any(pile and not size for pile, size in zip(piles, best.sizes, strict=True)):
            raise RuleError("piles_too_close")
        asked.append("no trick")
    while True:
        try:
            entry = counted(partial(view.possible, seats), told, trump, JAZZ, None)
            return Scored(entry, view.possible(seats, told)[0], asked + list(map(str, told)))
        except RuleError as error:
            if error.code != "owner_needed":
                raise
            told[error.facts["card"]] = owner[str(error.facts["card"])]
