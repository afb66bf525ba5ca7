"""Renews the manual's pictures from the real app: `python -m scripts.screenshots`. Needs ntfy."""

import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness import chromium
from harness.drawn import jpeg_of, played, show_picture, stacked
from harness.relay import Port, Relay
from harness.server import ROOT
from harness.site import SUB_FOLDER, FileServer, Tab
from harness.tour import SIX_HANDS
from scorekeeper.hosts.browser import npm, site


def take(phone: Tab, name: str) -> None:
    phone.page.wait_for_timeout(2500)
    phone.page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    relay = stack.enter_context(Relay(folder, stack.enter_context(closing(Port()))))
    site.write(site.build(npm.from_npm(), relay.url), folder / SUB_FOLDER)
    browser = chromium.launch(stack.enter_context(sync_playwright()))
    context = browser.new_context(has_touch=True, is_mobile=True, device_scale_factor=1.5)
    phone = Tab(context, stack.enter_context(FileServer(folder)).url, width=390, height=760)
    phone.tap("Got it")
    phone.ask("POST", "/api/group", {})
    match = f"/matches/{phone.new_match(*SIX_HANDS)}"
    phone.new_match(*SIX_HANDS[:4], players=["Per", "Siri", "Bjørn"])
    for name, path in (
        ("ledger", match),
        ("evening", "/"),
        ("group", "/group"),
        ("replay", f"{match}/hands/3/replay/15"),
    ):
        phone.open(path)
        take(phone, name)
    phone.open(f"{match}/hands/7/points")
    phone.key_in("6052")
    take(phone, "points")
    phone.tap(phone.page.locator(".tabs [data-tab=photo]"))
    table = played(3)
    show_picture(phone, jpeg_of(stacked(table)))
    for _ in range(2):
        phone.tap(phone.page.locator("#entry:not(.stale) .who .button").first)
    phone.tap_on(f"[name=trump][value={table.final_trump}]")
    take(phone, "photo")
    phone.set_stake("2026-01-01", "5")
    phone.new_match(*SIX_HANDS[:2], rules={"hands": 2}, date="2026-01-08")
    phone.new_match(SIX_HANDS[0], rules={"hands": 1})
    phone.open("/accounts")
    take(phone, "accounts")
