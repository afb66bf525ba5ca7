import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.layout import SIZES, Ruler
from tests.support.screens import every_screen, visit
from tests.support.tour import SIX_HANDS, every_page

AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
# The whole pack has nine rows, and they all have to fit the smallest phone.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const { width, height } = (control.closest(".switch") ?? control).getBoundingClientRect();
    const least = control.closest(".grid, .illegal") ? 24 : 43.5;
    return Math.min(width, height) < least;
  })
  .map((control) => `too small: ${control.outerHTML}`)"""


@pytest.mark.parametrize(("theme", "locale"), [("light", "en-GB"), ("dark", "nb-NO")])
def test_every_screen_can_be_read_and_used_at_every_size(
    new_phone, server, tmp_path, theme, locale
):
    phone, found = new_phone(color_scheme=theme, locale=locale), {}
    ruler = Ruler(phone.page)
    phone.page.evaluate(AXE_SCRIPT)
    for name, screen in every_screen(server, tmp_path).items():
        visit(phone, screen)
        for size in SIZES:
            ruler.resize(SIZES[size])
            found[name, size] = ruler.faults()
        found[name, size] += phone.page.evaluate(SMALL_TARGETS) + phone.page.evaluate(AXE)
    assert {where: faults for where, faults in found.items() if faults} == {}


PLANTED = {
    ".totals strong { font-size: 90px }": "overlap",
    ".totals .note { width: 12px; overflow: hidden; white-space: nowrap }": "cut or out of its box",
    ".totals .name { width: 20px }": "name cut too short",
    ".exception { width: 20px }": "broken",
    ".rows { width: 150vw }": "scrolls sideways",
    ".exception { white-space: nowrap; translate: -90vw }": "off the side",
    ".actions { position: static; margin-top: 100vh }": "not at hand",
    ".bar::after { content: ''; position: absolute; inset: 0 }": "covered",
}


def test_each_kind_of_fault_is_found_when_it_is_planted(phone, server):
    phone.open(f"/matches/{server.new_match(*SIX_HANDS)}")
    ruler = Ruler(phone.page)
    ruler.resize(SIZES["small"])
    assert ruler.faults() == []
    for rule, fault in PLANTED.items():
        phone.page.evaluate(
            """(rule) => {
              document.adoptedStyleSheets = [new CSSStyleSheet()];
              document.adoptedStyleSheets[0].replaceSync(rule);
            }""",
            rule,
        )
        assert any(each.startswith(fault) for each in ruler.faults()), rule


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
