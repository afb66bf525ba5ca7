"""Trains the finder and the reader, each on a core of its own, and writes their weights."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from .learning import COURSES, train

_ROOT = Path(__file__).parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=list(COURSES), help="train just this network")
    parser.add_argument("--share", type=float, default=1, help="of the usual steps, for a trial")
    parser.add_argument("--into", type=Path, default=_ROOT, help="in place of this checkout")
    options = parser.parse_args()
    names = [options.only] if options.only else list(COURSES)
    with ProcessPoolExecutor(len(names), get_context("spawn")) as pool:
        for run in [pool.submit(train, name, options.share, options.into) for name in names]:
            run.result()


if __name__ == "__main__":
    main()
