"""What the web app needs from the place where it runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Literal, ParamSpec, TypeVar

from flask import Flask, current_app
from sqlite_utils import Database
from werkzeug import Response

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.


class Host(ABC):
    edition: ClassVar[Literal["server", "phone"]]
    path: Path
    """The database."""
    uploads: Path
    """The folder where a file waits between its preview and its import."""
    is_https = False
    relay = ""
    """The address through which a group's phones reach each other. Without one, none can."""

    @property
    @abstractmethod
    def db(self) -> Database: ...

    @abstractmethod
    def think(
        self, search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Run a search where it holds up no save. Call it before writing anything."""

    @abstractmethod
    def install(self, app: Flask) -> None:
        """Add the secret key, and this host's own settings, guards and pages."""

    def set_cookie(self, response: Response, name: str, value: str, *, secret: bool) -> None:
        response.set_cookie(
            name, value, COOKIE_SECONDS, secure=self.is_https, httponly=secret, samesite="Lax"
        )


def host() -> Host:
    instance: Host = current_app.extensions["host"]
    return instance


def db() -> Database:
    return host().db
