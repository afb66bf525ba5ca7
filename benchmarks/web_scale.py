"""10,000 stored matches against 1,000: `python -m benchmarks.web_scale`."""

import datetime
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from harness.server import Server
from harness.tour import SIX_HANDS

from .web_support import Measure, Phone, medians, megabytes, saver, serve, stock

SIZES = SMALL, LARGE = 1000, 10_000
ROUNDS = 50
RUNS = 3
FOLDS = 10
TABLES_TONIGHT = 6


def pages(server: Server) -> dict[str, Measure]:
    phone = Phone(server)
    fresh = [server.new_match(*SIX_HANDS) for _ in range(ROUNDS)]
    return {
        "home": lambda _: phone.send("GET", "/"),
        "ledger": lambda turn: phone.send("GET", f"/matches/{fresh[turn % ROUNDS]}"),
        "save": saver(server, phone.save, ROUNDS),
        "history": lambda _: phone.send("GET", "/history"),
        "standings": lambda _: phone.send("GET", "/players"),
        "a player": lambda _: phone.send("GET", "/players/player?name=Kari"),
    }


def tonight(server: Server) -> Measure:
    phone = Phone(server)
    for _ in range(TABLES_TONIGHT):
        server.new_match(*SIX_HANDS)
    return lambda _: phone.send("GET", f"/evenings/{datetime.date.today()}")


def every_rating_afresh(server: Server) -> Measure:
    """The oldest match goes or comes back before each look, so no earlier fold can be used."""
    phone = Phone(server)
    with closing(sqlite3.connect(server.db)) as db:
        [(oldest,)] = db.execute("SELECT id FROM matches ORDER BY date, seq LIMIT 1")

    def measure(turn: int) -> float:
        phone.post(f"/matches/{oldest}/{'undelete' if turn % 2 else 'delete'}")
        return phone.send("GET", "/players")

    return measure


def export(server: Server) -> float:
    start = time.perf_counter()
    server.db.with_suffix(".csv").write_bytes(server.fetch("/export.csv"))
    return time.perf_counter() - start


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
    for name, prepare, rounds in (
        ("tonight", tonight, ROUNDS),
        ("standings, rated afresh", every_rating_afresh, FOLDS),
    ):
        report(
            name, *medians({size: prepare(servers[size]) for size in SIZES}, rounds).values(), "ms"
        )
    measures = {size: pages(servers[size]) for size in SIZES}
    for name in measures[SMALL]:
        report(
            name, *medians({size: measures[size][name] for size in SIZES}, ROUNDS).values(), "ms"
        )
    report("peak memory after all", *(megabytes(servers[size]) for size in SIZES), "MB")
