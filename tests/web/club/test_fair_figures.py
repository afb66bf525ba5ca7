"""Who is counted in the standings, and how their figures are shown."""

import csv
import datetime
import io
import time

from openpyxl import load_workbook

from scorekeeper.app import evenings
from tests.cases import HERE

from .test_evenings import FIRST_LOSES, SECOND_LOSES, SEVEN, finished, seat, table

FIRST_SITS_OUT = {"points": [None, 60, 52, 40]}


def by_name(user):
    return {each["name"]: each for each in table(user)["players"]}


def test_two_who_share_a_win_are_rated_above_the_third(user, run):
    assert run("import", HERE / "sheets" / "rating-five.csv").exit_code == 0
    players = table(user)["players"]
    assert [each["wins"] for each in players] == [1, 1, 0, 0, 0]
    first, second, third, *_ = (each["rating"] for each in players)
    assert first == second > third


def test_someone_who_sat_out_the_only_hand_has_no_match_place_or_rating(user, run):
    match = finished(user, SEVEN[:4], FIRST_SITS_OUT)
    anne = by_name(user)["Anne"]
    assert (anne["matches"], anne["wins"], anne["rating"]) == (0, 0, 1500)
    [row] = csv.DictReader(run("export", "--results").stdout.splitlines())
    assert [row[f"place_{seat}"] for seat in "1234"] == ["", "1", "3", "1"]
    assert "3. Cato −2 – Anne 0" in user.open(f"/matches/{match}/result").text
    assert "Anne" not in user.open("/players/player?name=Bo").text.partition("Head to head")[2][:60]
    assert "Best match" not in user.open("/players/player?name=Anne").text


def test_someone_who_sat_out_a_level_hand_does_not_share_the_win(user):
    match = finished(user, SEVEN[:4], {"scores": [None, 0, 0, 0]})
    assert user.match(match)["winners"] == SEVEN[1:4]
    assert by_name(user)["Anne"]["wins"] == 0


def test_two_people_with_one_name_are_not_seated_as_one(user):
    page = seat(user, ["Anne", "Bo", "Cato", "anne"])
    assert "Two players are called Anne" in page.text
    assert user.api("GET", "")[1]["matches"] == []


def test_the_next_round_has_the_chosen_length_and_otherwise_an_even_one(user):
    def lengths_of_next_round(**typed):
        for match in user.api("GET", "")[1]["matches"]:
            if match["status"] == "open":
                user.press(user.open(f"/matches/{match['id']}/options"), "End early")
        form = user.open("/tonight/round")
        form.forms[0]["fields"].pop("here", None)
        user.press(form, "Seat them", **typed)
        return user.api("GET", "")[1]["matches"][0]["rules"]["hands"]

    assert lengths_of_next_round(newcomers="\n".join(SEVEN[:5])) == 10
    assert lengths_of_next_round(here=SEVEN[:3]) == 12
    assert lengths_of_next_round(here=SEVEN[:3], hands="6") == 6
    assert lengths_of_next_round(here=SEVEN[:4]) == 6


def test_a_seating_that_was_refused_is_refused_again(user):
    form = user.open("/tonight/round")
    seat(user, SEVEN[:3])
    for _ in range(2):
        form = user.press(form, "Seat them", newcomers="\n".join(SEVEN))
        assert "seated since this page was opened" in form.text
    user.press(form, "Seat them", newcomers="\n".join(SEVEN[3:]))
    assert len(user.api("GET", "")[1]["matches"]) == 2


def test_tables_started_on_both_sides_of_midnight_are_one_evening(user, monkeypatch):
    before_midnight = datetime.datetime(2026, 5, 1, 23, 58)
    monkeypatch.setattr(time, "time", before_midnight.timestamp)
    monkeypatch.setattr("scorekeeper.app.matches.tonight", lambda db: before_midnight.date())
    user.new_match()
    db = user.client.application.extensions["host"].db
    assert evenings.tonight(db, datetime.datetime(2026, 5, 2, 0, 1)).day == 1
    assert evenings.tonight(db, datetime.datetime(2026, 5, 2, 5, 0)).day == 2


def test_an_average_just_below_zero_has_no_sign(user, run):
    level, lost = {"scores": [0, 0, 0]}, {"scores": [-1, 2, -1]}
    for first in (lost, level, level, level):
        user.new_match(first, *[level] * 59, players=["A", "B", "C"], rules={"hands": 60})
    assert by_name(user)["A"]["hands"] == 240
    texts = user.open("/players").text, user.open("/players.csv").text, run("standings").output
    assert [("0.00" in text, "-0.00" in text or "−0.00" in text) for text in texts] == [
        (True, False)
    ] * 3
    sheet = load_workbook(io.BytesIO(user.request("GET", "/export.xlsx").data))["standings"]
    assert [str(row[4]) for row in sheet.values if row[1] == "A"] == ["0"]


def test_a_newcomer_has_not_moved_and_has_not_pushed_anyone_down_beforehand(user):
    finished(user, ["Kari", "Ola", "Åse"])
    text = user.open(f"/matches/{finished(user, ['Per', 'Kari', 'Ola'], FIRST_LOSES)}").text
    assert "Tonight: −2, no. 4 2026" in text
    assert "Tonight: −1, no. 3 2026" in text


def test_a_new_season_does_not_replace_an_old_one_of_its_name(user):
    def save(page, last):
        return user.press(page, "Save the season", season="Spring", first="2026-01-01", last=last)

    for _ in range(2):
        assert save(user.open("/seasons"), "2026-06-30").status == 200
    refused = save(user.open("/seasons"), "2026-03-31")
    assert "already a season called Spring" in refused.text
    assert "30 Jun 2026" in user.open("/seasons").text
    save(user.follow(refused, "Change the dates"), "2026-03-31")
    assert "31 Mar 2026" in user.open("/seasons").text


def test_a_shared_result_of_the_standings_follows_the_tick_for_the_screen(user, run):
    finished(user, ["Kari", "Ola", "Åse"], SECOND_LOSES)
    sheet = "kind,player_1,player_2,player_3,points_1,points_2,points_3\ndigital,X,Y,Zed,60,52,40"
    run("import", "-", input=sheet)
    shared = (user.follow(user.open(f"/players{query}"), "Share") for query in ("", "?digital=on"))
    assert ["Zed" in user.follow(page, "picture").text for page in shared] == [False, True]
