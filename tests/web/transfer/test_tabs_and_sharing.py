"""The four tabs, the one way out and the one way in."""

import csv
import datetime
import io
import re

import pytest
from openpyxl import load_workbook

from tests.support.copies import Copy

OLA_LOSES, KARI_LOSES = {"points": [60, 52, 40]}, {"points": [52, 60, 40]}
AUTUMN = "period=season:Autumn"


def evening(user, date, hand=OLA_LOSES, **more):
    return user.new_match(hand, date=date, rules={"hands": 1}, **more)


@pytest.fixture
def club(user):
    evening(
        user, "2026-03-05", players=["Kari", "Ola", "Åse", "Liv"], hand={"scores": [None, 1, 1, -2]}
    )
    evening(user, "2026-09-03")
    evening(user, "2026-09-03", KARI_LOSES)
    evening(user, "2026-10-01", players=["Kari", "=1+1", "Åse"])
    dates = {"first": "2026-08-01", "last": "2026-12-20"}
    user.press(user.open("/seasons"), "Save the season", season="Autumn", **dates)
    return user


def download(user, path):
    response = user.request("GET", path, follow_redirects=True)
    assert response.status_code == 200, response.text
    return response.headers["Content-Disposition"].split('"')[1], response.data


def dates_in(data):
    return [row["date"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def test_tonight_offers_the_next_hand_and_the_guide_only_until_someone_has_played(user):
    assert "guided hand" in user.open("/").text
    match = user.new_match(OLA_LOSES)
    home = user.open("/")
    assert home.find(home.links, "Score hand 2")["href"] == f"/matches/{match}/hands/2/points"
    assert ("guided hand" in home.text, home.text.count("Kari")) == (False, 1)
    user.new_match(players=list("ABC"))
    assert "Score hand" not in user.open("/").text


def test_with_nothing_tonight_it_offers_the_last_evening_and_what_was_left_open(club):
    left = club.new_match(OLA_LOSES, date="2026-09-03")
    home = club.open("/")
    assert home.find(home.links, "1 Oct 2026")["href"] == "/evenings/2026-10-01"
    assert {"/matches/new", f"/matches/{left}"} <= {link["href"] for link in home.links}


def test_history_has_a_row_an_evening_and_narrows(club):
    text = club.open("/history").text
    assert "September 2026 Thursday 3 2 matches · 3 players Åse +2 March 2026" in text
    assert "March" not in club.open(f"/history?{AUTUMN}").text
    of_ola = club.open("/history?name=ola").text
    assert ("October" in of_ola, "3 players Ola −1" in of_ola) == (False, True)


def test_history_is_short_however_much_is_stored_and_leads_to_all_of_it(user):
    days = [str(datetime.date(2026, 1, 1) + datetime.timedelta(day)) for day in range(45)]
    for day in days:
        evening(user, day)
    page, seen = user.open("/history"), []
    for length in (20, 20, 5):
        seen += (rows := re.findall(r'href="/evenings/([\d-]+)"', page.html))
        assert len(rows) == length
        page = user.follow(page, "Older evenings") if length == 20 else page
    assert seen == days[::-1]


def test_the_tabs_give_way_on_the_entry_form_and_the_table(user):
    match = f"/matches/{user.new_match()}"
    for path, has_tabs in {"/": 1, match: 1, f"{match}/hands/1/points": 0, "/learn": 0}.items():
        assert user.open(path).html.count("main-tabs") == has_tabs


def test_an_export_takes_a_period_in_the_route_and_the_command(club, run):
    name, data = download(club, "/export.csv?from=2026-09-03&to=2026-10-01&results=1")
    assert dates_in(data) == ["2026-09-03", "2026-09-03", "2026-10-01"]
    assert (name, b"player_4" in data) == ("jazz-from-2026-09-03-to-2026-10-01-results.csv", False)
    assert (
        run("export", "--from", "2026-09-03", "--to", "2026-10-01", "--results").stdout_bytes
        == data
    )
    assert dates_in(run("export", "--to", "2026-09-02").stdout_bytes) == ["2026-03-05"]
    assert club.request("GET", "/export.csv?from=2026-02-01&to=2026-01-01").status_code == 422


@pytest.mark.parametrize(
    ("screen", "name", "dates"),
    [
        (f"/players?{AUTUMN}", "jazz-autumn-2026", ["2026-09-03", "2026-09-03", "2026-10-01"]),
        ("/evenings/2026-10-01", "jazz-2026-10-01", ["2026-10-01"]),
        (f"/history?{AUTUMN}&name=Ola", "jazz-ola-autumn-2026", ["2026-09-03"] * 2),
        ("/players/player?name=Liv&period=2026", "jazz-liv-2026", ["2026-03-05"]),
    ],
)
def test_share_gives_what_is_on_the_screen_in_every_form(club, tmp_path, screen, name, dates):
    ways = club.follow(club.open(screen), "Share")
    assert f'data-file-name="{name}.png"' in club.follow(ways, "A picture").html
    form = club.follow(ways, "Full record").forms[0]
    query = "&".join(f"{key}={value}" for key, value in form["fields"].items() if value != "on")
    sheet = download(club, f"{form['action']}?{query}")
    assert (sheet[0], dates_in(sheet[1])) == (f"{name}.csv", dates)
    for_friends = download(club, ways.find(ways.links, "Score sheet")["href"])
    assert (for_friends[0], re.findall(r"2026-\d\d-\d\d", for_friends[1].decode())) == (
        f"{name}-sheet.csv",
        dates,
    )
    sending = club.follow(ways, "To another phone")
    for page, label, ending in ((ways, "Excel", "xlsx"), (sending, "Send a file", "txt")):
        file_name, data = download(club, page.find(page.links, label)["href"])
        other = Copy(tmp_path / f"{ending}.db")
        other.press(other.upload(data), "Import" if ending == "xlsx" else "Receive")
        assert (file_name, other.request("GET", "/export.csv").data) == (
            f"{name}.{ending}",
            sheet[1],
        )


def test_two_matches_of_the_same_three_get_names_of_their_own(user):
    names = {download(user, f"/matches/{evening(user, '2026-09-03')}/export.csv")[0] for _ in "ab"}
    assert len(names) == 2
    assert all(name.startswith("jazz-2026-09-03-kari-ola-ase-") for name in names)


def test_a_periods_workbook_from_the_command_opens_on_the_evenings(club, run, tmp_path):
    def sheets():
        run("export", "--from", "2026-08-01", "--to", "2026-12-20", "-o", tmp_path / "a.xlsx")
        book = load_workbook(tmp_path / "a.xlsx")
        assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
        return {sheet.title: [list(row) for row in sheet.values] for sheet in book}

    assert list(sheets()) == ["evenings", "standings", "results", "hands"]
    club.set_stake("2026-10-01", "0.50")
    found, day = sheets(), datetime.datetime.fromisoformat
    assert list(found) == ["evenings", "standings", "money", "results", "hands"]
    assert found["evenings"] == [
        ["date", "Åse", "Kari", "Ola", "=1+1"],
        [day("2026-09-03"), 2, -1, -1, None],
        [day("2026-10-01"), 1, 1, None, -2],
        ["total", 3, 0, -1, -2],
    ]
    assert found["money"][1] == [day("2026-10-01"), 0.5, "kr", 0.5, 0.5, None, -1]
    assert found["money"][-1][1:5] == [0.5, "kr", "=1+1", "Åse"]


def test_the_way_in_works_out_what_a_file_is(club, tmp_path):
    code = club.request("GET", "/send.txt").data
    files = {
        club.request("GET", "/export.csv").data: "Import",
        code: "Receive",
        b"Here they are, see you:\nhttps://example.org/jazz/#" + code + b"\nBye": "Receive",
        club.request(
            "POST", "/backup", data=club.open("/backup").forms[0]["fields"]
        ).data: "Restore",
    }
    for at, (data, button) in enumerate(files.items()):
        other = Copy(tmp_path / f"{at}.db")
        other.press(other.upload(data), button)
        assert len(other.all_matches()) == 4


def matches_linked_from(page):
    return set(re.findall(r'href="/matches/(jz[^"/?]+)', page.html))


def test_tonight_stays_short_and_loses_no_open_table(user):
    left = user.new_match()
    finished = [evening(user, None) for _ in range(25)]
    home = user.open("/")
    assert matches_linked_from(home) == {left, *finished[-1:]}
    assert matches_linked_from(user.follow(home, "All 26 matches")) == {left, *finished}
