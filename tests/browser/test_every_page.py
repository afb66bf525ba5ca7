import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.tour import every_page

LONG_NAMES = ["Wilhelmine Wolfenbüttel-Møller", "محمد", "Åse"]
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const { width, height } = (control.closest(".switch") ?? control).getBoundingClientRect();
    return width < 43.5 || height < (control.closest(".grid") ? 35.5 : 43.5);
  })
  .map((control) => control.outerHTML)"""


@pytest.mark.parametrize(("theme", "locale"), [("light", "en-GB"), ("dark", "nb-NO")])
def test_at_320_px_nothing_is_too_wide_too_small_or_found_by_axe(new_phone, server, theme, locale):
    phone, found = new_phone(width=320, height=568, color_scheme=theme, locale=locale), {}
    for name, path in every_page(server, LONG_NAMES).items():
        phone.open(path)
        if name == "review":
            phone.page.wait_for_selector(".chart", timeout=90_000)
        if name == "ledger":
            phone.tap_on("#hand-6 summary")
            phone.page.evaluate("scrollTo(0, 0)")
        violations = Axe().run(phone.page).response["violations"]
        faults = [(each["id"], each["nodes"][0]["html"]) for each in violations]
        faults += phone.page.evaluate(SMALL_TARGETS)
        if faults or phone.overflow()[0]:
            found[name] = faults or "scrolls sideways"
    assert found == {}


def test_a_first_load_is_under_100_kb_on_the_wire(new_phone, server):
    pages = every_page(server)
    for name in ("home", "ledger", "points", "cards", "replay", "game"):
        phone, requests = new_phone(), []
        phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
        phone.page.on("requestfinished", lambda request, seen=requests: seen.append(request))
        phone.open(pages[name])
        sizes = [request.sizes() for request in list(requests) if request.resource_type != "fetch"]
        wire = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        assert 10_000 < wire < 100_000, name
