"""`run --phone`: builds the phone edition, and serves it on this computer only."""

import argparse
import contextlib
import functools
import subprocess
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from environment import ROOT, prepare, provide_npm

SITE = ROOT / "dist" / "site"
# The browser keeps the app and its matches by address, so the port stays the same.
PORT = 8153


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str) -> str:
        # Windows' registry may call a script plain text.
        return "text/javascript" if path.endswith((".js", ".mjs")) else super().guess_type(path)

    def log_message(self, *_: object) -> None:
        pass


def try_phone() -> None:
    parser = argparse.ArgumentParser(prog="scripts/run", description=__doc__)
    parser.add_argument("--phone", action="store_true", required=True)
    parser.add_argument("--port", type=int, default=PORT)
    parser.add_argument("--runtime", metavar="FOLDER", help="a copy of Pyodide, in place of npm's")
    parser.add_argument("--relay", metavar="URL", help="an ntfy server, for groups")
    options = parser.parse_args()

    python = prepare()
    runtime = ["--runtime", options.runtime] if options.runtime else []
    if not runtime:
        provide_npm()
    relay = ["--relay", options.relay] if options.relay else []
    if status := subprocess.call([python, "-m", "scorekeeper", "site", SITE, *runtime, *relay]):
        sys.exit(status)
    handler = functools.partial(Handler, directory=SITE)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", options.port), handler)
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {options.port} cannot be used ({error}). Choose another with --port.")
    print(f"Try it at http://localhost:{server.server_port}/ and stop with Ctrl-C.", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
