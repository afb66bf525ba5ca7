"""A real ntfy server on loopback."""

import http.client
import json
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing

NO_LIMITS = ("--visitor-request-limit-burst", "100000")
BATCHED = ("--cache-batch-size", "100", "--cache-batch-timeout", "1500ms")
PUBLIC = (*BATCHED, "--visitor-message-daily-limit", "250")
"""The public server's settings. Its limit on requests is ntfy's own: 60, and then one in 5 s."""


def find_ntfy():
    return shutil.which("ntfy")


class Port:
    """Held while no relay runs, since a site that names it has been built."""

    def __init__(self):
        self.number = 0
        self.hold()
        self.url = f"http://127.0.0.1:{self.number}"

    def hold(self):
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind(("127.0.0.1", self.number))
        self.number = self._socket.getsockname()[1]

    def close(self):
        self._socket.close()


class Relay:
    def __init__(self, folder, port):
        self._folder, self._port, self._process, self._stores = folder, port, None, []
        self.url = port.url

    def __enter__(self):
        self.start(*NO_LIMITS, empty=True)
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self, *options, empty=False):
        """With no options, it has ntfy's own limits on requests."""
        self.stop()
        if empty:
            self._stores.append(self._folder / f"relay-{len(self._stores)}.db")
        (settings := self._folder / "relay.yml").touch()
        command = [find_ntfy(), "serve", "--config", settings, "--web-root", "disable", *options]
        command += ["--listen-http", f"127.0.0.1:{self._port.number}", "--log-level", "error"]
        self._port.close()
        self._process = subprocess.Popen([*command, "--cache-file", self._stores[-1]])
        while self._process.poll() is None:
            try:
                self._ask("GET", "/v1/health")
            except ConnectionError:
                time.sleep(0.05)
            else:
                return
        raise RuntimeError("ntfy did not start.")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
            self._port.hold()

    def post(self, topic, message):
        """Gives the status."""
        return self._ask("POST", f"/{topic}", message)

    def messages(self):
        """Each topic and message that it holds, read from its own database."""
        with closing(sqlite3.connect(self._stores[-1])) as store:
            return store.execute("SELECT topic, message FROM messages ORDER BY id").fetchall()

    def all_it_has_stored(self):
        return b"".join(file.read_bytes() for file in self._folder.glob("relay-*.db*"))

    def _ask(self, method, path, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port.number, timeout=9)) as to:
            to.request(method, path, body)
            response = to.getresponse()
            json.load(response)
            return response.status
