"""`scorekeeper`, with an empty Flask route on the same waitress as the baseline."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

BASELINE = "/empty"

# The imports wait, as in the real command: the thinking process loads this module too.
if __name__ == "__main__":
    from flask import Flask

    from scorekeeper.cli import main
    from scorekeeper.hosts.server import serving as server

    empty = Flask("empty")
    empty.add_url_rule(BASELINE, "empty", lambda: "")
    create_server = server.create_server

    def with_baseline(app: WSGIApplication, **options: Any) -> Any:
        def either(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            return (empty if environ["PATH_INFO"] == BASELINE else app)(environ, start_response)

        return create_server(either, **options)

    server.create_server = with_baseline
    main()
