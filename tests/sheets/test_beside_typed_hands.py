"""A sheet never replaces what a player typed."""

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
from scorekeeper.store.migrations import apply_all
from scorekeeper.store.opening import open_database

from .test_importing_again import RELEASED

TYPED = [[60, 52, 40], [30, 70, 52], [81, 20, 51], [45, 44, 63], [90, 31, 31], [22, 64, 66]]
OTHER = [*TYPED[:3], [44, 45, 63], [31, 90, 31], [66, 22, 64]]


def sheet(hands, names="Kari,Ola,Åse", days_later=0):
    date = datetime.date.today() + datetime.timedelta(days_later)
    return "\n".join([f"date,{names}", *(f"{date},{a},{b},{c}" for a, b, c in hands)])


@pytest.fixture
def match(user):
    return user.new_match(*({"points": each} for each in TYPED))


def test_hands_that_differ_become_disputes_that_show_what_was_typed(user, bring, match):
    assert "Hand 4 is 45/44/63 (−2/+1/+1) in the app" in bring(sheet(OTHER))
    assert (user.points(match), user.match(match)["disputes"]) == (TYPED, [4, 5, 6])
    assert "Nothing to add" in bring(sheet(OTHER))


def test_a_mended_sheet_replaces_only_its_own_side_of_a_dispute(user, bring, match):
    bring(sheet(OTHER))
    bring(sheet([*OTHER[:5], [67, 21, 64]]))
    ledger = user.open(f"/matches/{match}").text
    assert ("Kari 67" in ledger, "Kari 66" in ledger, user.points(match)) == (True, False, TYPED)


def test_a_sheet_may_mend_the_hands_that_it_added_to_a_typed_match(user, bring, match):
    for last in ([50, 51, 51], [51, 50, 51]):
        bring(sheet([*TYPED, last]))
    assert (user.points(match), user.match(match)["disputes"]) == ([*TYPED, last], [])


def test_a_typed_hand_that_a_sheet_has_added_a_trump_to_is_still_typed(user, bring, match):
    rows = sheet(TYPED).splitlines()
    bring("\n".join([f"{rows[0]},trump", *(f"{row},H" for row in rows[1:])]))
    assert {hand["trump"] for hand in user.hands(match)} == {"H"}
    bring(sheet(OTHER))
    assert (user.points(match), user.match(match)["disputes"]) == (TYPED, [4, 5, 6])


@pytest.mark.parametrize(
    ("text", "field"),
    [(sheet(TYPED, "Kari,Ole,Åse"), "name1"), (sheet(TYPED, days_later=-1), "date")],
)
def test_a_typed_name_or_date_stays_and_is_in_dispute(user, bring, match, text, field):
    before = user.match(match)
    bring(text)
    assert (user.match(match), bring.matches[0].disputes) == (before, {field})


def test_a_shorter_sheet_takes_back_no_typed_hand(user, bring, match):
    bring(sheet([*TYPED[:3], *TYPED[4:]]))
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
    bring(b"".join(encoded(header, [[before.id, *map(as_text, before.players), 20, 33, 99]], ",")))
    after = bring.matches[0]
    assert (after.totals, after.disputes) == (before.totals, {1})


@pytest.mark.parametrize(
    "first", [sheet(OTHER), sheet(TYPED, "Kari,Ole,Åse"), sheet(TYPED, days_later=1)]
)
def test_a_sheet_that_is_mended_to_agree_ends_its_disputes(user, bring, match, first):
    bring(first)
    assert bring.matches[0].disputes
    for text in (sheet(TYPED), first):
        bring(text)
        assert (user.points(match), bring.matches[0].disputes) == (TYPED, set())


def test_typed_rules_count_while_a_sheets_are_in_dispute_with_them(user, bring):
    match = user.new_match({"points": [110, 22, 20]}, {"points": TYPED[1]}, {"points": TYPED[2]})
    with closing(open_database(bring.path)) as db:
        changing.change(db, match, lambda stored: replace(stored, rules=Rules(hands=9)))
    header = ["match", "rules", *by_seat("player"), *by_seat("points")]
    row = [match, "hundred_loses=true", "Kari", "Ola", "Åse", 110, 22, 20]
    bring(b"".join(encoded(header, [row], ",")))
    [stored] = bring.matches
    assert (stored.rules, stored.disputes) == (Rules(hands=9), {"rules"})


def test_names_over_the_wrong_columns_are_noticed_though_two_players_once_tied(user, bring, match):
    bring(sheet(TYPED, "Kari,Åse,Ola"))  # Hand 5 is the same either way.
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


def test_a_match_typed_in_release_1_is_never_deleted_as_a_part_of_another(user, bring, match):
    part = user.new_match(*({"points": each} for each in TYPED[4:]))
    with closing(open_database(bring.path)) as db:
        db.execute("UPDATE versions SET salt = 1 WHERE salt > 1")
    bring(sheet([*TYPED, [50, 51, 51]]))
    assert (len(user.points(match)), user.points(part)) == (7, TYPED[4:])


def test_a_dispute_that_release_2_showed_the_sheets_way_opens_as_typed(user, bring, match):
    bring(sheet(OTHER))
    with closing(open_database(bring.path)) as db:
        db.table("hands").update((1, 4), {"entry": entry_to_text(Totals(tuple(OTHER[3])))})
        assert integrity.audit(db).faults
        apply_all(db)
    assert (list(bring.matches[0].row(4).points), user.points(match)) == (TYPED[3], TYPED)
