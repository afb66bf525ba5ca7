"""The phone edition's starts, saves and size: `python -m benchmarks.phone`. Linux and macOS.

The baseline is a bare `loadPyodide()` from the cache, in a worker as ours is. Chromium's own CPU
throttling leaves workers at full speed, so the slow runs pause the whole renderer process for three
quarters of the time instead. The server edition's computer is not slowed.
"""

import gzip
import itertools
import json
import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from playwright.sync_api import Playwright, expect, sync_playwright

from harness.api import Api
from harness.phone import Phone
from harness.server import Server
from harness.site import START_MS, SUB_FOLDER, FileServer, Profile, Tab
from scorekeeper.hosts.browser import npm, site

from .web_support import stock

STARTS, SLOW_STARTS = 5, 3
FIRST_VISITS, MEGABITS = 3, 20
SAVES = 9
SLOWDOWN = 4
SLICE_SECONDS = 0.002
FEW, MANY = 10, 1000

BARE = {
    "bare.html": b"<!doctype html><title>Baseline</title>",
    "bare.js": b"""
    const begun = performance.now();
    const { loadPyodide } = await import("./bare/pyodide.mjs");
    await loadPyodide();
    postMessage(performance.now() - begun);""",
}
LOAD_BARE = """new Promise((resolve) => {
  new Worker("bare.js", { type: "module" }).onmessage = ({ data }) => resolve(data);
})"""
# From the start of the navigation: to the ledger's first frame, and to Python's first answer.
NOTE_START = """
window.shown = new Promise((resolve) => {
  const look = () => {
    if (document.querySelector("#ledger .main")) resolve(performance.now());
    else requestAnimationFrame(look);
  };
  look();
});
window.answered = new Promise((resolve) => {
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        if (data.value?.status) resolve(performance.now());
      });
    }
  };
});"""
SAVE = """(number) => new Promise((resolve) => {
  const begun = performance.now();
  const look = () => {
    if (document.getElementById(`hand-${number}`)) resolve(performance.now() - begun);
  };
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  document.querySelector("#entry .main").click();
})"""


@contextmanager
def slowed(profile: Profile) -> Iterator[None]:
    """Slows the renderers that there are now, and with them their workers."""
    pids = [each["id"] for each in profile.processes() if each["type"] == "renderer"]
    done = threading.Event()

    def tell(what: signal.Signals, seconds: float) -> None:
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, what)
        time.sleep(seconds)

    def throttle() -> None:
        while not done.is_set():
            tell(signal.SIGSTOP, SLICE_SECONDS * (SLOWDOWN - 1))
            tell(signal.SIGCONT, SLICE_SECONDS)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def with_baseline(fetched: npm.Runtime) -> dict[str, bytes]:
    """A site, and beside it Pyodide as it comes."""
    bare = {f"bare/{name}": content for name, content in fetched.pyodide.items()}
    return site.build(fetched) | bare | BARE


def install(profile: Profile) -> None:
    tab = profile.tab()
    tab.wait_until_installed()
    tab.page.close()


def first_visits(playwright: Playwright, folder: Path, files: FileServer) -> None:
    """Each in a browser that has never seen the site."""

    def visit(*, bare: bool) -> float:
        with Profile(playwright, Path(tempfile.mkdtemp(dir=folder)), files.url) as profile:
            page = profile.context.new_page()
            page.add_init_script(NOTE_START)
            page.goto(f"{files.url}{'bare.html' * bare}", wait_until="load" if bare else "commit")
            return page.evaluate(LOAD_BARE if bare else "answered")

    for name, files.megabits in (("on loopback", None), (f"at {MEGABITS} Mbit/s", MEGABITS)):
        rounds = [(visit(bare=False), visit(bare=True)) for _ in range(FIRST_VISITS)]
        ours, bare = map(statistics.median, zip(*rounds, strict=True))
        print(f"First visit {name}: {ours:.0f} ms, {ours / bare:.2f} × bare ({bare:.0f} ms)")
    files.megabits = None


def restore(profile: Profile, database: Path) -> None:
    tab = profile.tab()
    tab.open("/receive")
    tab.page.set_default_timeout(START_MS)
    tab.page.set_input_files("[type=file]", database)
    tab.tap("See what it holds")
    tab.tap("Restore this backup")
    tab.sees("The backup is restored")
    tab.page.close()


def leave_on_a_ledger(profile: Profile) -> None:
    tab = profile.tab()
    tab.open(f"/matches/{tab.new_match(*[{'points': [60, 52, 40]}] * 4)}")
    tab.keeps_form(12)
    tab.page.close()


def start(profile: Profile, slow: bool, *, bare: bool) -> list[float]:
    page = profile.context.new_page()
    # On the site first, so that the process to slow down is there.
    page.goto(f"{profile.url}bare.html")
    page.add_init_script(NOTE_START)
    with slowed(profile) if slow else nullcontext():
        if bare:
            figures = [page.evaluate(LOAD_BARE)]
        else:
            page.goto(profile.url, wait_until="commit")
            figures = page.evaluate("Promise.all([shown, answered])")
    page.close()
    return figures


def saver(profile: Profile, phone: Phone, api: Api, slow: bool) -> Callable[[], float]:
    """Each call types the next hand, and times its save."""
    phone.open(f"/matches/{api.new_match()}")
    phone.keeps_form(12)
    numbers = itertools.count(1)

    def save() -> float:
        number = next(numbers)
        phone.page.bring_to_front()
        phone.tap(f"Score hand {number}")
        phone.key_in("6148")
        phone.sees("do you have 43?")
        with slowed(profile) if slow else nullcontext():
            return phone.page.evaluate(SAVE, number)

    return save


def measure(few: Profile, many: Profile, server: Server, slow: bool) -> None:
    leave_on_a_ledger(few)
    starts = range(1 + (SLOW_STARTS if slow else STARTS))  # The first only fills the caches.
    rounds = [start(few, slow, bare=True) + start(few, slow, bare=False) for _ in starts]
    bare, shown, answered = map(statistics.median, zip(*rounds[1:], strict=True))
    tabs = few.tab(), many.tab()
    on_server = Phone(few.context.browser, server)
    savers = [
        saver(few, on_server, server, slow),
        saver(few, tabs[0], tabs[0], slow),
        saver(many, tabs[1], tabs[1], slow),
    ]
    rounds = [[save() for save in savers] for _ in range(SAVES)]
    computer, with_few, with_many = map(statistics.median, zip(*rounds, strict=True))
    print(f"\n{SLOWDOWN} × slower" if slow else "\nFull speed")
    for name, figure, base, of in (
        ("reopening, until the ledger is shown", shown, bare, "bare Pyodide"),
        ("reopening, until Python has answered", answered, bare, "bare Pyodide"),
        ("a save, until the new ledger is shown", with_few, computer, "the server edition"),
        (f"the same with {MANY:,} matches", with_many, with_few, f"with {FEW}"),
    ):
        print(f"  {name:40}{figure:6.0f} ms  {figure / base:.2f} × {of} ({base:.0f} ms)")
    print(f"  the interpreter's heap with {MANY:,} matches: {heap_megabytes(tabs[1]):.0f} MB")
    for page in (tabs[0].page, tabs[1].page, on_server.page):
        page.close()


def heap_megabytes(tab: Tab) -> float:
    return tab.call("phone/host", "({ python }) => python.call('heapBytes')") / 1e6


def main() -> None:
    expect.set_options(timeout=START_MS)
    built = with_baseline(npm.from_npm())
    wanted = ["index.html", "build.json", *json.loads(built["build.json"])["files"]]
    size = sum(len(gzip.compress(built[name], 6)) for name in wanted)
    print(f"First download, gzipped: {size / 1e6:.2f} MB in {len(wanted)} files")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site.write(built, folder / SUB_FOLDER)
        playwright = stack.enter_context(sync_playwright())
        files = stack.enter_context(FileServer(folder))
        first_visits(playwright, folder, files)
        few = stack.enter_context(Profile(playwright, folder / "few", files.url))
        install(few)
        many = stack.enter_context(few.copy(folder / "many"))
        for profile, count in ((few, FEW), (many, MANY)):
            restore(profile, stock(folder / f"{count}.db", count))
        server = stack.enter_context(Server(stock(folder / "server.db", FEW)))
        for slow in (False, True):
            measure(few, many, server, slow)


if __name__ == "__main__":
    main()
