"""The product's own browser code for seeing cards, on a bare page."""

import base64
from contextlib import contextmanager

from scorekeeper.formats.sightings import parse_pictures

from . import chromium
from .server import ROOT
from .site import FileServer

_SEE = """async (encoded) => {
  const { asText, detectIndices, imageOf } = await import("/js/photo/detection.js");
  const file = new Blob([Uint8Array.from(atob(encoded), (each) => each.charCodeAt(0))]);
  return asText(await detectIndices(await imageOf(file)));
}"""


class Eyes:
    def __init__(self, page):
        self.page = page

    def text_of(self, file_bytes):
        return self.page.evaluate(_SEE, base64.b64encode(file_bytes).decode())

    def see(self, file_bytes):
        [picture] = parse_pictures(self.text_of(file_bytes))
        return picture


@contextmanager
def open_card_reader(playwright):
    with FileServer(ROOT / "static") as files, chromium.launch(playwright) as browser:
        page = browser.new_page()
        page.goto(f"http://{chromium.TABLE_HOST}:{files.port}/")
        yield Eyes(page)
