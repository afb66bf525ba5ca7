"""A sheet that comes again adds what is new, and changes nothing unasked."""

import datetime
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from harness.server import ROOT
from scorekeeper.app import changing, importing, players
from scorekeeper.jazz import edits, lineups
from scorekeeper.jazz.entries import Totals
from scorekeeper.store import versions
from scorekeeper.store.opening import open_database
from tests.support.importer import CASES

ORIGINAL = (CASES / "reimport-0-original.csv").read_text("utf-8")
TWELVE = (CASES / "sum-row-at-foot.csv").read_text("utf-8").splitlines()[:13]
RELEASED = ROOT / "tests" / "released" / "1.0"


@pytest.fixture
def db(path):
    with closing(open_database(path)) as opened:
        yield opened


@pytest.fixture
def edit(db, bring):
    """Changes the first match, as a player would in the app."""
    return lambda change: changing.change(db, bring.matches[0].id, change)


def correction(number, points):
    return lambda match: edits.enter_hand(match, number, Totals(points), match.row(number).revision)


def take_back(match):
    return edits.take_back(match, len(match.hands), match.hands[-1].revision)


def points(match):
    return [row.points for row in match.rows]


@pytest.mark.parametrize("has_dates", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Eirik", "Erik", "Name changes from Eirik to Erik"),
        ("60,52,40", "52,60,40", "Hand 1 changes from 60/52/40 (+1/−2/+1) to 52/60/40 (−2/+1/+1)"),
        ("81,20,51", "81,51,20", "Tuva, Eirik and Pål: Hand 3 changes from 81/20/51"),
        ("Tuva,Eirik", "Eirik,Tuva", "Name changes from Tuva to Eirik"),
    ],
)
def test_a_mended_sheet_is_asked_about_and_can_replace_its_match(
    bring, run, tmp_path, old, new, said, has_dates
):
    original = ORIGINAL if has_dates else ORIGINAL.replace("2024-03-09", "")
    mended = original.replace(old, new)
    bring(original)
    before = bring.matches
    assert ("--read stored@2=update" in bring(mended, refused=True), bring.matches) == (
        True,
        before,
    )
    assert said in bring(mended, "stored=update")
    run("import", "-", input=mended, db=tmp_path / "once.db")
    again, once = (run("export", db=db).stdout for db in (bring.path, tmp_path / "once.db"))
    assert [row[16:] for row in again.splitlines()] == [row[16:] for row in once.splitlines()]
    assert "Nothing to add" in bring(mended)
    bring(original, refused=True)
    bring(original, "stored=update")
    assert [(e.players, points(e)) for e in bring.matches] == [
        (e.players, points(e)) for e in before
    ]


def test_a_mended_date_is_noticed(bring):
    bring(ORIGINAL.replace("2024", "2204"))
    assert "Date: 2204-03-09 in the app, 2024-03-09 in the file" in bring(ORIGINAL, refused=True)
    bring(ORIGINAL, "stored=update")
    assert [match.date.year for match in bring.matches] == [2024]


@pytest.mark.parametrize(
    ("first", "second"),
    [("60,52,40", "52,60,40"), ("1,1,-2", "1,-2,1"), ("1,1,-2\n,-2,1,1", "1,1,-2\n,1,-2,1")],
)
def test_a_mended_hand_is_noticed_in_the_shortest_match(bring, first, second):
    bring(f"date,A,B,C\n2024-03-09,{first}")
    assert "stored@2" in bring(f"date,A,B,C\n2024-03-09,{second}", refused=True)


@pytest.mark.parametrize("answer", ["update", "add"])
def test_another_match_with_the_same_first_hand_replaces_nothing_unasked(bring, user, answer):
    bring("first-match.csv")
    [first] = bring.matches
    said = bring("same-first-hand.csv", refused=True)
    assert "Hand 2: 30/70/52 (+1/+1/−2) in the app, 90/10/52 (+1/+1/−2) in the file" in said
    assert bring.matches == [first]
    bring("same-first-hand.csv", f"stored={answer}")
    *kept, last = bring.matches
    assert (kept, points(last)[1]) == ([first] * (answer == "add"), (90, 10, 52))
    assert "Nothing to add" in bring("same-first-hand.csv")
    assert "Kari 30" in user.open(f"/matches/{first.id}/history").text


def test_a_match_with_other_hands_is_new(bring):
    bring(ORIGINAL)
    bring("date,Tuva,Eirik,Pål\n2024-03-09,20,33,99\n,21,33,98\n,22,33,97")
    assert [len(match.hands) for match in bring.matches] == [4, 3]


def test_a_correction_stays_and_the_new_match_goes_in(bring, edit):
    bring(ORIGINAL)
    edit(correction(2, (70, 30, 52)))
    said = bring("reimport-grown-after-app-correction.csv")
    assert "2024-03-09, Tuva, Eirik and Pål: Hand 2 stays 70/30/52" in said
    assert "The file has 30/70/52" in said
    first, second = bring.matches
    assert (points(first)[1], first.disputes, len(second.hands)) == ((70, 30, 52), set(), 3)


def test_a_hand_mended_in_both_places_is_asked_about(bring, edit):
    bring(ORIGINAL)
    edit(correction(2, (70, 30, 52)))
    said = bring(ORIGINAL.replace("30,70,52", "30,52,70"), refused=True)
    assert "70/30/52 (+1/+1/−2) in the app, 30/52/70 (+1/−2/+1) in the file" in said


def test_replacing_a_match_keeps_a_correction_that_the_sheet_has_not_touched(bring, edit):
    bring(ORIGINAL)
    edit(correction(2, (70, 30, 52)))
    assert "Nothing to add" in bring(ORIGINAL, "stored=update")
    bring(ORIGINAL.replace("81,20,51", "81,51,20"), "stored=update")
    assert points(bring.matches[0])[1:3] == [(70, 30, 52), (81, 51, 20)]


def test_a_sheet_that_goes_on_from_a_hand_that_was_taken_back_is_asked_about(bring, edit):
    bring(ORIGINAL)
    edit(take_back)
    bring("\n".join(TWELVE[:7]), refused=True)
    bring("\n".join(TWELVE[:7]), "stored=update")
    assert [(len(match.hands), match.disputes) for match in bring.matches] == [(6, set())]


@pytest.mark.parametrize("source", ["sheet", "export"])
@pytest.mark.parametrize(
    ("change", "said"),
    [
        (take_back, "Hand 4 stays deleted"),
        (edits.delete, "Deleted in the app, and not brought back: 1 match"),
        (edits.reopen, "Already stored"),
        (correction(1, (40, 52, 60)), "Hand 1 stays 40/52/60"),
        (lambda match: lineups.rename(match, ["T", "E", "P"]), "Name stays T"),
        (lambda match: lineups.swap_seats(match, 0, 1), "Already stored"),
        (
            lambda match: edits.enter_hand(match, 1, replace(match.row(1).entry, dealer=2), 1),
            "Already stored",
        ),
        (lambda match: edits.enter_even_if_ended(match, 5, Totals((9, 99, 44)), None), "Already"),
    ],
)
def test_nothing_done_in_the_app_is_undone(bring, edit, run, db, change, said, source):
    bring(ORIGINAL)
    older = ORIGINAL if source == "sheet" else run("export").stdout_bytes
    match = edit(change)
    before = list(versions.load(db, match.id))
    printed = bring(older)
    assert ("Nothing to add" in printed, said in printed) == (True, True), printed
    assert list(versions.load(db, match.id)) == before


def test_a_reopened_match_that_grows_stays_open(bring, edit):
    bring(ORIGINAL)
    edit(edits.reopen)
    bring("\n".join(TWELVE[:7]))
    assert [(len(match.hands), match.status) for match in bring.matches] == [(6, "open")]


def test_a_merged_spelling_does_not_come_back_and_can_still_be_parted(bring, db):
    grown = (CASES / "merged-player-sheet-grown.csv").read_text("utf-8")
    bring("\n".join(grown.splitlines()[:7]))
    players.merge(db, "Erik", "Eirik")
    bring(grown)
    assert [match.players[1] for match in bring.matches] == ["Eirik"] * 3
    assert "Nothing to add" in bring(grown)
    players.unmerge(db, "Erik")
    assert [match.players[1] for match in bring.matches] == ["Erik", "Eirik", "Erik"]


@pytest.mark.parametrize(
    "text",
    [
        "Åse,Kari,Ola\n40,60,52\n52,30,70\n51,81,20\n45,45,62",
        "date,Kari,Ola,Åse\n{today},1,-2,1\n,1,1,-2\n,1,1,-2\n,-1,2,-1",
    ],
)
def test_a_match_that_was_scored_in_the_app_is_not_doubled(user, bring, text):
    user.new_match(*({"points": each} for each in ([60, 52, 40], [30, 70, 52], [81, 20, 51])))
    text = text.format(today=datetime.date.today())
    bring(text)
    [match] = bring.matches
    assert (match.totals, match.status, points(match)[0]) == ((2, 2, -4), "open", (60, 52, 40))


def test_another_match_that_begins_alike_is_asked_about_and_can_be_added(bring):
    bring("\n".join(TWELVE))
    other = "\n".join([*TWELVE[:2], *["2024-03-09,Tuva,Eirik,Pål,20,33,99"] * 6])
    assert "--read stored@2=add" in bring(other, refused=True)
    bring(other, "stored=add")
    assert [len(match.hands) for match in bring.matches] == [12, 7]
    assert "Nothing to add" in bring(other)


def test_a_sheet_that_parts_or_joins_its_matches_anew_doubles_no_hand_unseen(bring, run, tmp_path):
    whole, parted = "\n".join(TWELVE), "\n".join([*TWELVE[:9], "", *TWELVE[9:]])
    bring(whole)
    assert "Hand 9: " in bring(parted, "empty-row=two-matches", refused=True)
    bring(parted, "empty-row=two-matches", "stored=update")
    assert [len(match.hands) for match in bring.matches] == [8, 4]
    assert "Line 10: The hands from here on are also stored" in bring(whole)


def test_a_match_that_grows_to_its_full_length_is_not_said_to_be_reopened(bring):
    bring("\n".join(TWELVE[:7]))
    assert "reopened" not in bring("\n".join(TWELVE))


def test_a_row_that_stood_twice_is_taken_out(bring):
    bring("\n".join([*TWELVE[:3], *TWELVE[2:6]]))
    assert "Hand 6 is deleted" in bring("\n".join(TWELVE[:6]), "stored=update")
    assert [len(match.hands) for match in bring.matches] == [5]


def test_an_older_and_shorter_sheet_takes_nothing_away(bring):
    bring("\n".join(TWELVE))
    assert "Nothing to add" in bring(ORIGINAL)


def test_a_correction_made_while_the_file_is_read_is_not_lost(bring, db, edit):
    bring(ORIGINAL)
    mended = ORIGINAL.replace("30,70,52", "30,52,70").encode()
    plan = importing.plan_sheet(db, mended, datetime.date.today(), {"stored": "update"})
    edit(correction(2, (70, 30, 52)))
    importing.apply(db, plan)
    assert bring.matches[0].disputes == {2}


def test_a_plan_that_goes_in_twice_adds_its_matches_once(bring, db):
    plan = importing.plan_sheet(db, ORIGINAL.encode(), datetime.date.today(), {})
    importing.apply(db, plan)
    importing.apply(db, plan)
    assert bring.totals == [(2, 2, -4)]


def test_two_copies_that_import_one_sheet_hand_over_nothing_new(bring, run, tmp_path):
    for sheet in (ORIGINAL, ORIGINAL.replace("30,70,52", "30,52,70")):
        bring(sheet, "stored=update")
        run("import", "-", "--read", "stored=update", input=sheet, db=tmp_path / "other.db")
    assert bring(run("send", db=tmp_path / "other.db").stdout) == "Already here: 1 match.\n"


def test_the_export_of_release_1_adds_nothing_to_its_database(bring, path):
    path.parent.mkdir()
    shutil.copy(RELEASED / "scorekeeper.db", path)
    assert bring((RELEASED / "hands.csv").read_bytes()).startswith("Nothing to add.")


def test_a_sheet_with_no_date_makes_no_debts_unasked(bring, user):
    user.set_stake("2025-01-01", "10")
    assert "--read date=YYYY-MM-DD" in bring("first-match.csv", refused=True)
    assert "not a date" in bring("first-match.csv", "date=soon", refused=True)
    assert "today is used" not in bring("first-match.csv", "date=9.3.2024")
    assert ([str(match.date) for match in bring.matches], user.balances()) == (["2024-03-09"], {})
    assert "Nothing to add" in bring("first-match.csv")
