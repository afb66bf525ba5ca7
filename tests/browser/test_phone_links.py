"""A match comes to a phone by a link, or through its camera."""

import pytest
from playwright.sync_api import expect

from harness.site import IPHONE, Profile
from harness.tour import SIX_HANDS
from scorekeeper.web.responses import qr_svg

# The camera sees the picture, a little askew, on a grey table.
CAMERA = """async (svg) => {
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await picture.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 960 });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "grey";
  pen.fillRect(0, 0, 1280, 960);
  pen.rotate(0.1);
  setInterval(() => pen.drawImage(picture, 330, 30, window.isAimed ? 760 : 1, 760), 100);
  navigator.mediaDevices.getUserMedia = async () => (window.camera = canvas.captureStream());
}"""
COUNT_CANVASES = """() => {
  const { getImageData } = CanvasRenderingContext2D.prototype;
  Object.assign(window, { canvases: new Set(), looks: 0 });
  CanvasRenderingContext2D.prototype.getImageData = function (...box) {
    canvases.add(this.canvas);
    looks += 1;
    return getImageData.call(this, ...box);
  };
}"""


@pytest.fixture
def match(computer):
    return computer.new_match(*SIX_HANDS)


@pytest.fixture
def link(computer, match):
    """What follows the site's address."""
    return f"#{computer.fetch(f'/matches/{match}/send.txt').decode().strip()}"


def accept(tab):
    expect(tab.page.locator("h1")).to_have_text("Receive matches")
    tab.sees("Kari")
    assert tab.api("GET", "")[1]["matches"] == []
    tab.tap_on("form .main")
    tab.sees("Score hand 7")


def test_a_link_installs_the_app_on_a_phone_that_never_had_it(
    playwright, files, computer, match, link, tmp_path
):
    with files, Profile(playwright, tmp_path / "new", files.url) as profile:
        tab = profile.tab(link=link)
        accept(tab)
        assert tab.points(match) == computer.points(match)
        assert tab.call("phone/builds", "({ isInstalled }) => isInstalled()")
        assert tab.faults == []


def test_a_link_opens_offline_and_an_iphone_is_told_of_its_other_copy(profile, link):
    tab = profile.tab(link=link, script=IPHONE)
    tab.sees("use Jazz from the Home Screen")
    tab.page.evaluate("void (navigator.clipboard.writeText = async (it) => (window.copied = it))")
    tab.tap("Copy the link")
    assert tab.page.evaluate("copied") == profile.url + link
    accept(tab)


def test_a_link_reaches_the_app_while_it_is_open(tab, profile, match, link):
    tab.open("/players")
    tab.page.goto(profile.url + link[:-20])
    expect(tab.page.locator(".problem")).to_be_visible()
    tab.page.goto(profile.url + link)
    tab.does_not_see("paste a link")
    accept(tab)
    tab.open(f"/matches/{match}/send")
    assert tab.page.input_value("#link").startswith(f"{profile.url}#jazz")


def test_the_camera_reads_a_code_and_is_then_switched_off(tab, profile, link):
    svg = str(qr_svg(profile.url + link)).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    tab.open("/receive")
    tab.page.evaluate(CAMERA, svg)
    tab.page.evaluate(COUNT_CANVASES)
    tab.tap("Scan a QR code")
    tab.page.wait_for_function("() => window.looks > 2")
    tab.page.evaluate("isAimed = true")
    tab.does_not_see("paste a link")
    assert tab.page.evaluate("[camera.active, canvases.size]") == [False, 1]
    accept(tab)
