"""Keeping score in WebKit and Firefox, on both editions.

Only .ci/run runs this, since it needs their drivers and a display.
"""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from harness.site import SUB_FOLDER, FileServer
from scorekeeper.hosts.browser import npm, site

SECONDS = 600


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # With no GPU, compositing a progress bar takes more time than starting Python.
    plain = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=plain)
    return webdriver.WebKitGTK(options=options, service=service)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    # No name resolves, so the browser reaches nothing but the test's own server.
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    return webdriver.Firefox(options=options, service=service)


class Player:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        """Tries again while a page is on its way, or a control is covered."""
        wait = WebDriverWait(self.driver, SECONDS, 0.1, ignored_exceptions=[WebDriverException])
        try:
            wait.until(lambda _: not self.has("html[data-loading], .shield") and condition())
        except WebDriverException:
            pytest.fail(f"Waited for {what}, and saw: {self.text()}")

    def has(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    def sees(self, text):
        self.until(lambda: text in self.text(), text)

    def tap(self, selector):
        self.until(
            lambda: self.driver.find_element(By.CSS_SELECTOR, selector).click() or 1, selector
        )

    def start_match(self):
        self.tap(".actions .main")
        self.sees("Start the match")
        for seat, name in enumerate(["Kari", "Ola", "Per"]):
            self.has(f"[name=player_{seat}]")[0].send_keys(name)
        self.tap(".actions .main")

    def score(self, number, digits, verdict):
        self.sees(f"Score hand {number}")
        self.tap(".actions .main")
        for digit in digits:
            self.tap(f"[data-key='{digit}']")
        self.sees(verdict)
        self.tap("#entry .main")
        self.sees(f"Hand {number} saved")

    def reload(self):
        """Firefox's driver would force the reload, which goes past a service worker."""
        self.driver.execute_script("document.body.className = 'old'; location.reload()")
        self.until(lambda: not self.has("body.old"), "the reload")

    def reload_and_read_totals(self):
        self.reload()
        self.sees("Score hand 3")
        return [total.text for total in self.has(".totals strong")]


@pytest.fixture(params=[webkit, firefox])
def player(request, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    driver = request.param()
    driver.set_window_size(500, 900)
    yield Player(driver)
    driver.quit()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    site.write(site.build(npm.from_npm()), folder / SUB_FOLDER)
    return FileServer(folder)


def test_on_the_computer(player, server):
    player.driver.get(f"http://127.0.0.1:{server.port}/join/{server.code}")
    player.start_match()
    player.score(1, "6148", "Ola is in the middle")
    player.score(2, "10421", "Kari is over 100")
    assert player.reload_and_read_totals() == ["−1", "−1", "+2"]


def test_on_the_phone_alone(files, player):
    with files:
        player.driver.get(files.url)
        player.until(lambda: player.has("html[data-ready]"), "the app")
    player.sees("works offline")
    player.start_match()
    player.score(1, "6148", "Ola is in the middle")
    player.reload()
    player.until(lambda: player.has("html[data-ready]"), "the app, offline")
    player.score(2, "10421", "Kari is over 100")
    assert player.reload_and_read_totals() == ["−1", "−1", "+2"]
