"""What real phones do differently, tried with stand-ins, and the check that an owner can run."""

import re

import pytest
from playwright.sync_api import expect

from harness.site import IPHONE, Profile
from harness.tour import SIX_HANDS
from tests.support.layout import Ruler, Size
from tests.support.screens import LONG_NAMES

HAND = {"points": [60, 52, 40]}
HOME_SCREEN = IPHONE + "navigator.standalone = true;"
LOSE_CONNECTION = """() => {
  const lost = () => {
    throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
  };
  IDBDatabase.prototype.transaction = IDBFactory.prototype.open = lost;
}"""
WAKE_LOCK_AFTER_A_TAP = """window.locks = [];
addEventListener("click", () => (window.isTapped = true), true);
navigator.wakeLock.request = async () => {
  if (!window.isTapped) throw new DOMException("", "NotAllowedError");
  locks.push({ released: false, release() {} });
  return locks.at(-1);
};"""
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async (given) => {
  if (window.isTooLate) throw new DOMException("", "NotAllowedError");
  window.shared = given;
};"""
CAMERA = """navigator.mediaDevices.getUserMedia = async () => new MediaStream();
navigator.storage.persist = async () => true;
navigator.wakeLock.request = async () => ({ release() {} });"""
# Chromium knows neither the font nor the test for it, so the size is set in its place.
IOS_TEXT = """CSS.supports = () => true;
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("html { font-size: 40px }");"""


def test_a_lost_connection_to_the_storage_keeps_the_hand_and_reloads(tab):
    match = tab.new_match(HAND)
    tab.open(f"/matches/{match}/hands/2/points")
    tab.key_in("7050")
    expect(tab.page.locator("#entry:not(.stale) .verdict")).to_be_visible()
    tab.page.workers[0].evaluate(LOSE_CONNECTION)
    with tab.page.expect_event("load"):
        tab.control("Save hand 2").tap()
    tab.wait_until_ready()
    expect(tab.page.locator("#hand-2")).to_be_visible()
    assert tab.points(match) == [[60, 52, 40], [70, 50, 32]]


def test_a_chat_apps_browser_is_told_where_to_go_and_keeps_the_link(playwright, files, tmp_path):
    with files, Profile(playwright, tmp_path / "new", files.url) as profile:
        script = "delete Navigator.prototype.serviceWorker"
        tab = profile.tab(wait=False, link="#jazz4.abc", script=script)
        tab.sees("Open this in Safari or Chrome")
        assert tab.page.url == tab.page.input_value(".notice input") == f"{files.url}#jazz4.abc"
        assert tab.page.locator("html[data-loading]").count() == 0
        assert tab.faults == []


def test_an_ipad_is_known_as_one_in_pythons_worker_and_told_of_the_icons_first_opening(profile):
    tab = profile.tab(script=IPHONE)
    assert tab.page.workers[0].evaluate("navigator.maxTouchPoints") == 5
    tab.sees("Open the new icon once while you have a connection")


def test_the_wake_lock_is_asked_for_again_at_a_tap_unless_it_is_held(profile):
    tab = profile.tab(script=WAKE_LOCK_AFTER_A_TAP)
    tab.open(f"/matches/{tab.new_match()}")
    counts = [tab.page.evaluate("locks.length")]
    for is_released in ("false", "true", "false"):
        tab.tap_on(".totals")
        counts.append(tab.page.evaluate("locks.length"))
        tab.page.evaluate(f"locks.at(-1).released = {is_released}")
    assert counts == [0, 1, 1, 2]


def test_a_home_screen_app_opens_no_page_without_a_way_back(profile):
    tab, downloads = profile.tab(script=HOME_SCREEN + SHARE_SHEET), []
    tab.page.on("download", downloads.append)
    tab.new_match(HAND)
    tab.open("/export")
    tab.page.evaluate("isTooLate = true")
    tab.tap("Download")
    tab.sees("The file is ready")
    tab.page.evaluate("isTooLate = false")
    tab.tap("Save or send it")
    assert "Kari" in tab.page.evaluate("shared.files[0].text()")
    tab.open("/more")
    tab.tap("Licences")
    tab.sees("==== Pyodide ====")
    tab.tap("Back")
    assert (downloads, len(profile.context.pages)) == ([], 2)


@pytest.mark.parametrize(("script", "parts"), [(IPHONE, ["files"]), ("", ["files", "text"])])
def test_apple_devices_share_a_picture_alone(profile, script, parts):
    tab = profile.tab(script=script + SHARE_SHEET)
    tab.open(f"/matches/{tab.new_match(HAND)}/result")
    tab.tap_on("[data-share]")
    assert tab.page.wait_for_function("window.shared && Object.keys(shared)").json_value() == parts


def test_with_ios_text_size_the_pages_are_laid_out_as_with_a_browsers_own(profile):
    match = profile.tab().new_match(*SIX_HANDS, players=LONG_NAMES)
    boxes = (
        "[...document.querySelectorAll('main *')].map((it) => [it.offsetWidth, it.offsetHeight])"
    )
    found = []
    for script, text in ((IOS_TEXT, 1), ("", 2)):
        tab = profile.tab(script=script)
        Ruler(tab.page).resize(Size(360, 640, text))
        found.append([])
        for path in ("/more", "/players", f"/matches/{match}/hands/7/points"):
            tab.open(path)
            found[-1].append(tab.page.evaluate(boxes))
    assert found[0] == found[1]


def outcomes(tab):
    tab.open("/more")
    tab.tap("About this phone")
    expect(tab.page.locator("#checks .running")).to_have_count(0, timeout=30_000)
    rows = tab.page.locator("#checks > li").all()
    return {row.get_attribute("data-check"): row.get_attribute("class").split()[1] for row in rows}


def test_the_self_check_passes_on_a_good_phone_and_its_text_names_nobody(profile):
    tab = profile.tab(script=CAMERA + SHARE_SHEET)
    match = tab.new_match(HAND)
    tab.call("js/storage", "({ write }) => write('starts', { first: 6240, reopening: 1000 })")
    found = outcomes(tab)
    assert (found.pop("relay"), set(found.values()), len(found)) == ("untried", {"good"}, 8)
    assert tab.page.locator(".advice:visible").count() == 0
    tab.page.evaluate("void (navigator.clipboard.writeText = async (it) => (window.copied = it))")
    tab.tap("Copy the result")
    text = tab.page.evaluate("copied")
    assert ("Camera · ✓ Works" in text, "The first time: 6.2 s" in text) == (True, True)
    assert not re.search("Kari|Ola|Åse", text)
    assert (tab.points(match), tab.faults) == ([HAND["points"]], [])
    assert Ruler(tab.page).faults_at_every_size() == []


def test_the_self_check_says_what_to_do_about_each_failure(profile):
    spoil = """navigator.canShare = undefined;
    navigator.mediaDevices.getUserMedia = navigator.wakeLock.request = navigator.storage.persist =
      () => Promise.reject(new DOMException("", "NotAllowedError"));
    IDBFactory.prototype.open = null;"""
    tab = profile.tab(script=spoil)
    tab.ask("POST", "/api/group", {})  # Its relay is not running.
    tab.page.evaluate("void (CanvasRenderingContext2D.prototype.drawImage = () => {})")
    tab.page.evaluate("void (CacheStorage.prototype.match = async () => undefined)")
    tab.call("js/storage", "({ write }) => write('starts', { reopening: 30000 })")
    assert set(outcomes(tab).values()) == {"bad"}
    assert tab.page.locator(".advice:visible").count() == 9
    assert "Camera · ✗ No · NotAllowedError" in tab.page.input_value("#report")
    tab.look(locale="nb-NO")
    tab.open("/about")
    expect(tab.page.locator("#checks .bad")).to_have_count(9)
    assert Ruler(tab.page).faults_at_every_size() == []
