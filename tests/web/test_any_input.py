"""No input gives a 500, and users' text stays text. The test app raises any fault it meets."""

import csv
import io
import json
import re
from itertools import product
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from werkzeug.datastructures import ImmutableMultiDict

from harness.tour import SIX_HANDS, every_page
from scorekeeper import JazzError
from scorekeeper.formats.entries import ENTRY_FIELDS
from scorekeeper.formats.notation import parse_card, parse_cards
from scorekeeper.jazz.cards import PACK
from scorekeeper.play import bots
from scorekeeper.web.api import NEW_MATCH_FIELDS
from tests.cases import ORDINARY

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
FIELDS = [*ENTRY_FIELDS, *NEW_MATCH_FIELDS, "replaces"]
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
    st.sampled_from([*SIX_HANDS, {"scores": [1, 1, -2]}]),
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


class Noting(ImmutableMultiDict):
    """A query or a form that notes each name that the app asks it for."""

    asked = None

    def __getitem__(self, name):
        self.asked.add(name)
        return super().__getitem__(name)

    def __contains__(self, name):
        self.asked.add(name)
        return super().__contains__(name)

    def getlist(self, name, *more):
        self.asked.add(name)
        return super().getlist(name, *more)


def addresses(app, **values):
    """Each route with each of its choices. A new kind of value in a route is a KeyError here."""
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: "delete" in rule.rule):
        parts = []
        for at, part in enumerate(re.split("<(.+?)>", rule.rule)):
            kind, _, name = part.rpartition(":")
            if at % 2 == 0:
                parts.append([part])
            elif kind.startswith("any("):
                parts.append(re.findall(r"\w+", kind[3:]))
            else:
                parts.append([values["count" if kind == "count" else name]])
        for method, chosen in product(sorted(rule.methods - {"HEAD", "OPTIONS"}), product(*parts)):
            yield rule.rule, method, "".join(chosen)


@pytest.mark.long
def test_no_form_or_query_gives_a_500(app, user, server, monkeypatch, short_reviews):
    def at_once(search, *arguments, **options):
        is_of_one_card = search in (bots.choose, bots.advise)
        return search(*arguments, **options | ({"iterations": 5} if is_of_one_card else {}))

    monkeypatch.setattr(app.extensions["host"], "think", at_once)
    monkeypatch.setattr(app.request_class, "parameter_storage_class", Noting)
    monkeypatch.setattr(Noting, "asked", set())
    sensible = {}
    for path in every_page(server).values():
        for form in user.open(path).forms.values():
            sensible |= {name: value for name, value in form["fields"].items() if value}
    token = sensible.pop("csrf_token")
    sensible |= {"seating": "012", "points_0": "60", "points_1": "52", "card": "10C"}
    sensible |= {"plays": " ".join(ORDINARY["plays"]), "dealer": "1", "due": "1", "key": ""}
    asked_by = {}

    def send_everywhere(changes_for, number, word, from_script):
        match, twin = user.new_match(*SIX_HANDS), user.new_match(*SIX_HANDS)
        play_on = {"csrf_token": token, "position": 1}
        game = user.request("POST", f"/matches/{match}/hands/3/play-on", data=play_on).location
        values = {"match_id": match, "twin_id": twin, "game_id": game.split("/")[-1]}
        values |= dict.fromkeys(["day", "paid_id", "code", "language", "version", "name"], word)
        for rule, method, path in addresses(app, count=number, **values):
            asked = Noting.asked = asked_by.setdefault((rule, method), set())
            fields = sensible | changes_for(sorted(asked)) | {"csrf_token": token}
            sent = {"query_string" if method == "GET" else "data": fields}
            headers = {"X-Requested-With": "fetch"} if from_script else {}
            response = user.request(method, path, headers, follow_redirects=True, **sent)
            assert response.status_code < 500
            response.close()

    send_everywhere(lambda names: {}, "1", "2026-01-01", False)
    send_everywhere(lambda names: {}, "7", "nb", True)
    assert {"pictures", "period", "stake", "pile_0"} <= set().union(*asked_by.values())
    typed = (
        words
        | st.text(max_size=12)
        | st.lists(cards, max_size=40).map(" ".join)
        | values.map(json.dumps)
    )

    @settings(max_examples=20, phases=[Phase.generate])  # Shrinking would take many minutes.
    @given(
        st.lists(typed, min_size=8, max_size=8),
        st.integers(),
        st.sampled_from(["1", "3", "6", "7", "0", "99"]),
        st.sampled_from(["2026-01-01", "0001-01-01", "9999-12-31", "nb", "x"]),
        st.booleans(),
    )
    def with_changes(texts, seed, number, word, from_script):
        random = Random(seed)

        def changes_for(names):
            return {name: random.choice(texts) for name in random.sample(names, min(3, len(names)))}

        send_everywhere(changes_for, number, word, from_script)

    with_changes()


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
