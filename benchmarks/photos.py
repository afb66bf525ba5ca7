"""Reads each picture in a folder with the product's own browser code.

With a `labels.json` there, it prints how many cards were found and misread. For each picture that
has `[card, x, y]` for each index, or `[card]`, or `[rank]`.
"""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Error, sync_playwright

from harness.card_reader import open_card_reader
from scorekeeper.piles.sightings import SURE, Picture

PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".avif")
FOUND_WITHIN, MISREAD_WITHIN = 0.025, 0.012


class Reading(NamedTuple):
    card: str
    x: float
    y: float

    def is_near(self, place: list[float], reach: float) -> bool:
        return math.dist((self.x, self.y), place) <= reach


def readings_of(picture: Picture) -> list[Reading]:
    return [
        Reading(
            str(each.card),
            round(each.at.real / picture.width, 3),
            round(each.at.imag / picture.height, 3),
        )
        for each in picture.sightings
        if each.sureness >= SURE
    ]


def pictures_in(folder: Path) -> list[Path]:
    return sorted(each for each in folder.iterdir() if each.suffix.lower() in PICTURES)


def read_folder(folder: Path) -> dict[str, list[Reading]]:
    found: dict[str, list[Reading]] = {}
    with sync_playwright() as playwright, open_card_reader(playwright) as eyes:
        for file in pictures_in(folder):
            try:
                found[file.name] = readings_of(eyes.see(file.read_bytes()))
            except Error as error:
                found[file.name] = []
                print(f"{file.name} could not be read: {error.message}", file=sys.stderr)
    return found


def report(found: dict[str, list[Reading]], labels: dict[str, list[list[Any]]]) -> None:
    cards = hits = misreads = 0
    for name, labelled in labels.items():
        readings = found.get(name, [])
        wanted = {card for card, *_ in labelled}
        seen = {
            card
            for card, *place in labelled
            for each in readings
            if card in (each.card, each.card[:-1])
            if not place or each.is_near(place, FOUND_WITHIN)
        }
        wrong = [
            f"{card} as {each.card}"
            for card, *place in labelled
            for each in readings
            if place and each.card != card and each.is_near(place, MISREAD_WITHIN)
        ]
        if wanted - seen or wrong:
            print(f"{name}: missed {' '.join(sorted(wanted - seen)) or 'none'}", *wrong, sep="; ")
        cards, hits, misreads = cards + len(wanted), hits + len(seen), misreads + len(wrong)
    print(f"Found {hits} of {cards} ({hits / max(cards, 1):.1%}).", end=" ")
    has_places = any(len(label) > 1 for labelled in labels.values() for label in labelled)
    print(f"Misread {misreads}." if has_places else "Misreads need labels with places.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.photos", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--json", action="store_true", help="print the indices, by file name")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    found, labels = read_folder(options.folder), options.folder / "labels.json"
    if options.json:
        print(json.dumps({name: [each._asdict() for each in read] for name, read in found.items()}))
    elif labels.exists():
        report(found, json.loads(labels.read_bytes()))
    else:
        for name, readings in found.items():
            print(f"{name}:", *(each.card for each in readings))


if __name__ == "__main__":
    main()
