import csv
import datetime
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.tour import SIX_HANDS
from scorekeeper.formats.dates import day_comes_first, parse_date
from scorekeeper.hosts.server.factory import create_app
from tests.support.refusal import refused
from tests.support.user import User

PAPER = "player_1,player_2,player_3,points_1,points_2,points_3"
POINT_CARDS_ONLY = {
    "captured": [
        ["JH", "9H"],
        [],
        [
            rank + suit
            for suit in "SHDC"
            for rank in ("10", "J", "Q", "K", "A")
            if rank + suit != "JH"
        ],
    ],
    "trump": "H",
    "tricks": [None, 1, None],
    "dealer": "Åse",
}


@pytest.fixture
def clean(user, run):
    user.new_match(*SIX_HANDS * 2, players=["Bjørn", "=1+1", '\'t; "x", y'])
    user.new_match(SIX_HANDS[0], POINT_CARDS_ONLY, {"points": [40, 40, 40], "trump": "none"})
    user.new_match()
    ended = user.new_match(SIX_HANDS[1] | {"dealer": "Ola"})
    user.press(user.open(f"/matches/{ended}/options"), "End early")
    return run("export").stdout_bytes


@pytest.fixture
def fresh(run, tmp_path):
    """The command line, on a database of its own."""
    return lambda *arguments, input=None: run(*arguments, input=input, db=tmp_path / "fresh.db")


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def with_cells(rows, change, *prefixes):
    columns = [title.startswith(prefixes) for title in rows[0]]
    return [
        rows[0],
        *(
            [change(c) if c and hit else c for c, hit in zip(row, columns, strict=True)]
            for row in rows[1:]
        ),
    ]


def in_format(pattern):
    return lambda date: datetime.date.fromisoformat(date).strftime(pattern)


def without_revisions(user):
    matches = user.api("GET", "")[1]["matches"]
    return [
        match | {"hands": [hand | {"revision": 0} for hand in match["hands"]]} for match in matches
    ]


def test_export_then_import_gives_the_same_matches_and_bytes_and_twice_adds_nothing(
    user, clean, fresh, tmp_path
):
    assert "4 matches, 16 hands" in fresh("import", "-", input=clean).stdout
    assert "Nothing to add" in fresh("import", "-", input=clean).stdout
    assert fresh("export").stdout_bytes == clean
    assert without_revisions(User(create_app(tmp_path / "fresh.db"))) == without_revisions(user)


RESAVED = {
    "semicolons, Windows-1252": lambda rows: saved(rows, "cp1252", delimiter=";"),
    "tabs, UTF-16": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "UTF-16 with no mark": lambda rows: saved(rows, "utf-16-be"),
    "old Mac line ends": lambda rows: saved(rows, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "sep line": lambda rows: b"sep=:\n" + saved(rows, delimiter=":"),
    "title and empty rows": lambda rows: saved(
        [["Jazz, 2026"], [], *rows[:3], [""] * 27, *rows[3:], []]
    ),
    "columns moved and added": lambda rows: saved([["note", *row[::-1]] for row in rows]),
    "retitled": lambda rows: saved(
        [[title.replace("_", " ").title() for title in rows[0]], *rows[1:]]
    ),
    "shuffled": lambda rows: saved([rows[0], *Random(1).sample(rows[1:], len(rows) - 1)]),
    "reversed": lambda rows: saved([rows[0], *rows[:0:-1]]),
    "decimal comma": lambda rows: saved(
        with_cells(rows, lambda n: f"{n},0", "points", "hand"), delimiter=";"
    ),
    "decimal point": lambda rows: saved(with_cells(rows, lambda n: f"{n}.00", "points", "score")),
    "typographic minus": lambda rows: saved(
        with_cells(rows, lambda n: n.replace("-", "−"), "score", "total")
    ),
    "Norwegian dates": lambda rows: saved(with_cells(rows, in_format("%d.%m.%Y"), "date")),
    "dates with a time": lambda rows: saved(
        with_cells(rows, in_format("%Y-%m-%d 00:00:00"), "date")
    ),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_as_a_spreadsheet_saves_it_gives_the_same_result(clean, fresh, way):
    result = fresh("import", "-", input=RESAVED[way](rows_of(clean)))
    assert (result.stderr, fresh("export").stdout_bytes) == ("", clean)


@pytest.mark.parametrize(
    ("skipped", "cause"), [(0, "the wrong encoding"), (3, "spoilt some letters")]
)
def test_a_file_that_another_program_has_garbled_is_refused(clean, fresh, skipped, cause):
    """With and without its byte-order mark."""
    result = fresh("import", "-", input=clean[skipped:].decode("cp1252").encode())
    assert (result.exit_code, cause in result.output) == (1, True)


def test_a_name_that_only_looks_spoilt_can_be_kept(fresh):
    sheet = "K,O,Bj?rn\n60,52,40"
    assert "--read letters=keep" in fresh("import", "-", input=sheet).stderr
    assert fresh("import", "-", "--read", "letters=keep", input=sheet).exit_code == 0


def test_more_hands_of_a_stored_match_are_added(clean, fresh):
    assert "left open" in fresh("import", "-", input=saved(rows_of(clean)[:6])).stdout
    assert "3 matches, 11 hands" in fresh("import", "-", input=clean).stdout
    assert fresh("export").stdout_bytes == clean


def test_a_deleted_match_that_holds_more_than_the_file_can_still_be_brought_back(user, run, clean):
    user.press(user.open(f"/matches/{rows_of(clean)[1][0]}/options"), "Delete this match")
    run("import", "-", input=saved(rows_of(clean)[:3]))
    assert "Bring it back" in user.open("/deleted").text


def test_a_row_that_names_no_players_belongs_with_the_row_above(fresh):
    fresh("import", "-", input=f"date,{PAPER}\n25.12.2019,A,B,C,60,52,40\n,,,,60,52,\n,,,,60,52,40")
    [_, row] = rows_of(fresh("export", "--results").stdout_bytes)
    assert row[2:6] == ["2019-12-25", "ended", "3", "A"]


def test_every_bad_line_is_named_with_its_cause(fresh):
    rows = [
        "A,B,C,60,52,40,1",
        "A,B,C,60,52,22,",
        "A,B,C,60,52,40,-2",
        "A,a,C,60,52,40,",
        "A,B,C,6O,52,40,",
    ]
    lines = fresh("import", "-", input="\n".join([f"{PAPER},score_1", *rows])).stderr.splitlines()[
        1:
    ]
    causes = [
        "trump jack",
        "score_1 is -2 in the file, but the hand gives 1",
        "Two players",
        "not a number",
    ]
    for number, (line, cause) in enumerate(zip(lines, causes, strict=True), start=3):
        assert line.startswith(f"Line {number}:")
        assert cause in line
    assert len(rows_of(fresh("export").stdout_bytes)) == 1


def test_paper_scores_form_matches_of_up_to_twelve_with_ids_that_last(fresh):
    rows = [f"{PAPER},tricks_3", *["A,B,C,60,52,40,"] * 25, "A,B,D,92,60,0,0"]
    said = fresh("import", "-", input="\n".join(rows)).stdout
    assert all(words in said for words in ("4 matches, 26 hands", "today is used", "seat 1 deals"))
    assert (
        "0 matches, 1 hand"
        in fresh("import", "-", input="\n".join([*rows, "A,B,D,60,52,40,"])).stdout
    )
    results = rows_of(fresh("export", "--results").stdout_bytes)[1:]
    assert [row[3:5] for row in results] == [
        ["finished", "12"],
        ["finished", "12"],
        ["ended", "1"],
        ["ended", "2"],
    ]


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"PK\3\4...", "workbook is damaged"),
        (b"\xd0\xcf\x11\xe0...", "Save it as .xlsx"),
        (b"match,hands,player_1,total_1,place_1", "results summary"),
        (b"", "No row with the players"),
        (b"player_1,player_2,player_3,points_1", "points_2, points_3"),
        (
            f"date,{PAPER}\n01/02/2026,A,B,C,60,52,40".encode(),
            "Line 2: The date “01/02/2026” is ambiguous",
        ),
        (
            f"hand,{PAPER}\n1,A,B,C,60,52,40\n3,A,B,C,60,52,40".encode(),
            "Line 3: Hand 2 of this match is missing",
        ),
        (f"{PAPER}\nA,B,C,60,0,52,0,40,0".encode(), "Line 2: The row has more cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_file_is_told_what_to_bring(fresh, data, advice):
    assert advice in fresh("import", "-", input=data).stderr


def test_a_file_over_50_mb_is_refused(fresh):
    assert "50 MB" in fresh("import", "-", input=bytes(50 * 1024 * 1024 + 1)).stderr


def test_dates_take_their_order_from_the_file_and_are_never_guessed():
    for text in (
        "25.12.26",
        "2026/12/25",
        "25 Dec 2026",
        "25. desember 2026",
        "December 25, 2026",
        "25-Dec-26",
    ):
        assert parse_date(text) == datetime.date(2026, 12, 25)
    assert parse_date("1/2/2026", day_comes_first(["1/2/2026", "13/2/2026"])).month == 2
    assert parse_date("1/2/2026", day_comes_first(["1/2/2026", "2/13/2026"])).month == 1
    with refused("ambiguous_date"):
        parse_date("1/2/2026", day_comes_first(["13/2/2026", "2/13/2026"]))
    with refused("not_a_date"):
        parse_date("31.02.2026")


@settings(max_examples=40)
@given(
    st.integers(0, 2000),
    st.integers(0, 20),
    st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"0"]),
)
def test_no_damage_to_a_file_gives_a_traceback(clean, fresh, at, length, damage):
    result = fresh("import", "-", input=clean[:at] + damage + clean[at + length :])
    assert result.exit_code == 0 or result.stderr.startswith("Error: ")


def test_the_upload_page_previews_before_it_writes(user):
    template = user.request(
        "GET", user.open("/receive").find(user.open("/receive").links, "template")["href"]
    ).data
    sheet = template + ",Kari,Ola,Åse,60,52,40,,,,,\r\n".encode() * 120
    preview = user.press(
        user.open("/receive"), "See what it holds", file=(io.BytesIO(sheet), "old.csv")
    )
    assert all(words in preview.text for words in ("10 matches", "today is used", "seat 1 deals"))
    assert user.api("GET", "")[1]["matches"] == []
    assert "Kari and Åse share the win" in user.press(preview, "Import").text
    refused_page = user.press(
        user.open("/receive"), "See what it holds", file=(io.BytesIO(sheet + b",A,B,C,1,2,3"), "x")
    )
    assert "Line 123" in refused_page.text
