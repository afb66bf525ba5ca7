"""The phone edition: a site on a plain file server, and a browser that it is installed in."""

import contextlib
import functools
import json
import os
import shutil
import signal
import threading
import time
import zlib
from email.message import Message
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from playwright.sync_api import Error

from . import chromium
from .api import Api
from .phone import Phone

SUB_FOLDER = "clubs/jazz"
START_MS = 240_000
_WIRE = threading.Lock()
IPHONE = """for (const [name, value] of [["userAgent", "iPhone"], ["maxTouchPoints", 5]]) {
  Object.defineProperty(navigator, name, { value });
}"""

_REQUEST = """async ([path, options]) => {
  const server = `./builds/${document.documentElement.dataset.phone}/static/js/server.js`;
  const answer = await (await import(new URL(server, location))).request(path, options);
  const bytes = Array.from(new Uint8Array(answer.bytes), (byte) => String.fromCharCode(byte));
  return { ...answer, headers: [...answer.headers], bytes: bytes.join(""), json: null };
}"""
_UNTIL_KEPT = """async (file) => {
  for (let tries = 2400; !(await caches.match(file)); tries--) {
    if (tries === 0) throw new Error(`${file} never came`);
    await new Promise((done) => setTimeout(done, 100));
  }
}"""
_API = """async ([path, options]) => {
  const response = await fetch(path, options);
  return [response.status, await response.json()];
}"""


def hold_workers(after):
    """Workers after the first few hear nothing until the page's `release()` is called."""
    return f"""
    const released = new Promise((resolve) => (window.release = resolve));
    window.workers = 0;
    window.Worker = class extends Worker {{
      isHeld = ++window.workers > {after};
      postMessage(message) {{
        if (this.isHeld) released.then(() => super.postMessage(message));
        else super.postMessage(message);
      }}
    }};"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, target):
        if not (megabits := self.server.owner.megabits):
            return super().copyfile(source, target)
        while piece := source.read(64 * 1024):
            with _WIRE:  # For as long as it would take from a host that gzips.
                time.sleep(len(zlib.compress(piece, 1)) * 8 / (megabits * 1e6))
            target.write(piece)
        return None


class FileServer:
    """Serves `root`, in whose SUB_FOLDER a site lies."""

    def __init__(self, root):
        self.root, self.megabits = root, None
        self._handler, self.port = functools.partial(_QuietHandler, directory=root), 0

    def __enter__(self):
        """Starts again on the same port."""
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), self._handler)
        self._server.handle_error = lambda *_: None  # A browser that is killed hangs up.
        self._server.owner = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/{SUB_FOLDER}/"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


class Profile:
    """A browser that keeps its storage on disk, and can be closed or killed and opened again."""

    def __init__(self, playwright, folder, url):
        self._playwright, self.folder, self.url = playwright, folder, url

    def __enter__(self):
        self.context = chromium.launch_with_profile(self._playwright, self.folder)
        return self

    def __exit__(self, *error):
        self.context.close()

    def restart(self):
        self.context.close()
        self.__enter__()

    def copy(self, folder):
        self.context.close()
        shutil.copytree(self.folder, folder, symlinks=True)
        self.__enter__()
        return Profile(self._playwright, folder, self.url)

    def processes(self):
        session = self.context.browser.new_browser_cdp_session()
        return session.send("SystemInfo.getProcessInfo")["processInfo"]

    def kill(self, processes):
        """With no chance to write anything more. Then opens it again."""
        for process in sorted(processes, key=lambda process: process["type"] != "browser"):
            with contextlib.suppress(OSError):
                os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
        with contextlib.suppress(Error):
            self.context.close()
        self.__enter__()

    def forget_data(self):
        """All but the installed app."""
        page = self.context.new_page()
        page.goto(f"{self.url}licences.txt")
        where = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb,local_storage"}
        self.context.new_cdp_session(page).send("Storage.clearDataForOrigin", where)
        page.close()

    def close_tabs(self):
        # A test's clock, once installed, stays with the browser.
        if self.context.pages[0].evaluate("!String(Date.now).includes('[native code]')"):
            self.restart()
        # The first is the blank one that keeps the browser open.
        for page in self.context.pages[1:]:
            page.close()

    def tab(self, **options):
        """The app, opened as from the home screen."""
        return Tab(self.context, self.url, **options)


class Tab(Phone, Api):
    """The phone edition in a tab. It is its own server too, so tests can use it as both."""

    API = "api"

    def __init__(self, context, url, *, wait=True, link="", script="", **looks):
        self.watch(context.new_page())
        if script:
            self.page.add_init_script(script)
        self.look(**looks)
        self.page.goto(url + link)
        if wait:
            self.wait_until_ready()

    def look(self, width=360, height=640, locale="en-GB", color_scheme="light"):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme=color_scheme)
        languages = f"{{ value: [{json.dumps(locale)}], configurable: true }}"
        speak = f"void Object.defineProperty(navigator, 'languages', {languages})"
        self.page.add_init_script(speak)
        self.page.evaluate(speak)

    def call(self, module, function):
        """Calls a JavaScript function with one of the app's running modules."""
        return self.page.evaluate(f"{self._import(module)}.then({function})")

    def wait_until(self, module, condition):
        """As `call`, again and again until the function gives true."""
        self.page.wait_for_function(condition, arg=self.page.evaluate_handle(self._import(module)))

    def _import(self, module):
        return f"import(new URL('builds/{self.build()}/static/{module}.js', location))"

    def build(self):
        return self.page.get_attribute("html", "data-phone")

    def wait_until_ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached", timeout=START_MS)
        self.settle()

    def wait_until_installed(self):
        """The card reader is fetched, and the snapshot made, only once the app is ready."""
        for name in ("static/photo/finder.bin", "static/photo/reader.bin", "snapshot"):
            self.page.evaluate(_UNTIL_KEPT, f"builds/{self.build()}/{name}")

    def open(self, path):
        """As a link would, so that Python need not start again."""
        self.page.evaluate(
            """(hash) => {
              history[location.hash === hash ? "replaceState" : "pushState"](null, "", hash);
              dispatchEvent(new PopStateEvent("popstate"));
            }""",
            f"#{path}",
        )
        self.settle()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def ask(self, method, path, body=None, headers=None):
        headers = {"Content-Type": "application/json", **(headers or {})}
        text = None if body is None else json.dumps(body)
        options = {"method": method, "headers": headers, "body": text}
        return tuple(self.page.evaluate(_API, [path[1:], options]))

    def request(self, method, path, body=None, headers=None):
        """Redirects are followed, and Location says where they led."""
        options = {"method": method, "headers": headers or {}, "body": body}
        answer = self.page.evaluate(_REQUEST, [path, options])
        received = Message()
        for name, value in [*answer["headers"], ("Location", answer["path"]), ("Set-Cookie", "")]:
            received[name] = value
        body = answer["bytes"].encode("latin-1")
        return SimpleNamespace(status=answer["status"], headers=received, body=body)

    def fetch(self, path, headers=None):
        response = self.request("GET", path, headers=headers)
        assert response.status == 200, f"{path} gave {response.status}"
        return response.body
