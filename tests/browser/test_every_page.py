import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from harness.tour import SIX_HANDS, every_page
from tests.support.layout import SIZES, Ruler
from tests.support.screens import LONG_NAMES, every_screen, visit

AXE = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
# A suit has nine cards, and they all have to fit across the smallest phone.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const { width, height } = (control.closest(".switch") ?? control).getBoundingClientRect();
    const least = control.closest(".grid") ? 32 : control.closest(".illegal") ? 24 : 43.5;
    return Math.min(width, height) < least;
  })
  .map((control) => `too small: ${control.outerHTML}`)"""
# Files, redirects and parts of pages.
NOT_PAGES = re.compile(
    r"api\..*|static|.*\.(poll|export_csv|export_workbook|send_file|template|manifest)"
    r"|.*\.(first_jack|set_language|show_preview|show_frame|preview_again)"
    r"|group\..*"  # They need a relay: test_group.py looks at them.
)


@pytest.mark.parametrize(
    ("theme", "locale", "rules"),
    [("light", "en-GB", {}), ("dark", "nb-NO", {"runOnly": ["color-contrast"]})],
)
def test_every_screen_can_be_read_and_used_at_every_size(
    new_phone, server, tmp_path, theme, locale, rules
):
    phone, found = new_phone(color_scheme=theme, locale=locale), []
    page, ruler = phone.page, Ruler(phone.page)
    page.evaluate(AXE_SCRIPT)
    for name, screen in every_screen(server, tmp_path).items():
        visit(phone, screen)
        for size in ruler.each_size():
            faults = ruler.faults()
            if size == "small":
                faults += page.evaluate(SMALL_TARGETS) + page.evaluate(AXE, rules)
            found += [f"{name}, {size}: {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_so_can_the_ledger_while_a_hand_waits_for_the_computer(new_phone, server):
    phone = new_phone(locale="nb-NO")
    phone.open(f"/matches/{server.new_match(*SIX_HANDS[:2], players=LONG_NAMES)}")
    phone.keeps_form(3)
    phone.tap_on(".actions .main")
    server.kill()
    phone.key_in("6148")
    phone.tap_on(".foot .main")
    phone.page.wait_for_selector("#ledger .waiting")
    assert Ruler(phone.page).faults_at_every_size() == []


@pytest.mark.journey
def test_so_can_the_screens_that_differ_in_the_phone_edition(tab):
    ruler = Ruler(tab.page)
    tab.page.wait_for_selector("#welcome")
    for locale in ("en-GB", "nb-NO"):
        tab.look(locale=locale)
        for path in ("/receive", "/backup", "/play", "/"):
            tab.open(path)
            assert ruler.faults_at_every_size() == [], (locale, path)
    # In a wide font the welcome can fill the screen, whichever fonts this machine has.
    tab.page.locator("#welcome").evaluate("(notice) => (notice.style.minHeight = '100vh')")
    assert ruler.faults_at_every_size() == []


def test_the_tour_leaves_out_no_page(app, server):
    routes = app.url_map.bind("")
    visited = {routes.match(urlsplit(path).path)[0] for path in every_page(server).values()}
    endpoints = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert {each for each in endpoints - visited if not NOT_PAGES.fullmatch(each)} == set()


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


def test_names_that_begin_alike_are_shown_whole(phone, server):
    pages = every_page(server, ["Kristian", "Kristine", "Åsmund"])
    is_cut = """(name) => name.scrollWidth > name.clientWidth
      || getComputedStyle(name).overflowY !== "visible" """
    for page in ("home", "ledger", "five", "five-points", "evening", "player", "game"):
        phone.open(pages[page])
        names = phone.page.locator(".name:visible").all()
        assert names
        assert [name.inner_text() for name in names if name.evaluate(is_cut)] == [], page
