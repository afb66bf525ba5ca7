import re

import pytest

from scorekeeper.hosts.server.computer import TooManyCodesError, WrongCodes
from scorekeeper.hosts.server.factory import create_app
from tests.support.user import User


@pytest.fixture
def code(app, run):
    return run("code").output.strip()


def test_without_the_code_no_route_shows_a_name_or_writes(app, user, stranger):
    match = user.new_match({"points": [60, 52, 40]})
    before = user.match(match)
    token = stranger.open("/join").forms[0]["fields"]["csrf_token"]
    open_to_all = set()
    for rule in app.url_map.iter_rules():
        path = re.sub("<any.+?>", "points", rule.rule.replace("<match_id>", match))
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            response = stranger.request(
                method, re.sub("<.+?>", "1", path), data={"csrf_token": token}
            )
            assert "Kari" not in response.text
            if response.status_code != 401:
                open_to_all.add(rule.endpoint)
    assert open_to_all == {
        "static",
        "home.rules",
        "home.manifest",
        "home.set_language",
        "joining.join",
    }
    assert user.match(match) == before


def test_a_typed_code_in_any_case_leads_to_the_page_that_was_asked_for(user, stranger, code):
    match = user.new_match()
    assert re.fullmatch("[^01OIL]{8}", code)
    wrong = stranger.press(stranger.open(f"/matches/{match}"), "Join", code="AAAAAAAA")
    assert "not the table code" in wrong.text
    assert (
        "Kari deals" in stranger.press(wrong, "Join", code=f" {code[:4]} {code[4:]}".lower()).text
    )


def test_the_share_link_joins_the_next_phone(user, stranger):
    link = user.open("/share").find(user.open("/share").links, "QR code")["href"]
    assert stranger.open(link[link.index("/join/") :]).status == 200
    assert stranger.api("GET", "")[0] == 200


def test_a_phone_and_its_forms_outlast_a_restart_but_not_a_new_code(path, stranger, code, run):
    stranger.open(f"/join/{code}")
    form = stranger.open("/matches/new")
    stranger.client.application = create_app(path)
    assert "A deals" in stranger.press(form, "Start", player_0="A", player_1="B", player_2="C").text
    assert run("code", "--new").output.strip() != code
    assert stranger.open("/").status == 401


def test_wrong_codes_are_limited_without_locking_out_a_joined_phone(app, stranger, code):
    stranger.open(f"/join/{code}")
    guesser = User(app, host="192.168.1.5", address="192.168.1.20", joins=False)
    right = {"Authorization": f"Bearer {code}"}
    assert guesser.api("GET", "", headers=right)[0] == 200
    guesses = [guesser.api("GET", "", headers={"Authorization": "Bearer Å"})[0] for _ in range(11)]
    assert guesses == [401] * 10 + [429]
    assert guesser.api("GET", "", headers=right)[0] == 429
    assert stranger.open("/").status == 200
    neighbour = User(app, host="192.168.1.5", address="192.168.1.21", joins=False)
    assert neighbour.open(f"/join/{code}").status == 200


def test_the_limit_on_wrong_codes_covers_many_addresses_and_lifts_after_a_minute():
    now = 0
    codes = WrongCodes(lambda: now)
    for address in range(100):
        codes.attempt(str(address), is_right=False)
    with pytest.raises(TooManyCodesError):
        codes.attempt("another", is_right=True)
    now = 60
    codes.attempt("another", is_right=True)


@pytest.mark.parametrize(
    ("host", "address"),
    [("127.0.0.1:8152", "127.0.0.1"), ("localhost:8152", "127.0.0.1"), ("[::1]:8152", "::1")],
)
def test_the_computer_itself_needs_the_code_and_is_told_where_it_is(app, code, host, address):
    """A plain proxy's requests look just the same."""
    own = User(app, host, address, joins=False)
    page, (status, answer) = own.open("/share"), own.api("GET", "")
    assert (page.status, status, code in page.html) == (401, 401, False)
    assert "scorekeeper code" in page.text
    assert all(each in answer["error"]["message"] for each in ("scorekeeper code", "Bearer"))


def test_with_a_public_url_cookies_are_secure(path, code):
    user = User(create_app(path, public_url="https://jazz.example.org"), joins=False)
    assert "Secure" in user.request("GET", f"/join/{code}").headers["Set-Cookie"]


@pytest.mark.parametrize(
    "target", ["//example.org", "https://example.org", "/\\example.org", "/\n"]
)
def test_joining_never_leads_off_the_app(stranger, code, target):
    assert stranger.request("GET", f"/join/{code}", query_string={"next": target}).location == "/"


def test_a_form_without_its_token_writes_nothing(user):
    match = user.new_match()
    assert user.request("POST", f"/matches/{match}/delete").status_code == 400
    assert user.match(match)["id"] == match


def test_two_instances_on_one_computer_use_different_cookies(app, tmp_path):
    other = create_app(tmp_path / "other.db")
    assert other.config["SESSION_COOKIE_NAME"] != app.config["SESSION_COOKIE_NAME"]


def test_pages_load_nothing_from_elsewhere_and_static_files_are_cached(user):
    page = user.open("/")
    assert page.headers["Content-Security-Policy"].startswith(
        "default-src 'none'; script-src 'self';"
    )
    script = user.request("GET", re.search(r'src="(.+?)"', page.html)[1])
    assert script.cache_control.max_age == 365 * 24 * 60 * 60
    script.close()
