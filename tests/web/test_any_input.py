"""No input gives a 500, and users' text stays text. The test app raises any fault it meets."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import JazzError
from scorekeeper.formats.notation import parse_card, parse_cards
from scorekeeper.jazz.cards import PACK
from tests.cases import ORDINARY
from tests.support.tour import SIX_HANDS

cards = st.sampled_from([str(card) for card in PACK])
words = st.sampled_from(
    ["", "0", "1", "2", "7", "52", "-1", "9" * 20, "012", "210", "H", "none", "yes", "Kari"]
)
scalars = (
    st.none() | st.booleans() | st.integers() | st.integers(0, 152) | st.floats() | words | cards
)
any_text = st.text(st.characters(), max_size=12)
values = st.recursive(
    scalars | any_text, lambda inner: st.lists(inner, min_size=3, max_size=3) | st.lists(inner)
)
FIELDS = [
    "points",
    "tricks",
    "trump",
    "captured",
    "plays",
    "dealer",
    "replaces",
    "players",
    "first_dealer",
]
AWKWARD = [
    "<script>alert(1)</script>",
    '"; drop table matches;--',
    "=1+1",
    "🃏👩‍👩‍👧",
    "محمد",
    "%(name)s {{7*7}}",
    "'t Hooft",
    "../a?b#c",
    '@x,"y"',
]


@settings(max_examples=300)
@given(
    st.sampled_from(SIX_HANDS),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=2),
    st.integers(0, 3),
)
def test_no_json_gives_a_500(user, entry, changes, number):
    match = user.new_match(SIX_HANDS[0])
    new = {"players": ["A", "B", "C"], "first_dealer": "A"}
    for method, path, body in (("PUT", f"/{match}/hands/{number}", entry), ("POST", "", new)):
        response = user.request(
            method,
            f"/api/matches{path}",
            data=json.dumps(body | changes),
            content_type="application/json",
        )
        assert response.status_code in (200, 201) or response.json["error"]["message"]
        assert response.status_code < 500


@pytest.mark.long
def test_no_form_or_query_gives_a_500(app, user, monkeypatch):
    def at_once(search, *arguments, **options):
        return search(
            *arguments, **options | ({} if "reconstruct" in search.__name__ else {"iterations": 5})
        )

    monkeypatch.setattr(app.extensions["host"], "think", at_once)
    token = user.open("/join").forms[0]["fields"]["csrf_token"]
    sensible = {
        **dict.fromkeys(
            ["dealer", "due", "seen", "staying", "position", "seat_shown", "year"], "1"
        ),
        **{"seating": "012", "rest": "2", "points_0": "60", "points_1": "52", "points_2": ""},
        **{"player_0": "A", "player_1": "B", "player_2": "C", "name": "Kari", "into": "A"},
        **{"entry": '{"points":[60,52,40]}', "plays": " ".join(ORDINARY["plays"]), "trump": "H"},
        **{"date": "2026-01-01", "hand": "1:1", "moment": "0-1", "card": "10C"},
    }
    others = ["replaces", "tricks_0", "pile_0", "pile_1", "answer", "shown", "revoke_stands"]
    others += ["all_followed", "key", "why", "after", "saved", "next", "delimiter", "match"]
    others += ["level_1", "length", "upload", "code"]
    typed = (
        words
        | st.text(max_size=12)
        | st.lists(cards, max_size=40).map(" ".join)
        | values.map(json.dumps)
    )
    routes = [
        (rule.rule, method)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]

    @settings(max_examples=25)
    @given(
        st.dictionaries(st.sampled_from([*sensible, *others]), typed, max_size=12),
        st.sampled_from(["1", "3", "6", "7", "0", "99"]),
        st.sampled_from(["points", "cards", "record"]),
        st.booleans(),
    )
    def send_everywhere(changes, number, tab, from_script):
        match = user.new_match(*SIX_HANDS)
        game = user.press(user.open(f"/matches/{match}/hands/3/replay/1"), "Play on").url.split(
            "/"
        )[-1]
        fields = sensible | changes | {"csrf_token": token}
        for rule, method in sorted(routes, key=lambda route: "delete" in route[0]):
            path = re.sub(
                "<any.+?>", tab, rule.replace("<match_id>", match).replace("<game_id>", game)
            )
            sent = {"query_string" if method == "GET" else "data": fields}
            headers = {"X-Requested-With": "fetch"} if from_script else {}
            response = user.request(
                method, re.sub("<.+?>", number, path), headers, follow_redirects=True, **sent
            )
            assert response.status_code < 500
            response.close()

    send_everywhere()


@given(any_text | st.lists(cards | any_text).map(" ".join))
def test_any_text_is_cards_or_a_refusal(text):
    try:
        parsed = parse_cards(text)
    except JazzError as error:
        parsed = error.code
    assert parsed in ("unknown_card", "card_list_too_long") or set(parsed) <= set(PACK)


def test_cards_are_read_however_they_are_typed():
    assert {str(parse_card(text)) for text in ("10H", "10h", "th", "T♥", "10♥\ufe0f", " 10H ")} == {
        "10H"
    }


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_stays_text_everywhere(user, name):
    match = user.new_match(*SIX_HANDS * 2, players=[name, "Ola", "Åse"])
    assert user.match(match)["players"][0] == name
    ledger = f"/matches/{match}"
    paths = ["/", "/players", "/matches/new", ledger, f"{ledger}/options", f"{ledger}/history"]
    paths += [
        f"{ledger}/hands/3/{page}" for page in ("replay", "points", "cards", "record?replaces=3")
    ]
    pages = [user.open(path) for path in paths] + [user.follow(user.open("/players"), name)]
    for page in pages:
        assert (page.status, name in page.text, "<script>alert" in page.html) == (200, True, False)
    download = user.request("GET", f"{ledger}/export.csv")
    assert re.fullmatch(
        r'attachment; filename="[a-z0-9-]+\.csv"', download.headers["Content-Disposition"]
    )
    row = next(csv.DictReader(io.StringIO(download.data.decode("utf-8-sig"))))
    assert row["player_1"] == row["dealer"] == ("'" + name if name[0] in "='@" else name)
