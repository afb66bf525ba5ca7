"""Importing 10,000 matches, its lock and its memory: `python -m benchmarks.importing [COUNT]`.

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
from scorekeeper.app import arrivals
from scorekeeper.sheets import csv_export
from scorekeeper.store.files import write_whole
from scorekeeper.store.opening import open_database

from .web_support import finished_matches


def export(file: Path, count: int) -> None:
    write_whole(file, csv_export.export(finished_matches(count), csv_export.Needs()))


def measure(file: Path, path: Path) -> str:
    with closing(open_database(path)) as db:
        start = time.perf_counter(), time.process_time()
        plan = arrivals.plan_sheet(db, file.read_bytes(), datetime.date.today(), {})
        locked = time.perf_counter(), time.process_time()
        arrivals.apply(db, plan)
        end = time.perf_counter(), time.process_time()
    peak = int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    times = (
        f"{clock} {last - first:.1f} s, of which locked {(last - lock) / (last - first):.1%}"
        for clock, first, lock, last in zip(("wall", "CPU"), start, locked, end, strict=True)
    )
    return f"{len(plan.packed):6} new; {'; '.join(times)}; peak {peak:.0f} MB"


def main(count: int) -> None:
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, pool:
        file, fresh = Path(folder, "export.csv"), Path(folder, "fresh.db")
        pool.submit(export, file, count).result()
        print(f"{count} matches, {file.stat().st_size / 2**20:.1f} MB of CSV")
        for name in ("first", "again"):
            print(name, pool.submit(measure, file, fresh).result(), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
