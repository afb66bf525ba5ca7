"""One running server: its database, its cookies, and its count of wrong codes."""

import hmac
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import cast

from flask import Flask
from sqlite_utils import Database

from ...store import settings
from ...store.connection import connect
from ...store.opening import open_database
from ...web.errors import TooManyCodesError
from ...web.host import Answer, Arguments, Host, host
from . import thinking

MAX_PER_ADDRESS = 10
MAX_TOTAL = 100
WINDOW_SECONDS = 60


class WrongCodes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, str]] = deque()

    def attempt(self, address: str, is_right: bool) -> None:
        """Past the limit even the right code is refused, or guessing could simply go on."""
        with self._lock:
            now = self._clock()
            while self._recent and self._recent[0][0] <= now - WINDOW_SECONDS:
                self._recent.popleft()
            own = sum(each == address for _, each in self._recent)
            if own >= MAX_PER_ADDRESS or len(self._recent) >= MAX_TOTAL:
                raise TooManyCodesError("too_many_wrong_codes", seconds=WINDOW_SECONDS)
            if not is_right:
                self._recent.append((now, address))


class Computer(Host):
    edition = "server"

    def __init__(self, path: Path, interface: str, public_url: str | None) -> None:
        self.path, self.uploads = path, path.with_name(f"{path.name}-uploads")
        self.interface = interface
        self.public_url = public_url
        self.is_https = bool(public_url and public_url.startswith("https:"))
        self.wrong_codes = WrongCodes()
        self._threads = threading.local()
        self._threads.db = open_database(path)
        self._secret_key = settings.secret_key(self.db)
        self._instance = self.signed("instance")[:8]

    @property
    def db(self) -> Database:
        """Each thread keeps its connection: opening one costs more than most requests."""
        try:
            connection: Database = self._threads.db
        except AttributeError:
            connection = self._threads.db = connect(self.path)
        return connection

    def think(
        self, search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return thinking.think(search, *args, **kwargs)

    def install(self, app: Flask) -> None:
        app.config.update(
            SECRET_KEY=self._secret_key, SESSION_COOKIE_NAME=self.cookie_name("session")
        )

    def signed(self, text: str) -> str:
        return hmac.digest(self._secret_key.encode(), text.encode(), "sha256").hex()

    def cookie_name(self, purpose: str) -> str:
        """Cookies ignore the port, so two instances on one computer need their own names."""
        return f"jazz_{self._instance}_{purpose}"


def computer() -> Computer:
    return cast(Computer, host())
