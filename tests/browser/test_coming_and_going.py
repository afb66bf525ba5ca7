"""An evening with a substitute, a latecomer, a guest and a friendly match.

Controls are found by selector, to suit both languages.
"""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("host")

MAIN = ".actions .main"


def score(phone, digits):
    phone.tap_on(MAIN)
    phone.key_in(digits)
    expect(phone.page.locator("#entry:not(.stale) .verdict")).to_be_visible()
    phone.tap_on(".foot .main")
    expect(phone.page.locator("#ledger")).to_be_visible()


def open_players(phone):
    phone.tap_on("[href$='/options']")
    assert phone.overflow() == (0, 0)
    phone.tap_on("[href$='/players'].item")
    assert phone.overflow() == (0, 0)


@pytest.mark.parametrize(("locale", "title"), [("en-GB", "Pål points"), ("nb-NO", "Pål kortpoeng")])
def test_the_evening_gives_the_sum_made_by_hand(server, new_phone, locale, title):
    phone = new_phone(locale=locale)
    page = phone.page
    server.set_stake("2020-01-01", "5")
    phone.open(f"/matches/{server.new_match(rules={'hands': 4})}")
    score(phone, "6052")  # Kari +1, Ola −2, Åse +1

    open_players(phone)
    page.fill("[name=player_1]", "Pål")
    phone.tap_on(MAIN)
    phone.tap_on("[name=took_over_1][value=yes]")
    score(phone, "5260")  # Kari −2, Pål +1, Åse +1

    open_players(phone)
    page.fill("[name=newcomer]", "Gro")
    page.select_option("[name=place]", "after:3")
    phone.tap_on(MAIN)
    score(phone, "6052")  # Åse deals. Kari +1, Pål −2, Gro +1
    score(phone, "5260")  # Gro deals. Kari −2, Pål +1, Åse +1
    expect(page.locator(".totals .name")).to_have_text(["Kari", "Pål", "Ola", "Åse", "Gro"])
    expect(page.locator(".totals strong")).to_have_text(["−2", "0", "−2", "+3", "+1"])
    phone.tap_on(".actions [href$='/share']")
    with page.expect_download() as download:
        phone.tap_on("[href*='sheet=1']")
    assert title in download.value.path().read_text("utf-8")

    phone.open("/matches/new")
    for seat, name in enumerate(["Kari", "Lille", "Åse"]):
        page.fill(f"[name=player_{seat}]", name)
    page.check("[name=friendly]")
    phone.tap_on(MAIN)
    score(phone, "6052")
    phone.tap_on("[href$='/options']")
    phone.tap_on("[action$='/end'] button")

    phone.open("/players")
    phone.tap("Gro")
    phone.tap_on("[name=member]")
    expect(page.locator(".notice.said")).to_contain_text("Gro")
    phone.open("/players")
    expect(page.locator(".ranking .who")).to_have_text(["Åse", "Pål", "Kari", "Ola", "Gro"])
    expect(page.locator(".ranking .place")).to_have_text(["1", "2", "3", "3", ""])
    assert server.balances() == {"Åse": "15 kr", "Gro": "5 kr", "Kari": "-10 kr", "Ola": "-10 kr"}
    phone.tap_on("[href$='/accounts']")
    phone.tap_on("[action$='/pay-all'] button")
    assert server.balances() == {}


def test_the_trump_row_is_shown_to_those_who_named_it_last_time(server, phone):
    phone.open(f"/matches/{server.new_match()}")
    row = phone.page.locator("#entry .trump")
    phone.tap("Score hand 1")
    expect(row).to_be_hidden()
    phone.tap("Name the trump")
    phone.tap_on("[name=trump][value=H]")
    phone.key_in("6052")
    phone.tap("Save hand 1")
    phone.tap("Score hand 2")
    expect(row).to_be_visible()
    phone.key_in("6052")
    phone.tap("Save hand 2")
    phone.tap("Score hand 3")
    expect(row).to_be_hidden()
