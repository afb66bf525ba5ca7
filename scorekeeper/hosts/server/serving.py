"""waitress, set up for this app."""

import logging
import socket
import sys
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from ...web.limits import MAX_UPLOAD_BYTES

THREADS = 8
_MAX_CONNECTIONS = 450  # Under the 512 that select() takes on Windows.
_MAX_HEADER_BYTES = 32 * 1024
_OUTPUT_BUFFER_BYTES = 1024 * 1024


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """waitress hangs up after any answer with no length, so each poll would reconnect."""
        asked = getattr(self.request, "headers", {}).get("CONNECTION", "").lower()
        if self.has_body or self.version != "1.1" or asked == "close":
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
    )


def _allow_enough_files() -> None:
    """macOS allows 256 unless asked. Each connection may also have a file for its buffer."""
    if sys.platform != "win32":
        import resource

        wanted, (allowed, most) = 3 * _MAX_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                limit = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, most))


def make_server(app: Flask, listener: socket.socket, *, behind_proxy: bool) -> BaseWSGIServer:
    _allow_enough_files()
    # A few requests in the queue are normal here, and no cause for a warning in the terminal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    forwarding: dict[str, Any] = {}
    if behind_proxy:
        forwarding = {
            "trusted_proxy": "::1" if listener.family == socket.AF_INET6 else "127.0.0.1",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"},
        }
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=_MAX_CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=MAX_UPLOAD_BYTES,
        max_request_header_size=_MAX_HEADER_BYTES,
        outbuf_high_watermark=_OUTPUT_BUFFER_BYTES,
        **forwarding,
    )
    assert isinstance(server, BaseWSGIServer)  # As it is for a single socket.
    server.channel_class = _Channel
    return server
