"""One running server: its database, its address and its cookies."""

import hmac
import threading
from collections.abc import Callable
from pathlib import Path
from typing import cast

from flask import Flask
from sqlite_utils import Database

from ...store import settings
from ...store.connection import connect
from ...store.opening import open_database
from ...web.host import Answer, Arguments, Host, host
from . import thinking
from .wrong_codes import WrongCodes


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
