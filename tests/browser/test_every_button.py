"""Each button that posts is double-tapped, and what it posts is then sent once more."""

import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from harness.api import PLAYERS
from tests.support.screens import every_screen, visit

# Sent by scripts, or posted by a browser that has not joined and so runs none.
NO_BUTTON = {
    "sharing.mark_sent",
    "games.computer",
    "replay.show_review",
    "joining.join",
    "matches.set_friendly",
}
# A computer has no groups, so tests/group presses their buttons twice.
NOT_HERE = ("api.", "group.")
ONLY_SHOWS = {"entry.compare", "guide.hint", "importing.preview_backup"}
UNASKED = re.compile(r"/(computer|review|sent|preview/\w+)(\?|$)")

NOTE_POSTS = """() => {
  const send = fetch;
  window.posts = [];
  window.fetch = async (path, options) => {
    if (options?.method !== "POST") return send(path, options);
    // Never cut off, so that the test can wait until the computer has done with it.
    const again = () => send(path, { ...options, signal: null });
    const answer = again();
    posts.push({ path, options, answer, again });
    await Promise.allSettled([answer, window.held]);
    return answer;
  };
}"""
BUTTONS = """() => [...document.querySelectorAll("button")].flatMap((button, at) => {
  const setting = (name) => button.getAttribute(`form${name}`) ?? button.form.getAttribute(name);
  if (button.type !== "submit" || !button.form || setting("method") !== "post") return [];
  if (button.disabled || !button.checkVisibility() || !button.form.checkValidity()) return [];
  return [[at, setting("action") ?? location.pathname, button.name || button.className]];
})"""
POSTED = "posts.map(({ path, options }) => [path, String(new URLSearchParams(options.body))])"


def copy(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


def stored(path):
    with closing(sqlite3.connect(path)) as db:
        return [line for line in db.iterdump() if "idempotency_keys" not in line]


def slow_double_tap(phone, button):
    """A second tap while the answer is on its way, and a third just as it comes."""
    page = phone.page
    spot = phone.aim_at(button)
    page.evaluate("void (held = new Promise((resolve) => (window.release = resolve)))")
    for milliseconds in (200, 800):
        page.touchscreen.tap(*spot)
        phone.round_trip()
        page.clock.run_for(milliseconds)
    page.evaluate("release()")
    phone.tap_again(spot)


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_second_tap_or_a_second_post_changes_nothing_more(app, phone, server, tmp_path, is_slow):
    page, routes, before = phone.page, app.url_map.bind(""), tmp_path / "before.db"
    page.clock.install()
    phone.reload()
    page.evaluate(NOTE_POSTS)
    tried, reached, faults = set(), set(), []

    def endpoint(address):
        return routes.match(urlsplit(address).path, "POST")[0]

    def press(at, label):
        button = page.locator("button").nth(at)
        page.evaluate("posts = []")
        slow_double_tap(phone, button) if is_slow else phone.double_tap(button)
        posts = [tuple(each) for each in page.evaluate(POSTED)]
        asked = [each for each in posts if "/seats/" in each[0] or not UNASKED.search(each[0])]
        if len(set(asked)) > 1:
            faults.append(f"{label}: went on to {asked[-1][0]}")
        elif asked:
            reached.add(endpoint(asked[0][0]))
            visit(phone, screens["rules"])  # Here no computer player goes on moving.
            page.evaluate("Promise.allSettled(posts.map((post) => post.answer)).then(() => {})")
            once = stored(server.db)
            page.evaluate("(at) => posts[at].again().then(() => {})", posts.index(asked[0]))
            if changed := set(stored(server.db)) ^ set(once):
                faults.append(f"{label}: sent again, it changed {min(changed)[:90]}")

    screens = every_screen(server, tmp_path, PLAYERS)
    for name, screen in screens.items():
        copy(server.db, before)
        visit(phone, screen)
        for at, action, kind in page.evaluate(BUTTONS):
            if (endpoint(action), kind) not in tried:
                tried.add((endpoint(action), kind))
                press(at, f"{name}, {kind}")
                copy(before, server.db)
                visit(phone, screen)
    posting = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    missed = {each for each in posting - reached if not each.startswith(NOT_HERE)}
    missed -= NO_BUTTON | ONLY_SHOWS
    assert [*faults, *missed] == [], "\n".join([*faults, *missed])
