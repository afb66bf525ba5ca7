import pytest
from playwright.sync_api import expect

SAVE = "**/hands/1/points"


@pytest.fixture
def match(server):
    return server.new_match()


def enter(phone, match, digits):
    phone.open(f"/matches/{match}/hands/1/points")
    phone.key_in(digits)


def lose(phone, what):
    """Drops every save on its way out, or only its reply."""

    def drop(route):
        if route.request.method != "POST":
            return route.continue_()
        if what == "reply":
            host = route.request.url.split("/")[2]
            headers = route.request.all_headers() | {"host": host}
            route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"), headers=headers)
        return route.abort()

    phone.page.route(SAVE, drop)


def test_a_new_hand_appears_on_an_open_ledger(phone, server, match):
    server.put(match, 1, {"points": [60, 52, 40]})
    phone.open(f"/matches/{match}")
    server.put(match, 2, {"points": [60, 52, 40]})
    phone.sees("Hand 3 of 12")
    phone.tap_on("#hand-2")
    phone.sees("Ola is in the middle")


def test_polling_pauses_while_the_page_is_hidden_and_catches_up(phone, server, match):
    page, polls = phone.page, []
    page.clock.install()
    phone.open(f"/matches/{match}")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.on("request", lambda request: request.url.endswith("/ledger") and polls.append(request))
    server.put(match, 1, {"points": [60, 52, 40]})
    page.clock.run_for(5000)
    assert polls == []
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("Hand 2 of 12")


def test_two_phones_that_agree_both_succeed(new_phone, server, match):
    phones = new_phone(), new_phone()
    for phone in phones:
        enter(phone, match, "6148")
    for phone in phones:
        phone.tap("Save hand 1")
        phone.sees("Hand 1 saved")
    assert len(server.hands(match)) == 1


def test_the_second_of_two_phones_that_differ_sees_both_and_picks(new_phone, server, match):
    first, second = new_phone(), new_phone()
    enter(first, match, "6148")
    enter(second, match, "41")
    first.tap("Save hand 1")
    first.sees("Hand 1 saved")
    second.key_in("48")
    second.tap("Save hand 1")
    expect(second.page.locator(".differs").first).to_contain_text("6141")
    second.tap("Use mine")
    expect(first.page.locator("#hand-1 small").first).to_contain_text("41")
    assert server.points(match) == [[41, 48, 63]]


@pytest.mark.parametrize("what", ["request", "reply"])
def test_a_save_with_no_answer_is_kept_through_a_reload_and_lands_once(phone, server, match, what):
    enter(phone, match, "6148")
    lose(phone, what)
    phone.tap("Save hand 1")
    phone.sees("Hand 1 is not sent yet")
    phone.sees("Wake it, check the Wi-Fi, or scan the code again")
    assert len(server.hands(match)) == (what == "reply")
    phone.page.reload()
    phone.sees("Hand 1 is not sent yet")
    phone.page.unroute(SAVE)
    phone.sees("Hand 1 saved")
    assert [(hand["revision"], hand["points"]) for hand in server.hands(match)] == [
        (1, [61, 48, 43])
    ]


def test_a_late_retry_does_not_bring_back_a_hand_that_was_taken_back(phone, server, match):
    enter(phone, match, "6148")
    lose(phone, "reply")
    phone.tap("Save hand 1")
    phone.sees("not sent yet")
    server.take_back(match)
    phone.page.unroute(SAVE)
    phone.sees("Hand 1 has since been deleted")
    assert server.hands(match) == []


def test_a_hand_entered_while_the_computer_is_off_lands_when_it_is_back(phone, server, match):
    phone.open(f"/matches/{match}/hands/1/points")
    server.kill()
    phone.key_in("6148")
    phone.sees("no verdict yet")
    phone.tap("Save hand 1")
    phone.sees("not sent yet")
    server.start()
    phone.sees("Hand 1 saved")
    assert server.points(match) == [[61, 48, 43]]


def test_a_waiting_save_outlasts_lost_cookies_and_reports_a_conflict_from_any_page(
    phone, server, match
):
    enter(phone, match, "6148")
    phone.page.context.clear_cookies()
    phone.tap("Save hand 1")
    phone.sees("The table code is needed")
    server.put(match, 1, {"points": [60, 52, 40]})
    phone.open(f"/join/{server.code}")
    phone.sees("Hand 1 was not saved")
    phone.tap("Open")
    phone.sees("Which is right?")


def test_with_the_computer_away_the_ledger_says_so_and_stays(phone, server, match):
    phone.open(f"/matches/{match}")
    server.kill()
    phone.sees("No answer from the computer")
    phone.tap("Back")
    phone.sees("Kari deals")
    server.start()
    phone.does_not_see("No answer")
