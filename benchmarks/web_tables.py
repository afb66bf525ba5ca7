"""Many tables at once, and saves while the computer thinks: `python -m benchmarks.web_tables`."""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from harness.server import Server
from harness.tour import start_game

from .web_support import Phone, medians, megabytes, saver, serve, stock

TABLES, SECONDS = 50, 60
THINKERS, ROUNDS = 8, 600


def sit_at_table(
    phone: Phone, match: str, seat: int, start: float
) -> tuple[list[float], list[float]]:
    """Polls once a second. All three phones save every hand, one each five seconds."""
    polls, saves, etag = [], [], '""'
    offset = Random(f"{match}{seat}").random()
    for second in range(SECONDS):
        time.sleep(max(0, start + second + offset - time.monotonic()))
        polls.append(phone.poll(match, etag))
        etag = phone.headers["etag"]
        if second % 5 == Random(match).randrange(5):
            saves.append(phone.save(match, len(saves) + 1))
    return polls, saves


def many_tables(server: Server) -> None:
    ids = [server.new_match() for _ in range(TABLES)]
    seats = [(Phone(server), match, seat) for match in ids for seat in range(3)]
    start = time.monotonic() + 1
    with ThreadPoolExecutor(len(seats)) as pool:
        results = list(pool.map(lambda each: sit_at_table(*each, start), seats))
    for name, part in (("polls", 0), ("saves", 1)):
        times = [1000 * seconds for result in results for seconds in result[part]]
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{len(times)} {name}: median {median:.1f} ms, 95th percentile {high:.1f} ms")
    print(f"hands stored: {sum(len(server.hands(match)) for match in ids)} of {TABLES * 12}")


def while_thinking(server: Server) -> None:
    phone, match, done = Phone(server), server.new_match(), threading.Event()

    def measure() -> dict[str, float]:
        ledger = {"ledger": lambda _: phone.send("GET", f"/matches/{match}")}
        return medians(ledger | {"save": saver(server, phone.save, ROUNDS)}, ROUNDS)

    def ask_for_hints(asker: Phone, game: str) -> None:
        while not done.is_set():
            for seat in range(3):
                asker.post(f"{game}/hint", seat_shown=seat)
            time.sleep(0.4)

    askers = [(Phone(server), start_game(server, levels=("", "", ""))) for _ in range(THINKERS)]
    idle = measure()
    with ThreadPoolExecutor(THINKERS) as pool:
        asking = [pool.submit(ask_for_hints, *each) for each in askers]
        time.sleep(2)
        busy = measure()
        done.set()
        for each in asking:
            each.result()
    print(f"while {THINKERS} tables ask for hints:")
    for name in idle:
        print(f"  {name}: {busy[name]:.2f} ms, {busy[name] / idle[name]:.2f} × idle")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(stock(Path(folder, "jazz.db"), 10_000)) as server,
    ):
        many_tables(server)
        server.fetch("/export.csv")
        print(f"peak memory, a full export included: {megabytes(server):.0f} MB")
        while_thinking(server)
        print(f"with the thinking process: {megabytes(server, with_children=True):.0f} MB")


if __name__ == "__main__":
    main()
