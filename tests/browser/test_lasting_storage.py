"""The phone edition claims no more than the browser has promised, and says when it cannot run."""

import pytest
from playwright.sync_api import expect

from harness import chromium
from harness.site import IPHONE, Profile
from tests.support.layout import Ruler

HAND = {"points": [60, 52, 40]}


def named(agent):
    return f"Object.defineProperty(navigator, 'userAgent', {{ value: '{agent}' }});"


MAC = named("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/26.0 Safari/605.1.15") + (
    "Object.defineProperty(navigator, 'maxTouchPoints', { value: 0 });"
)
WEB_VIEW = named("Mozilla/5.0 (Linux; Android 10; K; wv) Version/4.0 Chrome/140.0 Mobile")
RENAMED_WEB_VIEW = named("Mozilla/5.0 (Linux; Android 10; K) Chat/1.0") + "navigator.share = null;"


def promising(answer):
    return f";navigator.storage.persist = navigator.storage.persisted = async () => {answer};"


@pytest.mark.parametrize(("script", "place"), [(IPHONE, "Home Screen"), (MAC, "Dock")])
def test_a_safari_tab_leads_to_the_icon_until_it_is_told_only_for_tonight(profile, script, place):
    tab = profile.tab(script=script + promising("true"))
    tab.sees(f"Add to {place}")
    assert Ruler(tab.page).faults_at_every_size() == []
    tab.tap("Only for tonight")
    tab.open("/")
    tab.does_not_see(f"Add to {place}")
    tab.sees("Safari clears them after seven days")
    tab.call("js/storage", "({ write }) => write('only for tonight', Date.now() - 86_400_000)")
    tab.open("/")
    tab.sees(f"Add to {place}")


def test_where_nothing_is_promised_a_finished_match_offers_a_copy_until_it_has_one(profile):
    tab = profile.tab(script=promising("false"))
    tab.sees("a private window loses them")
    tab.does_not_see("on this phone now")
    tab.open(f"/matches/{tab.new_match(HAND, rules={'hands': 1})}")
    assert Ruler(tab.page).faults_at_every_size() == []
    with tab.page.expect_download() as backup:
        tab.tap("Keep a copy")
    assert backup.value.path().read_bytes().startswith(b"SQLite")
    tab.does_not_see("Keep a copy")


def test_where_the_storage_is_promised_no_copy_is_asked_for(profile):
    tab = profile.tab(script=promising("true"))
    tab.sees("Jazz is on this phone now")
    tab.open(f"/matches/{tab.new_match(HAND, rules={'hands': 1})}")
    tab.sees("Rematch")
    tab.does_not_see("Keep a copy")


def test_a_chat_apps_browser_on_android_leads_out_with_the_link(profile):
    tab = profile.tab(wait=False, link="#jazz4.abc", script=WEB_VIEW)
    tab.sees("cannot be kept in this app’s browser")
    address = profile.url.replace("http", "intent", 1)
    href = f"{address}#jazz4.abc#Intent;scheme=http;end"
    expect(tab.control("Open in the browser")).to_have_attribute("href", href)


def test_a_browser_that_may_be_a_chat_apps_runs_and_its_download_does_not_count(profile):
    tab = profile.tab(script=RENAMED_WEB_VIEW)
    tab.sees("open Jazz in your usual browser")
    tab.open(f"/matches/{tab.new_match(HAND, rules={'hands': 1})}")
    with tab.page.expect_download():
        tab.tap("Keep a copy")
    tab.open("/more")
    tab.sees("1 finished match has no copy")


def test_matches_in_a_chat_apps_browser_open_and_a_backup_there_does_not_count(profile):
    before = profile.tab()
    match = before.new_match(HAND, rules={"hands": 1})
    before.page.close()
    tab = profile.tab(script=WEB_VIEW)
    tab.sees("open Jazz in your usual browser")
    tab.open(f"/matches/{match}")
    tab.tap("Keep a copy")
    tab.sees("nothing was saved")
    tab.open("/more")
    tab.sees("1 finished match has no copy")


@pytest.mark.parametrize(("version", "outcome"), [("18_3", "bad"), ("18_4", "good")])
def test_the_wake_lock_passes_on_the_home_screen_only_from_ios_18_4(profile, version, outcome):
    script = named(f"Mozilla/5.0 (iPhone; CPU iPhone OS {version} like Mac OS X)") + (
        "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
        "navigator.standalone = true; navigator.wakeLock.request = async () => ({ release() {} });"
    )
    tab = profile.tab(script=script)
    tab.open("/about")
    expect(tab.page.locator("[data-check=awake]")).to_have_class(f"item {outcome}")


def test_a_browser_that_cannot_compile_python_says_so(playwright, files, tmp_path, monkeypatch):
    flags = [*chromium._FLAGS, "--js-flags=--wasm-max-module-size=1000000"]
    monkeypatch.setattr(chromium, "_FLAGS", flags)
    with files, Profile(playwright, tmp_path / "new", files.url) as profile:
        tab = profile.tab(wait=False)
        expect(tab.page.locator("main")).to_contain_text("cannot run Jazz", timeout=60_000)
        tab.does_not_see("Getting ready")
