"""Between the browser's worker and the web app: requests and answers as plain values."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from werkzeug import Response
from werkzeug.test import EnvironBuilder

from ...store.connection import StorageError
from ...web import create_app
from .phone import JobRequested, Phone, do_job


class Bridge:
    def __init__(self, path: Path, uploads: Path, assets: str, relay: str) -> None:
        self.phone = Phone(path, uploads, assets, relay)
        self.app = create_app(self.phone, guard=self._refuse_if_told)
        self._refusal: str | None = None

    def respond(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The answer, or a job to be done first.

        A request has `method`, `path`, `headers` and `body`. It may have `thoughts`, the outcomes
        of its jobs, and `refusal`, the code of a storage fault that the answer is to explain.
        """
        self._refusal = request.get("refusal")
        thoughts = request.get("thoughts", ())
        self.phone.thoughts = {key: bytes(outcome) for key, outcome in thoughts}
        environ = EnvironBuilder(
            request["path"],
            method=request["method"],
            headers=[(name, value) for name, value in request["headers"]],
            data=bytes(request["body"]),
        ).get_environ()
        try:
            response = Response.from_app(self.app, environ, buffered=True)
        except JobRequested as wanted:
            return {"key": wanted.key, "job": wanted.job}
        finally:
            self.phone.checkpoint()
        headers = response.headers.to_wsgi_list()
        return {"status": response.status_code, "headers": headers, "body": response.get_data()}

    def think(self, job: memoryview) -> bytes:
        return do_job(bytes(job))

    def close(self) -> None:
        """The worker calls this before it replaces the database's files."""
        self.phone.close()

    def _refuse_if_told(self) -> None:
        if self._refusal:
            raise StorageError(self._refusal)
