"""The live camera, in the phone edition. A canvas's stream stands in for the camera."""

import base64

import pytest
from playwright.sync_api import expect

from harness.drawn import jpeg_of, played, stacked

from .test_photographs import PILES, TABLE, name_owners, name_trump

CAMERA = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1440 });
  const context = canvas.getContext("2d");
  window.tracks = [];
  window.pointAt = async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (each) => each.charCodeAt(0));
    window.scene = await createImageBitmap(new Blob([bytes]));
  };
  const draw = () => (window.scene ? context.drawImage(scene, 0, 0) : context.fillRect(0, 0, 9, 9));
  setInterval(draw, 100);
  navigator.mediaDevices.getUserMedia = async () => {
    const stream = canvas.captureStream();
    tracks.push(...stream.getTracks());
    return stream;
  };
}"""
SLOW_MS = 60_000


@pytest.fixture
def match(tab):
    tab.page.evaluate(CAMERA)
    return tab.new_match()


def point_at(tab, jpeg):
    tab.page.evaluate("(encoded) => pointAt(encoded)", base64.b64encode(jpeg).decode())


def says(tab, line):
    expect(tab.page.locator("#wanted")).to_contain_text(line, timeout=SLOW_MS)


def freezes(tab):
    tab.page.wait_for_selector("#entry.ticked:not(.live, .reading, .stale)", timeout=SLOW_MS)


def cameras_on(tab):
    return tab.page.evaluate("tracks.filter((each) => each.readyState === 'live').length")


def test_from_the_second_hand_a_hand_takes_three_taps_and_can_be_replayed(tab, match):
    tab.open(f"/matches/{match}")
    tab.tap("Score hand 1")
    tab.tap("Cards")
    assert tab.page.evaluate("tracks.length") == 0
    tab.tap("Photograph the piles")
    says(tab, "More light")
    point_at(tab, jpeg_of(PILES))
    freezes(tab)
    assert cameras_on(tab) == 0
    name_owners(tab)
    name_trump(tab, TABLE)
    tab.tap("Save ·")
    tab.sees("Hand 1 saved")

    second, before = played(4, dealer=1), tab.taps
    tab.tap("Score hand 2")
    says(tab, "These are the piles of hand 1")
    expect(tab.page.locator("#outlines .pile")).to_have_count(3)
    point_at(tab, jpeg_of(stacked(second), seed=2, spreads=["loose", "rows", "tricks"]))
    freezes(tab)
    name_trump(tab, second)
    tab.tap("Save ·")
    tab.sees("Hand 2 saved")
    assert tab.taps - before == 3
    assert tab.points(match) == [list(TABLE.points), list(second.points)]
    tab.tap_on("#hand-2")
    tab.tap("Replay")
    expect(tab.page.locator(".trick")).to_be_visible()


def test_the_shutter_takes_a_frame_that_is_in_doubt_on_to_the_questions(tab, match):
    tab.open(f"/matches/{match}/hands/1/photo")
    point_at(tab, jpeg_of(PILES, hidden=["10H", "7H"]))
    tab.tap("Photograph the piles")
    says(tab, "A card is hidden")
    tab.tap("Take the picture")
    tab.page.wait_for_selector(".who", timeout=SLOW_MS)
    name_owners(tab)
    name_trump(tab, TABLE)
    tab.sees("Who has the ten of hearts?")
    assert cameras_on(tab) == 0


def test_the_camera_stops_when_the_page_is_hidden_or_left(tab, match):
    tab.open(f"/matches/{match}/hands/1/photo")
    tab.tap("Photograph the piles")
    says(tab, "More light")
    for is_hidden in (True, False):
        tab.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )
        assert cameras_on(tab) == (not is_hidden)
    tab.tap("Points")
    tab.open(f"/matches/{match}")
    tab.tap("Score hand 1")
    assert (cameras_on(tab), tab.page.evaluate("tracks.length")) == (0, 2)


def test_a_refused_camera_gives_way_to_the_camera_app(tab, match):
    tab.page.evaluate(
        """() => {
          navigator.mediaDevices.getUserMedia = async () => {
            throw new DOMException("", "NotAllowedError");
          };
        }"""
    )
    tab.open(f"/matches/{match}/hands/1/photo")
    with tab.page.expect_file_chooser() as app:
        tab.tap("Photograph the piles")
    app.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg_of(PILES)})
    expect(tab.page.locator("#links")).to_contain_text("All 36 cards seen", timeout=SLOW_MS)
