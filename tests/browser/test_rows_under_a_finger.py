"""A slow second tap does not press the row that has come after the one that was meant."""

import pytest
from playwright.sync_api import expect

OLA_LOSES = {"points": [60, 52, 40]}


@pytest.fixture
def phone(host, phone):
    phone.page.clock.install()
    return phone


def tap_twice(phone, control):
    """800 ms apart by the page's clock."""
    spot = phone.aim_at(control)
    with phone.page.expect_event("framenavigated"):
        phone.page.touchscreen.tap(*spot)
    phone.settle()
    phone.page.clock.run_for(800)
    phone.page.touchscreen.tap(*spot)
    phone.page.clock.resume()
    phone.settle()


def test_a_paid_row_stays_in_its_place_ticked(phone, server):
    server.set_stake("2026-01-01", "10")
    for table in ("ABC", "DEF", "GHI"):
        server.new_match(OLA_LOSES, players=list(table), rules={"hands": 1})
    before, row = server.to_pay(), phone.page.locator("#due-3")
    phone.open("/accounts")
    row.evaluate("(row) => row.scrollIntoView({ block: 'center' })")
    place = row.bounding_box()
    tap_twice(phone, row.locator("button"))
    expect(phone.page.locator(".is-paid")).to_have_id("due-3")
    assert row.bounding_box() == pytest.approx(place, abs=1)
    assert len(server.to_pay()) == len(before) - 1
    phone.tap(row.get_by_role("button", name="Undo"))
    assert server.to_pay() == before


def test_undo_does_not_undo_the_next_payment_too(phone, server):
    server.new_match()
    for amount in "1234":
        server.pay("Ola", "Kari", amount)
    phone.open("/accounts")
    phone.tap(phone.page.locator(".item > form button").first)
    tap_twice(phone, phone.page.locator(".item > form button").first)
    expect(phone.page.locator(".item > form button")).to_have_count(2)
    assert server.balances()["Ola"] == "3 kr"
