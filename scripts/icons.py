"""Renews the icons from `icon.svg`, and the self-check's picture: `python -m scripts.icons`."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from harness import chromium
from harness.drawn import jpeg_of
from harness.server import ROOT

ICONS = ROOT / "static" / "icons"
# Android may cut a maskable icon to a circle of four fifths of its width.
SIZES = {"180": (180, 1), "192": (192, 1), "512": (512, 1), "maskable": (512, 0.8)}
IN_SAMPLE = ["AS", "10H", "KD", "9C", "JH", "7S"]

with sync_playwright() as playwright:
    page = chromium.launch(playwright).new_page()
    for name, (size, scale) in SIZES.items():
        page.set_viewport_size({"width": size, "height": size})
        style = f"<style>body {{ margin: 0; background: #14432f }} svg {{ scale: {scale} }}</style>"
        page.set_content(style + (ICONS / "icon.svg").read_text("utf-8"))
        drawn = Image.open(io.BytesIO(page.screenshot()))
        drawn.quantize(32).save(ICONS / f"icon-{name}.png", optimize=True)

sample = Image.open(io.BytesIO(jpeg_of([IN_SAMPLE])))
sample.resize((480, 360)).save(ROOT / "static" / "photo" / "sample.jpg", quality=50, optimize=True)
