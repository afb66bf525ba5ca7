"""Small files that could cost much: `python -m benchmarks.costly_files`.

Each is brought in by a process of its own, which may use 500 MB and a minute. Linux only.
"""

import datetime
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from harness import costly
from scorekeeper.app import importing
from scorekeeper.jazz.errors import JazzError
from scorekeeper.store.opening import open_database

from .importing import peak_megabytes

SIZES = dict.fromkeys(costly.HANDOVERS, (1_500, 15_000)) | {
    costly.long_row: (16_384, 2_600_000),
    costly.far_row: (1_048_576, 2_000_000_000),
}


def measure(file: str | bytes) -> tuple[float, float, str]:
    """Seconds, peak megabytes, and what came of it."""
    resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    with tempfile.TemporaryDirectory() as folder, closing(open_database(Path(folder, "db"))) as db:
        start, outcome = time.process_time(), "taken in"
        try:
            if isinstance(file, str):
                importing.apply(db, importing.plan_handover(db, file))
            else:
                importing.apply(db, importing.plan_sheet(db, file, datetime.date.today(), {}))
        except JazzError as error:
            outcome = f"refused: {error.code}"
        return time.process_time() - start, peak_megabytes(), outcome


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for shape, sizes in SIZES.items():
            print(shape.__name__.replace("_", " "))
            runs = [pool.submit(measure, shape(size)).result() for size in sizes]
            for size, (seconds, peak, outcome) in zip(sizes, runs, strict=True):
                cost = f"{seconds:6.2f} s, {seconds / runs[0][0]:5.1f} ×, peak {peak:.0f} MB"
                print(f"  {size:>13,}{cost}, {outcome}", flush=True)


if __name__ == "__main__":
    main()
