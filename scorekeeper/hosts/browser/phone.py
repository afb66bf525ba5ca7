"""The phone as a host: a database in the browser's memory, which its worker keeps stored."""

import pickle
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

from flask import Blueprint, Flask, jsonify, render_template
from sqlite_utils import Database
from werkzeug import Response

from ...app.evenings import is_in_play
from ...store import group
from ...store.opening import open_database
from ...web.host import Answer, Arguments, Host, db


class JobRequested(BaseException):
    """Ends the request, which is sent again once a second worker has done the job.

    Not an Exception, so that nothing in Flask or the app takes it for a fault.
    """

    def __init__(self, key: str, job: bytes) -> None:
        self.key, self.job = key, job


class Phone(Host):
    edition = "phone"

    def __init__(self, path: Path, uploads: Path, assets: str, relay: str = "") -> None:
        self.path, self.uploads, self._assets = path, uploads, assets
        self.relay = relay
        self.thoughts: dict[str, bytes] = {}
        """The outcomes of this request's jobs so far."""
        self._db: Database | None = None

    @property
    def db(self) -> Database:
        if self._db is None:
            self._db = open_database(self.path)
            if self.relay:
                group.attach(self._db)
        return self._db

    def checkpoint(self) -> None:
        """Move SQLite's log into the database file. If that fails, the log is stored too."""
        if self._db is not None:
            with suppress(sqlite3.Error):
                self._db.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def think(
        self, search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        job = search, args, kwargs
        # If the game has moved on since the job was handed out, its outcome is not used.
        if (key := repr(job)) not in self.thoughts:
            raise JobRequested(key, pickle.dumps(job))
        answer, error = pickle.loads(self.thoughts[key])
        if error:
            raise error
        return cast(Answer, answer)

    def install(self, app: Flask) -> None:
        # No request comes from outside the page, and no cookie leaves it.
        app.config.update(SECRET_KEY="on this phone only", WTF_CSRF_ENABLED=False)
        app.jinja_env.globals["assets"] = self._assets
        app.register_blueprint(blueprint)
        app.after_request(self._tell_of_group_change)

    def _tell_of_group_change(self, response: Response) -> Response:
        """So that the mark can change at once, before the next turn has counted what is unsent."""
        if self._db is not None and group.take_change(self._db):
            response.headers["X-Group-Changed"] = "1"
        return response


def do_job(job: bytes) -> bytes:
    search, args, kwargs = pickle.loads(job)
    try:
        return pickle.dumps((search(*args, **kwargs), None))
    except Exception as error:
        return pickle.dumps((None, error))


blueprint = Blueprint("about", __name__)


@blueprint.get("/about")
def about() -> str:
    return render_template("phone/about.html")


@blueprint.get("/licences")
def licences() -> str:
    return render_template("phone/licences.html")


@blueprint.get("/in-play")
def in_play() -> Response:
    return jsonify(is_in_play(db()))
