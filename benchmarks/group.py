"""A group's speed and its messages: `python -m benchmarks.group`. Needs ntfy.

Each phone is a browser of its own, and the relay is a real one on loopback.
"""

import itertools
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from playwright.sync_api import expect, sync_playwright

from harness.api import Api
from harness.phone import Phone
from harness.relay import NO_LIMITS, Port, Relay
from harness.server import Server
from harness.site import START_MS, SUB_FOLDER, FileServer, Profile, Tab
from scorekeeper.hosts.browser import npm, site

from .phone import restore, saver
from .web_support import stock

SAVES, TABLES, MATCHES, HANDS, HISTORY = 11, 3, 4, 12, 300
IDLE_SECONDS = 60
DAILY = ("--visitor-message-daily-limit", "250")
NOTE_SHOWN = """(number) => void (window.shownAt = new Promise((resolve) => {
  const look = () => document.getElementById(`hand-${number}`) && resolve(Date.now());
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
}))"""
NOTE_TAP = "addEventListener('click', () => (window.tappedAt = Date.now()), true)"

random = Random(1)


def until_live(*tabs: Tab) -> None:
    for tab in tabs:
        expect(tab.page.locator("[data-group-word]")).to_have_text("Live")


def joined(profile: Profile, link: str) -> Tab:
    tab = profile.tab()
    tab.ask("POST", "/api/group", {"link": link})
    tab.open("/")
    return tab


def until_other_shows(profile: Profile, one: Phone, other: Phone, api: Api) -> Callable[[], float]:
    save, numbers = saver(profile, one, api, slow=False), itertools.count(1)
    one.page.evaluate(NOTE_TAP)
    other.open("/")
    other.tap(other.page.locator(f"a[href$='{one.page.url.split('/')[-1]}']").first)

    def measure() -> float:
        other.page.evaluate(NOTE_SHOWN, next(numbers))
        time.sleep(random.random())  # A save falls anywhere between two polls.
        save()
        return other.page.evaluate("shownAt") - one.page.evaluate("tappedAt")

    return measure


def compare(name: str, ours: Callable[[], float], base: Callable[[], float], of: str) -> None:
    rounds = [(ours(), base()) for _ in range(SAVES)]
    figure, baseline = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name}: {figure:.0f} ms, {figure / baseline:.2f} × {of} ({baseline:.0f} ms)")


def speed(profiles: list[Profile], server: Server) -> None:
    first, second, third = profiles
    one = first.tab()
    other = joined(second, one.ask("POST", "/api/group", {})[1]["invite"])
    on_server = [Phone(third.context.browser, server) for _ in range(2)]
    compare(
        "A save until another phone shows it",
        until_other_shows(first, one, other, one),
        until_other_shows(third, *on_server, server),
        "the server edition",
    )
    for phone in (other, *on_server):
        phone.page.close()
    alone = third.tab()

    def rested(save: Callable[[], float]) -> Callable[[], float]:
        return lambda: (time.sleep(1), save())[1]

    saves = saver(first, one, one, slow=False), saver(third, alone, alone, slow=False)
    compare("A save in a group", *map(rested, saves), "no group")


def evening(profiles: list[Profile], relay: Relay) -> None:
    """The relay has forgotten last week. A phone is locked by cutting its network, and every hand
    waits until the one before it has gone, so that none share a message."""
    tabs = [profiles[0].tab()]
    link = tabs[0].ask("POST", "/api/group", {})[1]["invite"]
    tabs[0].open("/")
    tabs += [joined(each, link) for each in profiles[1:]]
    until_live(*tabs)
    awake, wakings = set(tabs), 0

    def keep_awake(*wanted: Tab) -> None:
        nonlocal awake, wakings
        for tab in awake ^ set(wanted):
            tab.page.context.set_offline(tab in awake)
        awake, wakings = set(wanted), wakings + len(set(wanted) - awake)
        until_live(*wanted)

    keep_awake()
    relay.start(*NO_LIMITS, *DAILY, empty=True)
    keep_awake(*tabs)
    playing = {}
    for _, number, table in itertools.product(range(MATCHES), range(HANDS + 1), range(TABLES)):
        scorer = random.choice(tabs[table::TABLES])
        keep_awake(scorer, *random.sample(tabs, 2))
        if number:
            first = random.randint(20, 70)
            status, answer = scorer.put(
                playing[table], number, {"points": [first, 45, 107 - first]}
            )
            assert status == 200, answer
        else:
            playing[table] = scorer.new_match(players=[f"{each}{table}" for each in "ABC"])
        until_live(scorer)
    keep_awake(*tabs)
    assert len({tab.fetch("/export.csv") for tab in tabs}) == 1, "The phones differ."
    played = len(relay.messages())
    print(f"An evening on {len(tabs)} phones that woke {wakings} times: {played} messages")
    for _ in range(2):
        keep_awake()
        keep_awake(*tabs)
        tabs[0].reload()
        time.sleep(IDLE_SECONDS / 2)
    print(f"Then waking and reloading while nobody plays: {len(relay.messages()) - played}")


def newcomer(profiles: list[Profile], relay: Relay, database: Path) -> None:
    """Under the public server's limits, after the relay has forgotten everything."""
    restore(profiles[0], database)
    tabs = [profiles[0].tab()]
    link = tabs[0].ask("POST", "/api/group", {})[1]["invite"]
    tabs[0].open("/")
    tabs += [joined(each, link) for each in profiles[1:-1]]
    until_live(*tabs)
    relay.start(*DAILY, empty=True)
    begun = time.perf_counter()
    until_live(new := joined(profiles[-1], link))
    seconds = time.perf_counter() - begun
    assert new.fetch("/export.csv") == tabs[0].fetch("/export.csv"), "The newcomer differs."
    until_live(*tabs)
    print(f"A new member with {HISTORY} matches: {len(relay.messages())} messages, {seconds:.0f} s")


def main() -> None:
    expect.set_options(timeout=START_MS)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        relay = stack.enter_context(Relay(folder, stack.enter_context(closing(Port()))))
        site.write(site.build(npm.from_npm(), relay.url), folder / SUB_FOLDER)
        playwright = stack.enter_context(sync_playwright())
        files = stack.enter_context(FileServer(folder))
        blank = stack.enter_context(Profile(playwright, folder / "blank", files.url))
        blank.tab().wait_until_installed()
        server, names = stack.enter_context(Server(folder / "server.db")), itertools.count()
        for count, measure in (
            (3, lambda phones: speed(phones, server)),
            (3 * TABLES, lambda phones: evening(phones, relay)),
            (4, lambda phones: newcomer(phones, relay, stock(folder / "club.db", HISTORY))),
        ):
            with ExitStack() as opened:
                copies = (blank.copy(folder / f"phone-{next(names)}") for _ in range(count))
                measure([opened.enter_context(each) for each in copies])


if __name__ == "__main__":
    main()
