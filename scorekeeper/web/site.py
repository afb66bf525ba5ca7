"""One running instance: its database, its address and its cookies."""

import hmac
import threading
from pathlib import Path

from flask import current_app
from sqlite_utils import Database
from werkzeug import Response

from ..store import settings
from ..store.connection import connect
from ..store.opening import open_database
from .wrong_codes import WrongCodes


class Site:
    COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.

    def __init__(self, path: Path, host: str, public_url: str | None) -> None:
        self.path = path
        self.host = host
        self.public_url = public_url
        self.is_https = bool(public_url and public_url.startswith("https:"))
        self.wrong_codes = WrongCodes()
        self._threads = threading.local()
        self._threads.db = open_database(path)
        self.secret_key = settings.secret_key(self.db)
        self._instance = self.signed("instance")[:8]

    @property
    def db(self) -> Database:
        """Each thread keeps its connection: opening one costs more than most requests."""
        try:
            connection: Database = self._threads.db
        except AttributeError:
            connection = self._threads.db = connect(self.path)
        return connection

    def signed(self, text: str) -> str:
        return hmac.digest(self.secret_key.encode(), text.encode(), "sha256").hex()

    def cookie_name(self, purpose: str) -> str:
        """Cookies ignore the port, so two instances on one computer need their own names."""
        return f"jazz_{self._instance}_{purpose}"

    def set_cookie(self, response: Response, name: str, value: str, *, secret: bool) -> None:
        response.set_cookie(
            name, value, self.COOKIE_SECONDS, secure=self.is_https, httponly=secret, samesite="Lax"
        )


def site() -> Site:
    instance: Site = current_app.extensions["site"]
    return instance


def db() -> Database:
    return site().db
