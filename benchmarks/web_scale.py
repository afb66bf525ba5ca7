"""10,000 stored matches against 1,000: `python -m benchmarks.web_scale`."""

import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.server import SCOREKEEPER, Server
from tests.support.tour import SIX_HANDS

from .web_support import Measure, Phone, medians, megabytes, saver, serve, stock

SIZES = SMALL, LARGE = 1000, 10_000
ROUNDS = 400
RUNS = 3


def pages(server: Server) -> dict[str, Measure]:
    phone = Phone(server)
    fresh = [server.new_match(*SIX_HANDS) for _ in range(200)]
    return {
        "home": lambda _: phone.send("GET", "/"),
        "ledger": lambda turn: phone.send("GET", f"/matches/{fresh[turn % 200]}"),
        "save": saver(server, phone.save, ROUNDS),
        "standings": lambda _: phone.send("GET", "/players"),
        "a player": lambda _: phone.send("GET", "/players/player?name=Kari"),
    }


def export(server: Server) -> float:
    start = time.perf_counter()
    server.db.with_suffix(".csv").write_bytes(server.fetch("/export.csv"))
    return time.perf_counter() - start


def import_(server: Server, run: int) -> tuple[float, float]:
    command = ["import", server.db.with_suffix(".csv"), "--db", server.db.with_suffix(f".{run}")]
    start = time.perf_counter()
    process = subprocess.Popen([*SCOREKEEPER, *command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError("The import failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def report(name: str, small: float, large: float, unit: str) -> None:
    print(f"{name:26}{small:8.2f}{large:9.2f} {unit:3}{large / small:6.2f} ×")


with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
    servers = {
        size: stack.enter_context(serve(stock(Path(folder, f"{size}.db"), size))) for size in SIZES
    }
    print(f"{'matches stored':26}{SMALL:8}{LARGE:9}")
    exports = medians({size: lambda _, size=size: export(servers[size]) for size in SIZES}, RUNS)
    report("export", *(exports[size] / 1000 for size in SIZES), "s")
    report("peak memory after export", *(megabytes(servers[size]) for size in SIZES), "MB")
    imports = [[import_(servers[size], run) for size in SIZES] for run in range(RUNS)]
    for name, part, unit in (("import", 0, "s"), ("peak memory of import", 1, "MB")):
        report(name, *(statistics.median(run[at][part] for run in imports) for at in (0, 1)), unit)
    measures = {size: pages(servers[size]) for size in SIZES}
    for name in measures[SMALL]:
        report(
            name, *medians({size: measures[size][name] for size in SIZES}, ROUNDS).values(), "ms"
        )
    report("peak memory after all", *(megabytes(servers[size]) for size in SIZES), "MB")
