import datetime
import json

import pytest

from harness.api import PLAYERS
from tests.cases import ORDINARY, PLAYED, by_name

FIRST, OTHER = {"points": [60, 52, 40], "trump": "H"}, {"points": [60, 40, 52]}
JSON = {"Content-Type": "application/json"}


def test_a_match_has_the_documented_shape(user):
    match_id = user.new_match(FIRST)
    assert user.match(match_id) == {
        "id": match_id,
        "kind": "table",
        "date": datetime.date.today().isoformat(),
        "players": PLAYERS,
        "playing": PLAYERS,
        "first_dealer": "Kari",
        "status": "open",
        "totals": [1, -2, 1],
        "winners": [],
        "rules": {"hands": 12, "hundred_loses": False, "last_trick": 0, "eights": 0},
        "disputes": [],
        "hands": [
            {
                "number": 1,
                "revision": 1,
                "dealer": "Kari",
                "trump": "H",
                "points": [60, 52, 40],
                "tricks": [None, None, None],
                "condition": "E",
                "scores": [1, -2, 1],
                "totals": [1, -2, 1],
                "entry": FIRST,
            }
        ],
    }


@pytest.mark.parametrize("case", PLAYED[:4], ids=by_name)
def test_the_seat_left_of_the_dealer_leads_a_record(user, case):
    [hand] = user.hands(user.new_match({"plays": case["plays"], "dealer": "åse"}))
    assert (hand["dealer"], hand["points"], hand["scores"]) == (
        "Åse",
        case["points"],
        case["scores"],
    )


def test_a_revoke_names_the_player_and_both_tricks(user):
    cards = list(ORDINARY["plays"])
    cards[1], cards[5] = cards[5], cards[1]
    status, body = user.put(user.new_match(), 1, {"plays": cards, "dealer": "Åse"})
    assert (status, body["error"]["code"]) == (422, "revoke")
    assert "did not follow clubs in trick 1" in body["error"]["message"]


def test_an_entry_that_agrees_is_no_conflict_and_one_that_does_not_needs_the_revision(user):
    match = user.new_match(FIRST)
    assert user.put(match, 1, {"points": [60, 52, 40]}) == (200, user.match(match))
    assert user.hands(match)[0]["entry"] == FIRST
    assert user.put(match, 1, OTHER)[0] == 409
    assert user.put(match, 1, OTHER | {"replaces": 7})[0] == 409
    assert user.put(match, 1, OTHER | {"replaces": 1})[1]["totals"] == [1, 1, -2]


def test_only_the_next_hand_is_added_and_only_the_last_taken_back(user):
    match = user.new_match(FIRST, OTHER)
    assert user.put(match, 4, FIRST)[0] == 409
    assert user.api("DELETE", f"/{match}/hands/1?revision=1")[0] == 409
    assert user.api("DELETE", f"/{match}/hands/2?revision=1")[0] == 409
    assert user.api("DELETE", f"/{match}/hands/2")[0] == 400
    assert user.take_back(match)[1]["totals"] == [1, -2, 1]
    assert user.put(match, 2, FIRST | {"replaces": 2})[0] == 409


def test_a_repeated_key_changes_nothing_even_after_a_take_back(user):
    match, key = user.new_match(), {"Idempotency-Key": "once"}
    user.put(match, 1, FIRST, key)
    user.take_back(match)
    status, now = user.put(match, 1, FIRST, key)
    assert (status, now["hands"]) == (200, [])
    body = {"players": PLAYERS, "first_dealer": "Ola"}
    assert user.api("POST", "", body, key) == user.api("POST", "", body, key)


def test_a_refused_write_does_not_use_up_its_key(user):
    match, key = user.new_match(), {"Idempotency-Key": "again"}
    assert user.put(match, 1, {"points": [60, 52, 22]}, key)[0] == 422
    assert len(user.put(match, 1, FIRST, key)[1]["hands"]) == 1


def test_the_etag_holds_until_the_match_changes(user):
    match = user.new_match()
    known = {"If-None-Match": user.request("GET", f"/api/matches/{match}").headers["ETag"]}
    assert user.request("GET", f"/api/matches/{match}", known).status_code == 304
    user.put(match, 1, FIRST)
    assert user.request("GET", f"/api/matches/{match}", known).status_code == 200


def test_matches_are_paged_newest_first(user):
    made, listed, url = [user.new_match() for _ in range(55)], [], "/api/matches"
    while url:
        page = user.request("GET", url).json
        listed += [match["id"] for match in page["matches"]]
        url = page["next"]
    assert listed == made[::-1]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 400, "not_json"),
        ("[]", 400, "not_json"),
        ("[" * 30_000, 400, "json_too_deep"),
        ('{"points": [[[[[[[[[1]]]]]]]]]}', 400, "json_too_deep"),
        ('{"points": [60, 52]}', 400, "not_three"),
        ('{"points": ["60", 52, 40]}', 400, "field_not_number"),
        ('{"points": [true, 111, 40]}', 400, "field_not_number"),
        ('{"points": [NaN, 52, 40]}', 400, "field_not_number"),
        ('{"points": [60, 52, 40], "trick": [1]}', 400, "unknown_field"),
        ('{"points": [60, 52, 40], "plays": []}', 400, "not_one_entry"),
        ('{"points": [60, 52, 40], "trump": "X"}', 400, "unknown_trump"),
        (json.dumps({"plays": ["AS"] * 101}), 400, "card_list_too_long"),
        ('{"points": [60, 52, 40], "dealer": "Per"}', 422, "unknown_player"),
        ('{"points": [59.9, 52.1, 40]}', 422, "fraction"),
        ('{"plays": ["AS"]}', 422, "too_few_cards"),
        (" " * 70_000, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_entry_is_refused_with_its_cause_and_saves_nothing(user, body, status, code):
    match = user.new_match()
    response = user.request("PUT", f"/api/matches/{match}/hands/1", JSON, data=body)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert user.hands(match) == []


def test_a_write_that_a_page_elsewhere_could_send_is_refused(user):
    body = json.dumps({"players": PLAYERS, "first_dealer": "Kari"})
    response = user.request("POST", "/api/matches", data=body, content_type="text/plain")
    assert (response.status_code, response.json["error"]["code"]) == (400, "json_needed")


def test_what_does_not_exist_is_404_as_json(user):
    assert user.api("GET", "/nothing")[0] == 404
    assert user.api("GET", "/nothing/at/all")[1]["error"]["code"] == "not_found"


def test_a_key_belongs_to_its_match(user):
    first, second, key = user.new_match(), user.new_match(), {"Idempotency-Key": "1"}
    for match, number in ((first, 1), (first, 2), (second, 1)):
        user.put(match, number, FIRST, key)
    assert len(user.hands(first)) == len(user.hands(second)) == 1


def test_if_match_guards_a_write_against_a_seat_swap(user):
    match = user.new_match(FIRST)
    seen = {"If-Match": user.request("GET", f"/api/matches/{match}").headers["ETag"]}
    user.move_up(match, "Ola")
    assert user.put(match, 2, OTHER, seen)[0] == 412
    revision = user.hands(match)[0]["revision"]
    assert user.api("DELETE", f"/{match}/hands/1?revision={revision}", headers=seen)[0] == 412
    now = {"If-Match": user.request("GET", f"/api/matches/{match}").headers["ETag"]}
    assert user.put(match, 2, OTHER, now)[0] == 200


@pytest.mark.parametrize("blank", ["\u3164", "\u2800\u2800", "\u200b", "\uffa0 \u115f"])
def test_a_name_that_shows_nothing_is_refused(user, blank):
    assert user.api("POST", "", {"players": [blank, "B", "C"], "first_dealer": "B"})[0] == 422
