"""A group's speed and its messages: `python -m benchmarks.group`. Needs ntfy.

Each phone is a browser of its own, and the relay is a real one on loopback.
"""

import itertools
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from http import HTTPStatus
from pathlib import Path
from random import Random

from playwright.sync_api import Response, expect, sync_playwright

from harness.api import Api
from harness.phone import Phone
from harness.relay import PUBLIC, Port, Relay
from harness.server import Server
from harness.site import START_MS, SUB_FOLDER, FileServer, Profile, Tab
from scorekeeper.hosts.browser import npm, site

from .phone import restore, saver
from .web_support import stock

SAVES, TABLES, MATCHES, HANDS, HISTORY = 11, 3, 4, 12, 300
IDLE_SECONDS, CATCH_UP_SECONDS = 20, 120
PACED_HANDS, SECONDS_A_HAND = 6, 25
"""Three tables together finish a hand about every 45 s, so this is a quick evening."""
NOTE_SHOWN = """(number) => void (window.shownAt = new Promise((resolve) => {
  const look = () => document.getElementById(`hand-${number}`) && resolve(Date.now());
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
}))"""
NOTE_TAP = "addEventListener('click', () => (window.tappedAt = Date.now()), true)"

random = Random(1)


def until_sent(*tabs: Tab) -> None:
    for tab in tabs:
        expect(tab.page.locator("[data-group-word]")).to_have_text("All sent")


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


class Club:
    """Nine phones on one address. A phone is locked by cutting its network."""

    def __init__(self, profiles: list[Profile]) -> None:
        self.tabs = [profiles[0].tab()]
        link = self.tabs[0].ask("POST", "/api/group", {})[1]["invite"]
        self.tabs[0].open("/")
        self.tabs += [joined(each, link) for each in profiles[1:]]
        self.awake, self.wakings, self.refusals = set(self.tabs), 0, 0
        self.playing: dict[int, str] = {}
        for tab in self.tabs:
            tab.page.on("response", self._count_refusal)
        until_sent(*self.tabs)

    def _count_refusal(self, response: Response) -> None:
        self.refusals += response.status == HTTPStatus.TOO_MANY_REQUESTS

    def keep_awake(self, *wanted: Tab) -> None:
        for tab in self.awake ^ set(wanted):
            tab.page.context.set_offline(tab in self.awake)
        self.awake, self.wakings = set(wanted), self.wakings + len(set(wanted) - self.awake)

    def play(self, table: int, number: int) -> float:
        """Hand 0 starts a match. Gives the seconds from waking until the relay has it."""
        scorer, begun = random.choice(self.tabs[table::TABLES]), time.perf_counter()
        self.keep_awake(scorer, *random.sample(self.tabs, 2))
        if number:
            # The scorer must have heard of the match, and of its last hand.
            until_sent(scorer)
            first = random.randint(20, 70)
            hand = {"points": [first, 45, 107 - first]}
            status, answer = scorer.put(self.playing[table], number, hand)
            assert status == 200, answer
        else:
            self.playing[table] = scorer.new_match(players=[f"{each}{table}" for each in "ABC"])
        until_sent(scorer)
        return time.perf_counter() - begun

    def require_equal(self) -> None:
        """Phones that are behind may agree with each other at first, so marks are not enough."""
        self.keep_awake(*self.tabs)
        until_sent(*self.tabs)
        give_up = time.perf_counter() + CATCH_UP_SECONDS
        # An export lists matches in the order in which that phone heard of them.
        while len({frozenset(tab.fetch("/export.csv").splitlines()) for tab in self.tabs}) > 1:
            assert time.perf_counter() < give_up, "The phones differ."
        until_sent(*self.tabs)


def evening(profiles: list[Profile], relay: Relay) -> None:
    """With the public server's settings, after it has forgotten last week.

    After the first hands the pauses are left out, and the relay allows requests ten times as often.
    """
    club = Club(profiles)
    club.keep_awake(*club.tabs[TABLES:])
    for _ in range(TABLES * MATCHES):
        club.tabs[-1].new_match(*[{"points": [60, 52, 40]}] * HANDS, date="2026-01-01")
    until_sent(*club.awake)
    club.keep_awake()
    relay.start(*PUBLIC, empty=True)
    begun, club.wakings = time.perf_counter(), 0
    club.require_equal()
    print(f"Nine phones, three of them a week behind: equal in {time.perf_counter() - begun:.0f} s")
    steps = list(itertools.product(range(MATCHES), range(HANDS + 1), range(TABLES)))
    waits = []
    for _, number, table in steps[: TABLES + PACED_HANDS]:
        waits.append(club.play(table, number))
        club.tabs[0].page.wait_for_timeout(1000 * bool(number) * max(0, SECONDS_A_HAND - waits[-1]))
    print(f"The longest wait of the first hands: {max(waits):.1f} s; {club.refusals} refusals")
    relay.start(*PUBLIC, "--visitor-request-limit-replenish", "500ms")
    for _, number, table in steps[TABLES + PACED_HANDS :]:
        club.play(table, number)
    club.require_equal()
    played = len(relay.messages())
    print(f"The evening: {club.wakings} wakings, {played} messages, {club.refusals} refusals")
    club.keep_awake()
    club.require_equal()
    club.tabs[0].reload()
    time.sleep(IDLE_SECONDS)
    print(f"Then waking and reloading while nobody plays: {len(relay.messages()) - played}")


def newcomer(profiles: list[Profile], relay: Relay, database: Path) -> None:
    """Under the public server's limits, after the relay has forgotten everything."""
    restore(profiles[0], database)
    tabs = [profiles[0].tab()]
    link = tabs[0].ask("POST", "/api/group", {})[1]["invite"]
    tabs[0].open("/")
    tabs += [joined(each, link) for each in profiles[1:-1]]
    until_sent(*tabs)
    relay.start(*PUBLIC, empty=True)
    begun = time.perf_counter()
    until_sent(new := joined(profiles[-1], link))
    seconds = time.perf_counter() - begun
    assert new.fetch("/export.csv") == tabs[0].fetch("/export.csv"), "The newcomer differs."
    until_sent(*tabs)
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
