"""From a 12-megapixel photograph to its verdict, in the phone edition.

`python -m benchmarks.photo_speed [PICTURES]`. Each takes turns with a bare `loadPyodide()` from
the cache, and is read by a page that was just loaded, so that no earlier one has warmed it up.
"""

import math
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness.drawn import jpeg_of, played, stacked
from harness.site import SUB_FOLDER, FileServer, Profile
from scorekeeper.hosts.browser import npm, site

from .phone import start, with_baseline

SIZE = 4000, 3000
AIMING_MS = 3000
"""The time that a player takes with the camera."""
PLACES = " ".join(
    f"{seat}:{50 + 25 * math.cos(turn):.0f},{50 + 25 * math.sin(turn):.0f}"
    for seat, turn in enumerate([-math.pi / 2, math.pi / 6, 5 * math.pi / 6])
)
TIME_TO_VERDICT = """([places, trump]) => {
  document.querySelector(`[name=trump][value=${trump}]`).checked = true;
  document.querySelector("[name=places]").value = places;
  window.timed = new Promise((resolve) => {
    let begun;
    addEventListener("input", () => (begun = performance.now()), true);
    new MutationObserver(() => {
      const isShown = document.querySelector("#entry:not(.reading, .stale) .picture canvas");
      if (isShown) resolve(performance.now() - begun);
    }).observe(document, { childList: true, subtree: true, attributes: true });
  });
}"""


def to_verdict(profile: Profile, seed: int) -> float:
    """As for a table's second hand, with the piles' places known. Trump is named beforehand."""
    table, tab = played(seed), profile.tab()
    picture = jpeg_of(stacked(table), seed, size=SIZE)
    tab.open(f"/matches/{tab.new_match()}/hands/1/photo")
    tab.page.wait_for_timeout(AIMING_MS)
    tab.page.evaluate(TIME_TO_VERDICT, [PLACES, str(table.final_trump)])
    tab.page.set_input_files("#camera", {"name": "a.jpg", "mimeType": "", "buffer": picture})
    milliseconds: float = tab.page.evaluate("timed")
    print(f"{milliseconds:6.0f} ms  {tab.page.inner_text('#entry .main')}")
    tab.page.close()
    return milliseconds


def main(pictures: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site.write(with_baseline(npm.from_npm()), folder / SUB_FOLDER)
        playwright = stack.enter_context(sync_playwright())
        files = stack.enter_context(FileServer(folder))
        profile = stack.enter_context(Profile(playwright, folder / "profile", files.url))
        first = profile.tab()
        first.wait_until_installed()
        first.page.close()
        start(profile, False, bare=True)  # Fills the caches.
        rounds = [
            (*start(profile, False, bare=True), to_verdict(profile, seed))
            for seed in range(1, pictures + 1)
        ]
    bare, verdict = map(statistics.median, zip(*rounds, strict=True))
    print(f"Median {verdict:.0f} ms: {verdict / bare:.2f} × bare Pyodide ({bare:.0f} ms)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 9)
