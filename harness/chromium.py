"""Finding a browser for the tests. Run as a module, it exits 0 if there is one."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

TABLE_HOST = "table.test"

# The headless shell is the same engine without a window's parts, and nearly twice as quick.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)
# A host name that is not loopback makes the join real, and withholds what only https gets.
# Every other name fails to resolve, so the browser reaches nothing but the test's own server.
_FLAGS = [
    f"--host-resolver-rules=MAP {TABLE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
]


def find(playwright):
    places = (
        *map(shutil.which, _NAMES),
        *map(os.path.expandvars, _PLACES),
        playwright.chromium.executable_path,
    )
    return next((place for place in places if place and Path(place).is_file()), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=_FLAGS)


def launch_with_profile(playwright, folder):
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=find(playwright), args=_FLAGS, has_touch=True, is_mobile=True
    )


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find(started)
    sys.exit(0 if found else 1)
