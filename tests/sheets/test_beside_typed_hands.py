"""A sheet never replaces what a player typed."""

import datetime
import shutil

import pytest

from scorekeeper.sheets.csv_export import as_text, by_seat, encoded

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
