"""Receiving 10,000 matches against 1,000: `python -m benchmarks.merging`."""

import shutil
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from scorekeeper.app import receiving, sending
from scorekeeper.club.periods import Period
from scorekeeper.store.opening import open_database

from .web_support import medians, stock

SIZES = SMALL, LARGE = 1000, 10_000
RUNS = 3


def receive(data: bytes, folder: Path, copy_of: Path | None, _turn: int) -> float:
    path = Path(tempfile.mkdtemp(dir=folder), "jazz.db")
    if copy_of:
        shutil.copy(copy_of, path)
    with closing(open_database(path)) as db:
        start = time.process_time()
        receiving.receive(db, data)
        return time.process_time() - start


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    paths, files = {size: stock(folder / f"{size}.db", size) for size in SIZES}, {}
    for size, path in paths.items():
        with closing(open_database(path)) as sender:
            files[size] = sending.code_for(sender, Period()).encode()
        print(f"{size} matches: {len(files[size]) / 1e6:.2f} MB")
    for title, known in (("all new", {}), ("all here already", paths)):
        runs = {size: partial(receive, files[size], folder, known.get(size)) for size in SIZES}
        small, large = (each / 1000 for each in medians(runs, RUNS).values())
        print(f"{title:20}{small:7.2f} s{large:7.2f} s{large / small:6.2f} ×")
