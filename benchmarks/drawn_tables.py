"""Scores drawn photographs of Jazz tables, through the product's own browser code and Python.

Their fonts and backgrounds are kept out of training. Each table is spread in one of six ways. With
`--hard`, each pile is spread its own way, and tables have hidden cards, odd packs or crowded piles.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from playwright.sync_api import sync_playwright

from harness.card_reader import open_card_reader
from harness.drawn import played, stacked
from harness.scoring_pictures import score
from scorekeeper.jazz.cards import PACK
from scorekeeper.jazz.entries import tally_of
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.table import Table
from scorekeeper.piles.order import only_play, piles_in_order
from scorekeeper.piles.sightings import Picture
from training import fonts
from training.camera import as_jpeg
from training.chance import Chance
from training.faces import Style, any_style
from training.spreads import SPREADS
from training.tables import photograph

WAYS = {"all": [(0, 1, 2)], "two": [(0, 1)], "singly": [(0,), (1,), (2,)]}
"""The piles in each picture."""
_UNKNOWN_LETTERS = ("B V H A", "F C R A", "W D K T", "U O K A")


def odd(style: Style, chance: Chance) -> Style:
    """A pack that the reader was not taught: other letters, or light ink on black."""
    if chance.happens(0.7):
        letters = chance.choice(_UNKNOWN_LETTERS).split()
        return replace(style, letters=dict(zip("JQKA", letters, strict=True)))
    inks = {"S": (225,) * 3, "C": (225,) * 3, "H": (230, 60, 60), "D": (230, 60, 60)}
    return replace(style, paper=(25, 25, 28), inks=inks)


def draw(seed: int, way: str, is_hard: bool) -> tuple[Table, list[list[str]], list[bytes]]:
    chance, table = Chance(seed), played(seed)
    piles = stacked(table, chance.choice((1, -1)), chance.choice((1, -1)))
    style = any_style(chance, chance.choice(fonts.files_of(chance.choice(fonts.FOR_MEASURING))))
    options = {"style": style, "spreads": [list(SPREADS)[seed % len(SPREADS)]] * 3}
    if is_hard:
        options = {
            "style": odd(style, chance) if chance.happens(0.15) else style,
            "spreads": chance.choices(list(SPREADS), k=3),
            "hidden": list(map(str, chance.sample(PACK, chance.choice([0, 0, 1, 1, 2, 3])))),
            "is_crowded": chance.happens(0.2),
        }
    # Of two piles that are photographed, neither is the empty one.
    in_turn = sorted(piles, key=lambda pile: not pile)
    groups = ([in_turn[at] for at in group if in_turn[at]] for group in WAYS[way])
    drawn = [as_jpeg(photograph(each, chance, **options)) for each in groups if each]
    return table, list(piles), drawn


def outcomes(table: Table, piles: list[list[str]], pictures: list[Picture]) -> Iterator[str]:
    """What a player who answers truly would meet, and what became of the play."""
    try:
        entry, layout, asked = score(pictures, piles, table.final_trump)
    except RuleError as error:
        yield f"advice: {error.code}"
        return
    except AssertionError:
        yield "WRONG piles"
        return
    kept = zip(getattr(entry, "piles", ()), table.piles, strict=False)
    is_right = tally_of(entry).points == table.points and all({*a} <= {*b} for a, b in kept)
    cards = len(set(asked) - {"heaps", "no trick"})
    how = "the heaps asked about" if "heaps" in asked else f"{cards} cards asked about"
    yield f"{'right' if is_right else 'WRONG'}, {how}"
    in_order = piles_in_order(layout)
    if play := in_order and only_play(in_order, table.first_leader, table.final_trump):
        yield "right play" if play.plays == table.plays else "WRONG play"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drawn_tables", description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=20_000)
    parser.add_argument("--piles", choices=list(WAYS), default="all", help="in each picture")
    parser.add_argument("--hard", action="store_true")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    with sync_playwright() as playwright, open_card_reader(playwright) as eyes:
        for seed in range(options.first_seed, options.first_seed + options.tables):
            table, piles, drawn = draw(seed, options.piles, options.hard)
            found = list(outcomes(table, piles, list(map(eyes.see, drawn))))
            counts.update(found)
            if any("WRONG" in each for each in found):
                print(f"Seed {seed}:", *found, flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:5} {count / options.tables:6.1%}  {name}")


if __name__ == "__main__":
    main()
