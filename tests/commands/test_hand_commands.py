import json
import sqlite3

import pytest

from harness.tour import SIX_HANDS
from scorekeeper.jazz import entries, scoring
from tests.cases import ORDINARY, PLAYED, TOTALS, by_name

CARDS = ORDINARY["plays"]
IN_TRICKS = "\n".join(" ".join(CARDS[at : at + 3]) for at in range(0, 36, 3))


@pytest.mark.parametrize("case", TOTALS, ids=by_name)
def test_score_prints_one_object(run, case):
    tricks = ["-" if count is None else count for count in case["tricks"]]
    trump = ["--trump", case["trump"]] if case["trump"] else []
    printed = json.loads(
        run("score", *case["points"][:2], "--tricks", *tricks, *trump, "--json").stdout
    )
    assert printed == {name: value for name, value in case.items() if name != "name"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("60 52 22", "trump jack"),
        ("-8 100 60", "negative"),
        ("92 60", "tricks is needed"),
        ("6o 52", "not a number"),
    ],
)
def test_a_refusal_goes_to_standard_error(run, arguments, cause):
    result = run("score", *arguments.split())
    assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


@pytest.mark.parametrize("case", PLAYED, ids=by_name)
def test_replay_prints_one_object(run, case):
    printed = json.loads(run("replay", "-", "--json", input=" ".join(case["plays"])).stdout)
    assert printed == {k: v for k, v in case.items() if k not in ("name", "plays", "captured")}


@pytest.mark.parametrize(
    "typed",
    [
        IN_TRICKS.lower().replace("10", "t").encode(),
        ("# Åse dealt\r" + IN_TRICKS.replace(" ", ";").replace("\n", " # trick\r")).encode(
            "cp1252"
        ),
        IN_TRICKS.translate(str.maketrans("SHDC ", "♠♥♦♣,")).encode("utf-8-sig"),
        IN_TRICKS.replace("\n", "\r\n\r\n").encode("utf-16"),
    ],
    ids=["lower case", "comments", "suit signs", "UTF-16"],
)
def test_replay_reads_files_as_people_type_them(run, typed):
    output = run("replay", "-", input=typed).stdout
    assert "Seat 2 sets trump: clubs" in output
    assert "E: Seat 1 is in the middle" in output


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (IN_TRICKS.replace("9H", "9X"), "Line 4: “9X” is not a card"),
        (IN_TRICKS.replace("9H", "KC"), "Line 4: KC in trick 4 is repeated"),
        (IN_TRICKS.removesuffix("JH"), "Line 12: Too few cards: 35"),
        (IN_TRICKS + "\nAS", "Line 13: Too many cards: 37"),
        (
            "KC 9S AC\nKS JS 6S\n7C 9C 8C",
            "Line 3: Seat 2 played 8C in trick 3, but did not follow clubs in trick 1",
        ),
        ("", "Too few cards: 0"),
    ],
    ids=["unknown", "repeated", "too few", "too many", "revoke", "empty"],
)
def test_a_bad_record_gets_its_line_and_cause(run, text, cause):
    result = run("replay", "-", input=text)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_verify_passes_a_sound_database_and_counts_the_conditions(run, user):
    user.new_match(*SIX_HANDS)
    result = run("verify", "--hands", 200, "--seed", 1)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "1 match, 6 hands" in result.stdout
    assert sum(int(line.split()[1]) for line in result.stdout.splitlines()[2:]) == 200


@pytest.mark.parametrize(
    "fault",
    [
        """UPDATE hands SET entry = '{"points":[60,52,41]}' WHERE number = 1""",
        """UPDATE hands SET entry = '{"points":[52,60,40]}' WHERE number = 1""",
        "UPDATE hands SET entry = 'torn' WHERE number = 1",
        "UPDATE hands SET number = 9 WHERE number = 6",
    ],
)
def test_verify_finds_a_fault_planted_in_the_database(run, user, path, fault):
    match = user.new_match(*SIX_HANDS)
    with sqlite3.connect(path) as connection:
        connection.execute(fault)
    result = run("verify", "--hands", 0)
    assert (result.exit_code, match in result.stderr) == (1, True)


@pytest.mark.parametrize("where", ["counting", "stakes"])
def test_verify_finds_a_fault_planted_in_the_scoring(run, monkeypatch, where):
    if where == "counting":
        monkeypatch.setattr(
            entries,
            "points_of_piles",
            lambda piles, *_: tuple(sum(c.points(None) for c in pile) for pile in piles),
        )
    else:
        monkeypatch.setitem(scoring.STAKES, scoring.Condition.MIDDLE, (-2, 2))
    result = run("verify", "--hands", 20, "--seed", 99)
    entries.tally_of.cache_clear()
    assert (result.exit_code, "do not score the same" in result.stderr) == (1, True)
