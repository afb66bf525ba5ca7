"""A stocked database, a server on it, and a phone with as little overhead as can be."""

import datetime
import json
import re
import socket
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import TypeVar
from urllib.parse import urlencode

from harness.server import Server
from scorekeeper.app.changing import create
from scorekeeper.formats.ids import new_id
from scorekeeper.jazz.entries import Captured, Entry, Plays, Totals
from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.match import Match, SavedHand
from scorekeeper.jazz.table import Table
from scorekeeper.store.connection import write_transaction
from scorekeeper.store.opening import open_database

Name = TypeVar("Name")
Measure = Callable[[int], float]
"""Takes the round, and gives the seconds that it took."""

GROUP = ["Kari", "Ola", "Åse", "Bjørn", "Siri", "Per"]


def finished_matches(count: int) -> Iterator[Match]:
    """Over ten years. Of each twelve hands one is a record, one piles."""
    random = Random(1)
    tables = [Hand.dealt(2, seed).played_out_at_random(random).table for seed in range(5000)]
    for made in range(count):
        date = datetime.date(2016, 1, 1) + datetime.timedelta(3650 * made // count)
        players, played = tuple(random.sample(GROUP, 3)), random.sample(tables, 12)
        hands = tuple(SavedHand(_entry(n, table), n) for n, table in enumerate(played, start=1))
        yield Match(new_id(), date, players, 0, hands=hands)


def stock(path: Path, count: int) -> Path:
    with closing(open_database(path)) as db, write_transaction(db):
        for match in finished_matches(count):
            create(db, match)
    return path


def _entry(number: int, table: Table) -> Entry:
    if number == 3:
        return Plays(table.plays, dealer=2)
    if number == 6:
        return Captured(table.piles, table.final_trump)
    tricks = tuple(None if p else t for p, t in zip(table.points, table.tricks_taken, strict=True))
    return Totals(table.points, tricks, table.final_trump)


def serve(path: Path) -> Server:
    return Server(path, command=[sys.executable, "-m", "benchmarks.web_app"])


def megabytes(server: Server, *, with_children: bool = False) -> float:
    """Peak resident memory. Linux only."""
    pids = [server.process.pid]
    if with_children:
        for children in Path(f"/proc/{pids[0]}/task").glob("*/children"):
            pids += children.read_text().split()
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1024


class Phone:
    """Joined, with both cookies, on one kept-alive connection."""

    def __init__(self, server: Server) -> None:
        self._socket = socket.create_connection(("127.0.0.1", server.port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader, self._cookies = self._socket.makefile("rb"), {}
        self.send("GET", f"/join/{server.code}")
        self.send("GET", "/join")
        self.token = re.search(rb'name="csrf_token" value="(.+?)"', self.body)[1].decode()

    def send(self, method: str, path: str, headers: str = "", body: str = "") -> float:
        """The seconds until the whole answer was read. The answer is left on `self`."""
        cookies = "; ".join(self._cookies.values())
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: table.test\r\nCookie: {cookies}\r\n"
            f"Accept-Language: en-GB,en;q=0.9\r\nContent-Length: {len(body)}\r\n{headers}\r\n{body}"
        ).encode()
        start = time.perf_counter()
        self._socket.sendall(request)
        self.status, self.headers = int(self._reader.readline().split()[1]), {}
        while line := self._reader.readline().decode().strip():
            name, _, value = line.partition(": ")
            self.headers[name.lower()] = value
        self.body = self._reader.read(int(self.headers.get("content-length", 0)))
        seconds = time.perf_counter() - start
        if cookie := self.headers.get("set-cookie", "").partition(";")[0]:
            self._cookies[cookie.partition("=")[0]] = cookie
        if self.status >= 400 and self.status != 503:
            raise RuntimeError(f"{method} {path} gave {self.status}: {self.body[:200]}")
        return seconds

    def poll(self, match: str, etag: str) -> float:
        return self.send("GET", f"/matches/{match}/ledger", f"If-None-Match: {etag}\r\n")

    def post(self, path: str, **fields: object) -> float:
        headers = "Content-Type: application/x-www-form-urlencoded\r\nX-Requested-With: fetch\r\n"
        return self.send("POST", path, headers, urlencode(fields | {"csrf_token": self.token}))

    def save(self, match: str, number: int) -> float:
        fields = entry_fields(number) | {"key": id(self)}
        seconds = self.post(f"/matches/{match}/hands/{number}/points", **fields)
        if self.status != 200:
            raise RuntimeError(f"A save gave {self.status}.")
        return seconds

    def put(self, match: str, number: int) -> float:
        body = json.dumps({"points": [40 + number, 33, 79 - number]})
        headers = f"Content-Type: application/json\r\nIdempotency-Key: {number}\r\n"
        return self.send("PUT", f"/api/matches/{match}/hands/{number}", headers, body)


def entry_fields(number: int) -> dict[str, object]:
    fields = {"points_0": 40 + number, "points_1": 33, "seating": "012", "seen": number - 1}
    return fields | {"dealer": 0, "due": 0}


def medians(measures: dict[Name, Measure], rounds: int) -> dict[Name, float]:
    """Milliseconds for each measure. They take turns, so that all meet the same machine."""
    times = {name: [] for name in measures}
    for turn in range(rounds):
        for name, measure in measures.items():
            times[name].append(measure(turn))
    return {name: 1000 * statistics.median(each) for name, each in times.items()}


def saver(server: Server, save: Callable[[str, int], float], rounds: int) -> Measure:
    """A measure that saves the next hand each time it is called."""
    ids = [server.new_match() for _ in range(rounds // 12 + 1)]
    return lambda turn: save(ids[turn // 12], turn % 12 + 1)
