"""The real server in its own process, on loopback."""

import http.client
import json
import re
import subprocess
import sys
from pathlib import Path

from .api import Api

ROOT = Path(__file__).parents[1]
SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]


class Server(Api):
    def __init__(self, db, *options, command=SCOREKEEPER, cwd=ROOT, **popen):
        self.db, self.port = db, 0
        self._command = [*command, "serve", "--db", str(db), "--host", "127.0.0.1", *options]
        self._popen = {"cwd": cwd, **popen}

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """Starts again on the same port, as after a restart."""
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            **self._popen,
        )
        self.welcome = ""
        while "Ctrl-C" not in self.welcome:
            line = self.process.stdout.readline()
            assert line, f"The server stopped: {self.welcome}"
            self.welcome += line
        self.port = int(re.search(r"let port (\d+)", self.welcome)[1])
        self.code = re.search(r"Table code: +(\w+)", self.welcome)[1]
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(
                method, path, body, {"Authorization": f"Bearer {self.code}"} | (headers or {})
            )
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def fetch(self, path, headers=None):
        response = self.request("GET", path, headers=headers)
        assert response.status == 200, f"{path} gave {response.status}"
        return response.body

    def ask(self, method, path, body=None, headers=None):
        headers = {"Content-Type": "application/json", **(headers or {})}
        text = None if body is None else json.dumps(body)
        response = self.request(method, path, text, headers)
        return response.status, json.loads(response.body)
