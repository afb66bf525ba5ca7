"""Which spellings are one player, and the order that names stand in."""

import re
from contextlib import closing

import pytest

from scorekeeper.hosts.server.factory import create_app
from scorekeeper.jazz.names import name_key
from scorekeeper.store.connection import connect
from tests.cases import HERE
from tests.support.user import User

SHEETS = HERE / "sheets"


def listed(page):
    return re.findall(r'class="who"[^>]*>([^<]+)', page.html)


@pytest.mark.parametrize(
    "spellings",
    [
        ("D'Arcy", "D’Arcy", "d‘arcy", "D´Arcy", "DʼARCY", "D`Arcy"),
        ("İpek", "ipek", "Ipek", "İPEK", "I\u0307pek"),
        ("Aydın", "AYDIN"),
        ("Anne-Mari", "Anne‑Mari", "Anne–Mari"),
        ('Jon "J"', "Jon “J”"),
    ],
)
def test_spellings_that_a_keyboard_chooses_between_are_one_name(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_a_sheet_with_two_keyboards_has_three_players_and_no_question(user, run):
    result = run("import", SHEETS / "names.csv")
    assert (result.exit_code, "--read" in result.output) == (0, False)
    assert len(listed(user.open("/players"))) == 3


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("nb", ["Émile", "Frida", "Zoë", "Ærlend", "Øystein", "Åse"]),
        ("en", ["Ærlend", "Åse", "Émile", "Frida", "Øystein", "Zoë"]),
    ],
)
def test_names_sort_as_the_readers_language_does(app, run, language, names):
    run("import", SHEETS / "sort.csv")
    user = User(app, **{"Accept-Language": language})
    assert listed(user.open("/players?sort=name")) == names
    assert re.findall(r'name="here" value="(\w+)"', user.open("/tonight/round").html) == names
    winners = [name for name in names if name in ("Zoë", "Øystein", "Åse", "Ærlend")]
    assert listed(user.open("/players"))[:4] == winners


@pytest.fixture
def stored_apart(path, run, monkeypatch):
    """A database, a sheet and a hand-over from when the two apostrophes were two players."""
    with monkeypatch.context() as patch:
        patch.setattr("scorekeeper.jazz.names._KEYBOARD_SIGNS", {})
        name_key.cache_clear()
        user, hand = User(create_app(path)), {"points": [60, 52, 40]}
        for players in (
            ["D’Arcy", "Ola", "D'Arcy"],
            ["D’Arcy", "Ola", "Åse"],
            ["O’Hara", "A", "B"],
        ):
            user.new_match(hand, hand, players=players)
        user.new_match(hand, players=["O'Hara", "Ola", "Åse"])
        user.press(user.open("/players/merge?name=O’Hara&into=O'Hara"), "Merge")
        gone = user.new_match(players=["D'Arcy", "D’Arcy", "Ola"])
        user.press(user.open(f"/matches/{gone}/options"), "Delete this match")
        files = {"sheet": run("export").stdout_bytes, "hand-over": run("send").stdout_bytes}
    name_key.cache_clear()
    with closing(connect(path)) as db:
        db.execute("DELETE FROM _sqlite_migrations WHERE name = 'looser_name_keys'")
    return files


def totals(user):
    players = user.request("GET", "/api/standings").json["players"]
    return {name_key(each["name"]): each["total"] for each in players}


BECOME_ONE = {"d'arcy": 4, "d'arcy 2": 2, "o'hara": 3, "ola": -10, "åse": 3, "a": -4, "b": 2}


def test_stored_players_become_one_unless_they_sat_together(stored_apart, path, run):
    user = User(create_app(path))
    assert totals(user) == BECOME_ONE
    assert run("verify", "--hands", 0).exit_code == 0
    user.press(user.open("/deleted"), "")
    assert "dispute" not in user.open("/").text
    assert "Undo the merge" not in user.open("/players/player?name=O’Hara").text
    assert run("import", "-", input=stored_apart["sheet"]).stdout.startswith("Nothing to add")


@pytest.mark.parametrize("kind", ["sheet", "hand-over"])
def test_a_file_in_which_they_sat_together_still_opens(stored_apart, run, tmp_path, kind):
    fresh = tmp_path / "fresh.db"
    assert run("import", "-", input=stored_apart[kind], db=fresh).exit_code == 0
    user = User(create_app(fresh))
    assert totals(user) == BECOME_ONE
    together = user.api("GET", "")[1]["matches"][-1]
    assert together["players"] == ["D’Arcy 2", "Ola", "D'Arcy"]
    assert [hand["dealer"] for hand in together["hands"]] == ["D’Arcy 2", "Ola"]


def test_a_sheet_keeps_the_id_that_an_earlier_release_gave_it(user, run):
    run("import", "-", input="date,D’Arcy,İpek,Ola\n2026-01-05,60,52,40\n")
    assert user.api("GET", "")[1]["matches"][0]["id"] == "jzfa4sfh23qen7d0"
