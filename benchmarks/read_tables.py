"""Scores each picture of a table in a folder, with the product's own browser code and Python.

The folder's `trumps.json` gives each picture's trump. With a `labels.json` that gives each
picture's `points` and `places`, it also counts the right and the wrong, on standard error.
"""

import argparse
import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, sync_playwright

from harness.card_reader import open_card_reader
from harness.scoring_pictures import view_of
from scorekeeper.formats.notation import parse_trump
from scorekeeper.jazz.cards import Trump
from scorekeeper.jazz.entries import tally_of
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.rules import JAZZ
from scorekeeper.jazz.seats import SEATS
from scorekeeper.piles.counting import counted
from scorekeeper.piles.sightings import Picture

from .photos import pictures_in


def result(picture: Picture, trump: Trump | None) -> dict[str, Any]:
    try:
        view = view_of([picture])
        if not view.as_piles:
            raise RuleError("heap_owner_needed")
        if view.as_piles.wants_another_picture:
            raise RuleError("next_picture_needed")
        if trump is None:
            raise RuleError("trump_needed")
        entry = counted(partial(view.possible, SEATS), {}, trump, JAZZ, None)
    except RuleError as error:
        return {"asks": error.code}
    return {
        "piles": [
            {"x": round(heap.place.real, 3), "y": round(heap.place.imag, 3), "points": points}
            for heap, points in zip(view.heaps, tally_of(entry).points, strict=False)
        ]
    }


def verdict(found: dict[str, Any], label: dict[str, Any]) -> str:
    """Right if each labelled pile is the nearest to one pile that was found, with its points."""
    if "asks" in found:
        return "asked"
    true = [
        (complex(*at), n) for at, n in zip(label["places"], label["points"], strict=False) if at
    ]
    nearest = [
        min(true, key=lambda each: abs(each[0] - complex(pile["x"], pile["y"])))
        for pile in found["piles"]
    ]
    is_right = [points for _, points in nearest] == [pile["points"] for pile in found["piles"]]
    return "right" if is_right and len(set(nearest)) == len(nearest) == len(true) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.read_tables", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not (folder / "trumps.json").is_file():
        parser.error(f"{folder} has no trumps.json")
    trumps, found = json.loads((folder / "trumps.json").read_bytes()), {}
    with sync_playwright() as playwright, open_card_reader(playwright) as eyes:
        for file in pictures_in(folder):
            try:
                picture = eyes.see(file.read_bytes())
            except Error:
                found[file.name] = {"asks": "not_a_picture"}
            else:
                found[file.name] = result(picture, parse_trump(trumps.get(file.name, "")))
    print(json.dumps(found))
    if (folder / "labels.json").exists():
        labels = json.loads((folder / "labels.json").read_bytes())
        counts = Counter(verdict(found[name], labels[name]) for name in found.keys() & labels)
        print(", ".join(f"{counts[n]} {n}" for n in ("right", "asked", "wrong")), file=sys.stderr)


if __name__ == "__main__":
    main()
