"""The server beside release 2.0, from the history: `python -m benchmarks.against_release`."""

import datetime
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

from tests.support.history import RELEASE_2, check_out

from tests.support.server import ROOT, Server
from tests.support.tour import SIX_HANDS

from .web_support import Measure, Phone, entry_fields, medians, megabytes, saver
from .web_tables import many_tables

STORED, ROUNDS, FEW_ROUNDS, TABLE_RUNS = 10_000, 360, 24, 1
TABLES_TONIGHT, EXPORTS = 6, 2
SLOW = ("standings", "a player")
STOCK = f"""import pathlib, sys
from benchmarks.web_support import stock
stock(pathlib.Path(sys.argv[1]), {STORED})"""


def requests(server: Server) -> dict[str, Measure]:
    phone, match = Phone(server), server.new_match(*SIX_HANDS)
    phone.poll(match, '""')
    etag, today = phone.headers["etag"], datetime.date.today()

    corrected = [server.new_match(*SIX_HANDS) for _ in range(TABLES_TONIGHT - 1)]

    def get(path: str) -> Measure:
        return lambda _: phone.send("GET", path)

    def first_view(turn: int) -> float:
        each = corrected[turn % len(corrected)]
        server.correct(each, 1, {"points": [20 + turn % 47, 45, 87 - turn % 47]})
        return phone.send("GET", f"/matches/{each}")

    return {
        "an unchanged poll": lambda _: phone.poll(match, etag),
        "the ledger": get(f"/matches/{match}"),
        "the ledger after a change": first_view,
        "the points form": get(f"/matches/{match}/hands/7/points"),
        "a verdict": get(f"/matches/{match}/hands/7/points/preview?{urlencode(entry_fields(7))}"),
        "home": get("/"),
        "an evening": get(f"/evenings/{today}"),
        "standings": get("/players"),
        "a player": get("/players/player?name=Kari"),
    }


def compare(name: str, old: Measure, new: Measure, rounds: int) -> None:
    then, now = medians({"old": old, "new": new}, rounds).values()
    print(f"{name:28}{then:9.2f}{now:9.2f} ms {now / then:5.2f} ×")


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if not check_out(RELEASE_2, code := folder / "code"):
            sys.exit("This checkout lacks the history.")
        subprocess.check_call([sys.executable, "-c", STOCK, folder / "old.db"], cwd=code)
        shutil.copy(folder / "old.db", folder / "new.db")
        Server(folder / "new.db").start().kill()  # The migration is not to count as memory.
        servers = {
            name: stack.enter_context(Server(folder / f"{file}.db", cwd=cwd))
            for name, file, cwd in (("release 2.0", "old", code), ("today", "new", ROOT))
        }
        old, new = map(requests, servers.values())
        print(f"{STORED:,} matches stored:{'2.0':>15}{'today':>9}")
        for name in old:
            compare(name, old[name], new[name], FEW_ROUNDS if name in SLOW else ROUNDS)
        for name, way in (("a save by the form", "save"), ("a save by the API", "put")):
            saves = (saver(each, getattr(Phone(each), way), ROUNDS) for each in servers.values())
            compare(name, *saves, ROUNDS)
        exports = (timed_export(each) for each in servers.values())
        compare("the whole export", *exports, EXPORTS)
        for name, server in [*servers.items()] * TABLE_RUNS:
            print(f"50 tables, {name}:")
            many_tables(server)
        for name, server in servers.items():
            print(f"peak memory, {name}: {megabytes(server):.0f} MB")


def timed_export(server: Server) -> Measure:
    def measure(_: int) -> float:
        start = time.perf_counter()
        server.fetch("/export.csv")
        return time.perf_counter() - start

    return measure


if __name__ == "__main__":
    main()
