"""Scores drawn photographs of Jazz tables, through the product's own browser code and Python.

Their fonts and backgrounds are kept out of training. In one table of five, a card is wholly hidden.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from harness.card_reader import open_card_reader
from harness.drawn import played, stacked
from scorekeeper.jazz.cards import PACK, Card
from scorekeeper.jazz.entries import tally_of
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.rules import JAZZ
from scorekeeper.jazz.seats import SEATS, trio
from scorekeeper.jazz.table import Table
from scorekeeper.piles.counting import counted
from scorekeeper.piles.layouts import Pile
from scorekeeper.piles.order import may_hide_a_pile, only_play, piles_in_order
from scorekeeper.piles.sightings import Picture
from scorekeeper.piles.view import TableView
from training import fonts
from training.camera import as_jpeg
from training.chance import Chance
from training.tables import photograph

WAYS = {"all": [(0, 1, 2)], "two": [(0, 1)], "singly": [(0,), (1,), (2,)]}
"""The piles in each picture."""


class Case(NamedTuple):
    table: Table
    pictures: list[Picture]
    places: dict[int, tuple[Picture, complex]]
    """Where each player's pile lies."""


def case(seed: int, way: str, see: Callable[[bytes], Picture]) -> Case:
    chance, table = Chance(seed), played(seed)
    piles = stacked(table, chance.choice((1, -1)), chance.choice((1, -1)))
    font = chance.choice(fonts.files_of(chance.choice(fonts.FOR_MEASURING)))
    hidden = [str(chance.choice(PACK))] if chance.happens(0.2) else []
    # Of two piles that are photographed, neither is the empty one.
    seats = sorted(SEATS, key=lambda seat: not piles[seat])
    drawn = Case(table, [], {})
    for group in WAYS[way]:
        if shown := [seats[each] for each in group if piles[seats[each]]]:
            photo = photograph([piles[each] for each in shown], chance, font=font, hidden=hidden)
            drawn.pictures.append(picture := see(as_jpeg(photo.picture)))
            for seat, place in zip(shown, photo.places, strict=True):
                drawn.places[seat] = picture, place or 0
    return drawn


def outcome(drawn: Case) -> tuple[str, str]:
    """What a player who answers truly would meet, and what became of the play."""
    table, pictures, places = drawn
    try:
        for picture in pictures:
            if picture.refusal:
                raise picture.refusal
        view = TableView(pictures)
    except RuleError as error:
        return f"advice: {error.code}", ""
    owner = {
        pile: min(
            (seat for seat in places if places[seat][0] is view.picture_of(pile)),
            key=lambda seat: abs(places[seat][1] - view.place_of(pile)),
        )
        for pile in view.best.in_view
    }
    if len(set(owner.values())) < len(owner):
        return "WRONG piles", ""
    if view.wants_another_picture:
        return "advice: another picture", ""
    spare, named = iter(set(SEATS) - owner.keys()), {seat: pile for pile, seat in owner.items()}
    pile_of = trio(named[seat] if seat in named else next(spare) for seat in SEATS)
    told: dict[Card, Pile] = {}
    while True:
        try:
            entry = counted(view.possible(told), pile_of, table.final_trump, JAZZ, None)
            break
        except RuleError as error:
            if error.code != "owner_needed":
                return f"advice: {error.code}", ""
            card = error.facts["card"]
            told[card] = next(pile_of[seat] for seat in SEATS if card in table.piles[seat])
    questions = len(told) + view.best.sizes.count(0) * may_hide_a_pile(view.best)
    is_right = tally_of(entry).points == table.points
    asked = f"{questions} question{'s' * (questions > 1)}" if questions else "no question"
    if questions and not told:
        asked = "only “no trick?” asked"
    piles = piles_in_order(view.best, pile_of)
    play = piles and only_play(piles, table.first_leader, table.final_trump)
    found = "" if not play else "right play" if play.plays == table.plays else "WRONG play"
    return f"{'right' if is_right else 'WRONG'}, {asked}", found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drawn_tables", description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=20_000)
    parser.add_argument("--piles", choices=list(WAYS), default="all", help="in each picture")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    with sync_playwright() as playwright, open_card_reader(playwright) as eyes:
        for seed in range(options.first_seed, options.first_seed + options.tables):
            found = outcome(case(seed, options.piles, eyes.see))
            counts.update(filter(None, found))
            if any("WRONG" in each for each in found):
                print(f"Seed {seed}:", *found, flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:5} {count / options.tables:6.1%}  {name}")


if __name__ == "__main__":
    main()
