import io
from dataclasses import replace

import openpyxl
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from scorekeeper.sheets.csv_export import as_text, encoded
from scorekeeper.sheets.findings import Findings
from scorekeeper.sheets.reader import read_matches
from scorekeeper.sheets.score_sheet import ScoreSheet
from scorekeeper.sheets.titles import DITTO_MARKS, EXAMPLE_PLAYERS
from tests.support import any_match

HANDS = {"points": [60, 52, 40], "trump": "H"}, {"scores": [-1, 2, -1]}
NOT_NAMES = {*DITTO_MARKS, *EXAMPLE_PLAYERS["en"]}
NORWEGIAN = {"Accept-Language": "nb"}


def test_the_sheet_is_what_a_person_would_write(user, run):
    match = user.new_match(*HANDS, rules={"hands": 12})
    user.press(user.open(f"/matches/{match}/options"), "End early")
    sheet = run("export", match, "--sheet").stdout_bytes
    assert sheet.decode("utf-8-sig").splitlines() == [
        "Hand,Dealer,Trump,Kari points,Kari score,Kari total,Ola points,Ola score,Ola total,"
        "Åse points,Åse score,Åse total,Date",
        "1,Kari,hearts,60,1,1,52,-2,-2,40,1,1,2026-12-30",
        "2,Ola,,,-1,0,,2,0,,-1,0,2026-12-30",
    ]
    for path in ("/export.csv?sheet=1", f"/matches/{match}/export.csv?sheet=1"):
        assert user.request("GET", path).data == sheet
        assert (
            "Giv,Giver,Trumf,Kari kortpoeng,Kari poeng,Kari sum"
            in user.request("GET", path, NORWEGIAN).text
        )
    assert run("import", "-", input=sheet).stdout.startswith("Nothing to add")


@settings(max_examples=80)
@given(st.lists(any_match.matches(), min_size=1, max_size=3), st.sampled_from(["en", "nb"]))
def test_any_matches_come_back_with_the_same_players_dates_and_scores(matches, language):
    def content(match):
        figures = [(row.points, row.scores) for row in match.rows]
        return (
            match.players,
            match.date,
            figures,
            match.rules,
            match.status,
            match.kind,
            match.friendly,
        )

    # A sheet with no ids cannot tell some names from a ditto mark or the template's example.
    matches = [
        replace(each, players=tuple(name + "!" * (name in NOT_NAMES) for name in each.players))
        for each in matches
        if each.hands
    ]
    assume(matches)
    data = b"".join(encoded(ScoreSheet(language, as_text).rows_of_all(matches), ";"))
    found = read_matches(data, matches[0].date, Findings({}), lambda share: None)
    assert [content(each.match) for each in found] == list(map(content, matches))


def test_a_shared_workbook_opens_on_the_sheet_in_the_readers_language_and_imports_whole(
    ours, theirs
):
    ours.new_match(*HANDS)
    data = ours.request("GET", "/export.xlsx?period=all", NORWEGIAN).data
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert book.sheetnames == ["poengskjema", "kvelder", "tabell", "resultater", "hands"]
    assert next(book.active.values)[:4] == ("Giv", "Giver", "Trumf", "Kari kortpoeng")
    assert next(book["tabell"].values)[:5] == ("Plass", "Spiller", "Sum", "Giv", "Per giv")
    theirs.press(theirs.upload(data), "Import")
    assert theirs.all_matches() == ours.all_matches()


def test_a_handmade_sheet_with_a_substitute_is_one_match_in_which_all_deal_in_turn(bring, user):
    bring(
        "Hand,Kari,Ola,Åse,Pål|1,60,52,40,|2,60,52,40,|3,60,,40,52|4,60,,40,52".replace("|", "\n")
    )
    [match] = user.api("GET", "")[1]["matches"]
    assert (match["totals"], match["playing"]) == ([4, -4, 4, -4], ["Kari", "Åse", "Pål"])
    assert [hand["dealer"] for hand in match["hands"]] == ["Kari", "Ola", "Åse", "Pål"]
