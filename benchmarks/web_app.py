"""`scorekeeper`, with an empty Flask route on the same waitress as the baseline."""

from flask import Flask

from scorekeeper.cli import main
from scorekeeper.web import server

BASELINE = "/empty"

if __name__ == "__main__":
    empty = Flask("empty")
    empty.add_url_rule(BASELINE, "empty", lambda: "")
    create_server = server.create_server

    def with_baseline(app, **options):
        def either(environ, start_response):
            return (empty if environ["PATH_INFO"] == BASELINE else app)(environ, start_response)

        return create_server(either, **options)

    server.create_server = with_baseline
    main()
