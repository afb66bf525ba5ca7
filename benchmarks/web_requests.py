"""Single requests against an empty Flask route: `python -m benchmarks.web_requests`."""

import sqlite3
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from harness.tour import SIX_HANDS

from .web_app import BASELINE
from .web_support import Measure, Phone, entry_fields, medians, saver, serve, stock

ROUNDS = 1200


def bare_commit(path: Path) -> Measure:
    connection = sqlite3.connect(path)
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n)"
    )

    def commit(turn: int) -> float:
        start = time.perf_counter()
        with connection:
            connection.execute("INSERT INTO t VALUES (?)", [turn])
        return time.perf_counter() - start

    return commit


with tempfile.TemporaryDirectory() as folder, serve(stock(Path(folder, "jazz.db"), 1000)) as server:
    phone, match = Phone(server), server.new_match(*SIX_HANDS)
    phone.poll(match, '""')
    etag = phone.headers["etag"]
    fresh = [server.new_match(*SIX_HANDS) for _ in range(200)]
    preview = f"/matches/{match}/hands/7/points/preview?{urlencode(entry_fields(7))}"
    times = medians(
        {
            "baseline": lambda _: phone.send("GET", BASELINE),
            "unchanged poll": lambda _: phone.poll(match, etag),
            "ledger page": lambda _: phone.send("GET", f"/matches/{match}"),
            # More matches than the app keeps drawn, so each is drawn afresh.
            "ledger page, first after a change": lambda turn: phone.send(
                "GET", f"/matches/{fresh[turn % 200]}"
            ),
            "verdict preview": lambda _: phone.send("GET", preview),
            "save, by the form": saver(server, phone.save, ROUNDS),
            "save, by the API": saver(server, phone.put, ROUNDS),
            "bare commit": bare_commit(Path(folder, "bare.db")),
        },
        ROUNDS,
    )
for name, milliseconds in times.items():
    commit, note = (times["bare commit"], "+ one commit") if name.startswith("save") else (0, "")
    ratio = (milliseconds - commit) / times["baseline"]
    print(f"{name:36}{milliseconds:6.2f} ms {ratio:6.2f} × baseline {note}")
