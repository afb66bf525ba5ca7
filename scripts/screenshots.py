"""Renews the README's pictures from the real app: `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.drawn import jpeg_of, played, show_picture, stacked
from tests.support.phone import Phone
from tests.support.server import ROOT, Server
from tests.support.tour import SIX_HANDS


def take(phone: Phone, name: str) -> None:
    phone.page.wait_for_timeout(300)
    phone.page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder, "jazz.db")) as server,
    sync_playwright() as playwright,
):
    phone = Phone(chromium.launch(playwright), server, 390, 760, device_scale_factor=1.5)
    match = f"/matches/{server.new_match(*SIX_HANDS)}"
    phone.open(match)
    take(phone, "ledger")
    phone.tap("Score hand 7")
    phone.tap("Points")
    phone.key_in("6148")
    take(phone, "points")
    table = played(3)
    phone.open(f"/matches/{server.new_match()}/hands/1/photo")
    show_picture(phone, jpeg_of(stacked(table)))
    for _ in range(2):
        phone.tap(phone.page.locator("#entry:not(.stale) .who .button").first)
    phone.tap_on(f"[name=trump][value={table.final_trump}]")
    take(phone, "photo")
    phone.open(f"{match}/hands/3/replay/15")
    take(phone, "replay")
    server.new_match(*SIX_HANDS[:4], players=["Per", "Siri", "Bjørn"], rules={"hands": 4})
    server.set_stake("2026-01-01", "5")
    phone.open("/")
    take(phone, "evening")
