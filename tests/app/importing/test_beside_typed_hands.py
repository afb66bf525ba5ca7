"""A sheet never replaces what a player typed, unless a player says so."""

import datetime
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from scorekeeper.app import changing, disputes
from scorekeeper.formats.entries import entry_to_text
from scorekeeper.jazz.entries import Totals
from scorekeeper.jazz.rules import Rules
from scorekeeper.sheets.csv_export import as_text, by_seat, encoded
from scorekeeper.store import integrity
from scorekeeper.store.opening import open_database, refresh_derived_tables

from .test_importing_again import RELEASED

TYPED = [[60, 52, 40], [30, 70, 52], [81, 20, 51], [45, 44, 63], [90, 31, 31], [22, 64, 66]]
OTHER = [*TYPED[:3], [44, 45, 63], [31, 90, 31], [66, 22, 64]]


def sheet(hands, names="Kari,Ola,Åse", days_later=0):
    date = datetime.date.today() + datetime.timedelta(days_later)
    return "\n".join([f"date,{names}", *(f"{date},{a},{b},{c}" for a, b, c in hands)])


@pytest.fixture
def match(user):
    return user.new_match(*({"points": each} for each in TYPED))


def export(match, hands, names="Kari,Ola,Åse", days_later=0):
    header = ",".join(["match", "date", *by_seat("player"), *by_seat("points")])
    date = datetime.date.today() + datetime.timedelta(days_later)
    return "\n".join([header, *(f"{match},{date},{names},{a},{b},{c}" for a, b, c in hands)])


@pytest.mark.parametrize(
    ("hands", "names", "days_later", "said"),
    [
        (OTHER, "Kari,Ola,Åse", 0, "Hand 4: 45/44/63 (−2/+1/+1) in the app"),
        ([*TYPED[:3], *TYPED[4:]], "Kari,Ola,Åse", 0, "Hand 6: 22/64/66 (+1/−2/+1) in the app, –"),
        (TYPED, "Kari,Ole,Åse", 0, "Name: Ola in the app, Ole in the file"),
        (TYPED, "Kari,Åse,Ola", 0, "Name: Ola in the app, Åse in the file"),
        (TYPED, "Kari,Ola,Åse", -1, "Date: "),
    ],
)
def test_what_differs_is_asked_about(user, bring, match, hands, names, days_later, said):
    text, before = sheet(hands, names, days_later), user.match(match)
    assert (said in bring(text, refused=True), user.match(match)) == (True, before)
    bring(text, "stored=update")
    [stored] = bring.matches
    assert (user.points(match), ",".join(stored.players), stored.disputes) == (hands, names, set())
    assert (stored.date - datetime.date.today()).days == days_later


def test_a_sheet_that_agreed_changes_nothing_after_a_correction(user, bring, match):
    bring(sheet(TYPED))
    user.correct(match, 2, {"points": [70, 30, 52]})
    assert "Nothing to add" in bring(sheet(TYPED), "stored=update")


def test_an_edited_export_is_in_dispute_with_what_was_typed(user, bring, match):
    assert "Hand 4 is 45/44/63 (−2/+1/+1) in the app" in bring(export(match, OTHER))
    assert (user.points(match), user.match(match)["disputes"]) == (TYPED, [4, 5, 6])
    assert "Nothing to add" in bring(export(match, OTHER))


def test_an_export_may_mend_the_hands_that_it_added_to_a_typed_match(user, bring, match):
    for last in ([50, 51, 51], [51, 50, 51]):
        bring(export(match, [*TYPED, last]))
    assert (user.points(match), user.match(match)["disputes"]) == ([*TYPED, last], [])


def test_a_typed_hand_that_a_sheet_has_added_a_trump_to_is_still_typed(user, bring, match):
    rows = sheet(TYPED).splitlines()
    bring("\n".join([f"{rows[0]},trump", *(f"{row},H" for row in rows[1:])]))
    assert {hand["trump"] for hand in user.hands(match)} == {"H"}
    bring(export(match, OTHER))
    assert user.match(match)["disputes"] == [4, 5, 6]
    assert user.points(match) == TYPED


@pytest.mark.parametrize(
    ("change", "field"), [({"names": "Kari,Ole,Åse"}, "name1"), ({"days_later": -1}, "date")]
)
def test_a_typed_name_or_date_stays_and_is_in_dispute(user, bring, match, change, field):
    before = user.match(match)
    bring(export(match, TYPED, **change))
    assert (user.match(match), bring.matches[0].disputes) == (before, {field})


def test_a_shorter_export_takes_back_no_typed_hand(user, bring, match):
    bring(export(match, [*TYPED[:3], *TYPED[4:]]))
    assert user.points(match) == TYPED


@pytest.mark.parametrize("is_of_release_1", [False, True])
def test_an_edited_export_is_a_sheet_too(request, path, run, bring, is_of_release_1):
    if is_of_release_1:
        path.parent.mkdir()
        shutil.copy(RELEASED / "scorekeeper.db", path)
    else:
        request.getfixturevalue("match")
    before = bring.matches[0]
    header = ["match", *by_seat("player"), *by_seat("points")]
    bring(b"".join(encoded([header, [before.id, *map(as_text, before.players), 20, 33, 99]], ",")))
    after = bring.matches[0]
    assert (after.totals, after.disputes) == (before.totals, {1})


def test_typed_rules_count_while_a_sheets_are_in_dispute_with_them(user, bring):
    match = user.new_match({"points": [110, 22, 20]}, {"points": TYPED[1]}, {"points": TYPED[2]})
    with closing(open_database(bring.path)) as db:
        changing.change(db, match, lambda stored: replace(stored, rules=Rules(hands=9)))
    header = ["match", "rules", *by_seat("player"), *by_seat("points")]
    row = [match, "hundred_loses=true", "Kari", "Ola", "Åse", 110, 22, 20]
    bring(b"".join(encoded([header, row], ",")))
    [stored] = bring.matches
    assert (stored.rules, stored.disputes) == (Rules(hands=9), {"rules"})


def test_names_over_the_wrong_columns_are_noticed_though_two_players_once_tied(user, bring, match):
    bring(export(match, TYPED, "Kari,Åse,Ola"))  # Hand 5 is the same either way.
    [stored] = bring.matches
    assert (user.points(match), stored.disputes) == (TYPED, {"name1", "name2"})
    with closing(open_database(bring.path)) as db:
        disputes.settle(db, match, "name1", "Åse")
        settled, _ = disputes.settle(db, match, "name2", "Ola")
    assert (settled.players, settled.disputes) == (("Kari", "Åse", "Ola"), set())


def test_a_deleted_false_start_does_not_take_the_place_of_the_match(user, bring):
    start = user.new_match(*({"points": each} for each in TYPED[:3]))
    with closing(open_database(bring.path)) as db:
        changing.change(db, start, lambda stored: replace(stored, deleted=True))
    assert "--read stored@2=add" in bring(sheet(TYPED), refused=True)
    match = user.new_match(*({"points": each} for each in TYPED[:2]))
    bring(sheet(TYPED))
    assert user.points(match) == TYPED


def test_a_dispute_that_release_2_showed_the_sheets_way_opens_as_typed(user, bring, match):
    bring(export(match, OTHER))
    with closing(open_database(bring.path)) as db:
        db.table("hands").update((1, 4), {"entry": entry_to_text(Totals(tuple(OTHER[3])))})
        assert integrity.audit(db).faults
        refresh_derived_tables(db)
    assert (list(bring.matches[0].row(4).points), user.points(match)) == (TYPED[3], TYPED)
