"""A review's time against rating every play in full, and whether marks hold with another seed.

`--pyodide` runs the same under Pyodide, which takes npm.
Times are processor time, so other work on the machine counts for little.
"""

import argparse
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from statistics import fmean
from time import process_time

from scorekeeper.jazz.cards import PACK
from scorekeeper.jazz.hand import Hand
from scorekeeper.play.bots import Level, Mark, PlayRating, Review, choose, rate, sift

from .strength import FIRST_DEAL

PLAYOUTS_A_MOVE = 1000
IN_PYODIDE = """
const pyodide = await (await import("./pyodide.mjs")).loadPyodide();
const [project, libraries, code] = process.argv.slice(2);
for (const [folder, root] of [["/project", project], ["/libraries", libraries]]) {
  pyodide.FS.mkdir(folder);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, folder);
}
pyodide.runPython(`import sys; sys.path += ["/project", "/libraries"]; ${code}`);
"""


def played_by(level: Level, deal: int) -> Hand:
    hand = Hand.dealt(dealer=0, seed=deal)
    while not hand.table.is_over:
        seed = deal + len(hand.table.plays)
        hand = hand.play(choose(hand.view, level, iterations=PLAYOUTS_A_MOVE, seed=seed))
    return hand


def reviewed(hand: Hand) -> tuple[PlayRating, ...]:
    review = Review(hand)
    while not review.is_finished:
        review = review.taken_further()
    return review.ratings


def rated_in_full(hand: Hand) -> tuple[PlayRating, ...]:
    return tuple(rate(hand, position) for position in range(len(PACK)))


def measure(level: str, count: int, first_deal: int) -> None:
    hands = [played_by(Level(level), first_deal + each) for each in range(count)]
    seconds, marked = {}, {}
    for way, weigh in ((rated_in_full, rate), (reviewed, sift)):
        times, marked[way], again = [], {}, {mark: [] for mark in Mark}
        for seed, hand in enumerate(hands, start=1):
            start = process_time()
            ratings = way(hand)
            times.append(process_time() - start)
            for rating in (each for each in ratings if each.mark):
                marked[way][seed, rating.position] = rating
                again[rating.mark].append(weigh(hand, rating.position, seed).mark == rating.mark)
        seconds[way] = fmean(times)
        repeats = (f"{mark} {sum(each)} of {len(each)}" for mark, each in again.items())
        print(f"{way.__name__}: {seconds[way]:.1f} s; marked again: {', '.join(repeats)}")
    print(f"ratio: {seconds[reviewed] / seconds[rated_in_full]:.2f}")
    missed = [it for key, it in marked[rated_in_full].items() if key not in marked[reviewed]]
    print("costs of the marks left for later:", sorted(round(each.cost, 2) for each in missed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", type=Level, help="who plays the hands")
    parser.add_argument("--hands", type=int, default=30)
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL, help="the first deal's seed")
    parser.add_argument("--pyodide", action="store_true")
    options = parser.parse_args()
    arguments = options.level.value, options.hands, options.first_deal
    if not options.pyodide:
        measure(*arguments)
        return
    from scorekeeper.hosts.browser.npm import PYODIDE

    with tempfile.TemporaryDirectory() as folder:
        for name, content in (PYODIDE.fetch() | {"run.mjs": IN_PYODIDE.encode()}).items():
            Path(folder, name).write_bytes(content)
        code = f"from {__spec__.name} import measure; measure{arguments}"
        places = Path(__file__).parents[1], sysconfig.get_path("purelib")
        sys.exit(subprocess.call(["node", "run.mjs", *places, code], cwd=folder))


if __name__ == "__main__":
    main()
