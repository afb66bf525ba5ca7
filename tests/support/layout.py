"""The sizes that every screen must work at, and what is wrong with a screen at one of them."""

from pathlib import Path
from typing import NamedTuple

_FAULTS = Path(__file__).with_suffix(".js").read_text("utf-8").rstrip().removesuffix(";")
_USUAL_TEXT_PIXELS = 16
_MAIN_ACTIONS = ".button.main, .keypad button, .playable :enabled, .steps .button, [data-undo]"

_AT_A_GLANCE = ".grid button, .outcomes button, .trick .card, .trump-mark, .callout, .totals"


class Size(NamedTuple):
    width: int
    height: int
    text: int = 1


SIZES = {
    "large text": Size(360, 640, text=2),
    "landscape": Size(640, 320),
    "390 px": Size(390, 664),
    "small": Size(320, 568),
}


class Ruler:
    def __init__(self, page):
        self._page, self._browser = page, page.context.new_cdp_session(page)
        self._text, self._order = 1, list(SIZES)

    def resize(self, size):
        """The text size is set as in the browser's settings, which media queries follow too."""
        self._page.set_viewport_size({"width": size.width, "height": size.height})
        if size.text != self._text:
            self._text = size.text
            sizes = {"standard": _USUAL_TEXT_PIXELS * size.text}
            self._browser.send("Page.setFontSizes", {"fontSizes": sizes})

    def each_size(self):
        """There and back again, since a change of size is slow."""
        self._order.reverse()
        for name in self._order:
            self.resize(SIZES[name])
            yield name

    def faults(self):
        at_hand = _MAIN_ACTIONS if self._text > 1 else f"{_MAIN_ACTIONS}, {_AT_A_GLANCE}"
        return self._page.evaluate(_FAULTS, at_hand)

    def faults_at_every_size(self):
        return [f"{size}: {fault}" for size in self.each_size() for fault in self.faults()]
