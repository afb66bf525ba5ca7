import pytest

from harness.tour import SIX_HANDS
from tests.support.layout import Ruler
from tests.support.screens import LONG_NAMES


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_tonight_shows_an_amount_of_any_length_in_one_piece(new_phone, server, locale):
    match = server.new_match(*SIX_HANDS * 2, players=LONG_NAMES)
    date = server.ask("GET", f"/api/matches/{match}")[1]["date"]
    phone = new_phone(locale=locale)
    ruler = Ruler(phone.page)
    for stake in ("1", "12.55", "1000"):
        server.set_stake(date, stake)
        phone.open("/")
        phone.page.wait_for_selector(".ranking .facts span")
        assert ruler.faults_at_every_size() == [], stake
