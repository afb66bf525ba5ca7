"""A treasurer's three evenings, on either edition, and then on a second copy."""

import pytest
from playwright.sync_api import expect

from tests.support.copies import Copy

pytestmark = pytest.mark.usefixtures("host")

OLA_LOSES, KARI_LOSES = {"points": [60, 52, 40]}, {"points": [52, 60, 40]}
EVENINGS = {
    "2026-09-03": [OLA_LOSES, OLA_LOSES],  # +2, −4, +2
    "2026-09-10": [OLA_LOSES, KARI_LOSES],  # −1, −1, +2
    "2026-09-17": [KARI_LOSES, KARI_LOSES],  # −4, +2, +2
}


def set_stake(phone, date, amount):
    phone.tap("More")
    phone.tap("Stake")
    for name, value in {"stake": amount, "unit": "kr", "first": date}.items():
        phone.page.fill(f"[name={name}]", value)
    phone.tap("Save the stake")


def test_three_evenings_give_the_balances_of_a_sum_by_hand(server, phone, tmp_path):
    for date, hands in EVENINGS.items():
        server.new_match(*hands, date=date, rules={"hands": 2})
    set_stake(phone, "2026-09-03", "0,50")
    set_stake(phone, "2026-09-17", "2")
    phone.tap("Change these debts")
    phone.tap("Standings")
    phone.tap("Still to pay")
    # Kari: 1 − 0.5 − 8. Ola: −2 − 0.5 + 4. Åse: 1 + 1 + 4.
    debts = phone.page.locator(".debt:not(.is-paid) p")
    expect(debts).to_have_text(["Kari pays Åse 6 kr", "Kari pays Ola 1.50 kr"])
    phone.tap("Other amount: Kari pays Åse")
    phone.page.fill("[name=amount]", "2.25")
    phone.tap("Paid")
    phone.tap("Paid: Kari pays Ola")
    expect(debts).to_have_text(["Kari pays Åse 3.75 kr"])

    phone.tap("History")
    phone.tap("Thursday 3")
    phone.tap_on(".tile")
    phone.tap_on("#hand-1")
    phone.tap("Correct")
    phone.key_in("6040")  # Åse in the middle, and not Ola: 1.50 kr from her to him.
    phone.tap("Save hand 1")
    phone.sees("Hand 1 saved")
    by_hand = {"Åse": "2.25 kr", "Ola": "1.50 kr", "Kari": "-3.75 kr"}
    assert server.balances() == by_hand

    phone.tap("Standings")
    phone.tap("Still to pay")
    expect(debts).to_have_text(["Kari pays Åse 2.25 kr", "Kari pays Ola 1.50 kr"])
    phone.tap("Standings")
    phone.tap("Share")
    phone.tap("To another phone")
    second = Copy(tmp_path / "second.db")
    second.receive(phone.page.input_value("#link"))
    assert second.balances() == by_hand
