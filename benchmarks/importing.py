"""Bringing in many matches, all new and then all known: `python -m benchmarks.importing [COUNT]`.

Each step runs in a process of its own, so that the peak memory is that step's. Linux only.
"""

import datetime
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

import scorekeeper.commands  # noqa: F401 - the command's own imports count toward its memory
from scorekeeper.app import importing
from scorekeeper.formats import handover
from scorekeeper.sheets import csv_export
from scorekeeper.store.files import write_atomically
from scorekeeper.store.opening import open_database
from scorekeeper.sync.matching import Copy

from .web_support import finished_matches


def write(file: Path, count: int) -> None:
    if file.suffix == ".csv":
        write_atomically(
            file, csv_export.export(finished_matches(count), csv_export.ExtraColumns())
        )
    else:
        file.write_text(handover.write(map(Copy.of, finished_matches(count))))


def measure(file: Path) -> tuple[float, float, float]:
    """Seconds in all, the share of them that the lock was held, and the peak megabytes."""
    with closing(open_database(file.with_name(f"{file.name}.db"))) as db:
        start = time.perf_counter()
        if file.suffix == ".csv":
            plan = importing.plan_sheet(db, file.read_bytes(), datetime.date.today(), {})
        else:
            plan = importing.plan_handover(db, file.read_text())
        locked = time.perf_counter()
        importing.apply(db, plan)
        end = time.perf_counter()
    return end - start, (end - locked) / (end - start), peak_megabytes()


def peak_megabytes() -> float:
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def main(count: int) -> None:
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, pool:
        for file in (Path(folder, "hand-over.txt"), Path(folder, "sheet.csv")):
            pool.submit(write, file, count).result()
            print(f"{file.name}: {count} matches, {file.stat().st_size / 1e6:.1f} MB")
            steps = {name: pool.submit(measure, file).result() for name in ("new", "known")}
            for name, (seconds, locked, peak) in steps.items():
                cost = f"{seconds:6.1f} s, {seconds / steps['new'][0]:.2f} ×"
                print(
                    f"  {name:6}{cost}, locked {locked:.1%}, peak {peak:.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
