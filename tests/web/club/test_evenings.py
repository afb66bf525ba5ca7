import csv
import datetime
import json
import re
import time
from collections import Counter

import pytest

from scorekeeper.app import evenings, standings
from tests.support.copies import Copy

SECOND_LOSES, FIRST_LOSES = {"points": [60, 52, 40]}, {"points": [52, 60, 40]}
SEVEN = ["Anne", "Bo", "Cato", "Dag", "Eli", "Frode", "Gro"]


def finished(user, players, entry=SECOND_LOSES, date=None):
    match = user.new_match(entry, players=players, rules={"hands": 1})
    if date:
        user.set_date(match, date)
    return match


def table(user, query=""):
    return user.request("GET", f"/api/standings{query}").json


def seat(user, names, **typed):
    return user.press(user.open("/tonight/round"), "Seat them", newcomers="\n".join(names), **typed)


def test_the_api_and_the_command_give_the_same_standings_and_payments(user, run):
    finished(user, ["Kari", "Ola", "Åse"], date="2026-01-05")
    finished(user, ["kari", "OLA", "Per"], date="2026-01-12")
    user.new_match({"points": [None, 52, 60, 40]}, players=["Per", "Kari", "Ola", "Åse"])
    answer = table(user, "?from=2026-01-05&to=2026-01-12&stake=10")
    rows = [[each[key] for key in ("name", "total", "hands", "wins")] for each in answer["players"]]
    assert rows == [["Kari", 2, 2, 2], ["Per", 1, 1, 1], ["Åse", 1, 1, 1], ["Ola", -4, 2, 0]]
    assert answer["players"][0]["rating"] > 1500 > answer["players"][-1]["rating"]
    assert answer["payments"][0] == {"from": "Ola", "to": "Kari", "amount": 20}
    options = "--from", "2026-01-05", "--to", "2026-01-12", "--stake", 10
    assert json.loads(run("standings", *options, "--json").output) == answer
    assert "Ola pays Kari 20" in run("standings", *options).output
    everything = table(user)
    assert everything["payments"] == []
    assert {each["name"]: each["hands"] for each in everything["players"]}["Per"] == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [("from=soon", "soon"), ("stake=-1", "stake"), ("from=2026-02-01&to=2026-01-01", "after")],
)
def test_bad_standings_are_refused_with_their_cause(user, query, cause):
    response = user.request("GET", f"/api/standings?{query}")
    assert response.status_code in (400, 422)
    assert cause in response.text


def test_ratings_after_a_correction_are_as_if_it_had_always_been_so(tmp_path):
    corrected, fresh = Copy(tmp_path / "a.db"), Copy(tmp_path / "b.db")
    first = finished(corrected, list("ABC"))
    finished(fresh, list("ABC"), FIRST_LOSES)
    for copy in (corrected, fresh):
        finished(copy, list("ACD"))
    before = table(corrected)
    corrected.correct(first, 1, FIRST_LOSES)
    after = table(corrected)
    standings._last_fold = "", []
    assert before != after == table(fresh)


def test_a_rating_is_shown_once_it_rests_on_ten_matches(user):
    for _ in range(9):
        finished(user, list("ABC"))
    assert (
        "rating"
        not in user.open("/players").text + user.open("/players/player?name=A").text.lower()
    )
    finished(user, list("ABC"))
    assert re.search(r"rating \d+", user.open("/players").text)
    finished(user, list("ABC"))
    assert "Rating over time" in user.open("/players/player?name=A").text


def test_a_season_has_standings_that_sort_and_export(user):
    finished(user, ["=1+1", "B", "C"], date="2026-03-01")
    finished(user, ["X", "Y", "Z"], date="2026-09-01")
    dates = {"first": "2026-01-01", "last": "2026-06-30"}
    page = user.press(user.open("/seasons"), "Save the season", season="Spring & co", **dates)
    assert re.findall(r'class="who"[^>]*>(\w|=)', page.html) == ["=", "C", "B"]
    by_name = user.open(f"{page.url}&sort=name")
    assert re.findall(r'class="who"[^>]*>(\w|=)', by_name.html) == ["=", "B", "C"]
    address = page.url.replace("/players", "/export.csv") + "&results=standings"
    text = user.request("GET", address, follow_redirects=True).text
    rows = list(csv.DictReader(text.lstrip("\ufeff").splitlines()))
    assert [(row["place"], row["total"]) for row in rows] == [("1", "1"), ("1", "1"), ("3", "-2")]
    assert "'=1+1" in text


def test_a_stake_is_set_under_more_and_leaves_earlier_evenings_alone(user):
    finished(user, ["Kari", "Ola", "Åse"])
    finished(user, ["A", "B", "C"], date="2026-01-05")
    form = user.follow(user.open("/more"), "Stake")
    page = user.follow(user.press(form, "Save the stake", stake="5", unit="kr"), "Still to pay")
    assert ("Ola pays Kari 5 kr" in page.text, "B pays" in page.text) == (True, False)
    assert "kr" not in user.open("/evenings/2026-01-05").text


def test_seven_are_seated_once_however_often_it_is_tapped(user):
    form = user.open("/tonight/round")
    for _ in range(2):
        user.press(form, "Seat them", newcomers="\n".join(SEVEN))
    started = user.api("GET", "")[1]["matches"]
    assert sorted(len(match["players"]) for match in started) == [3, 4]
    assert Counter(name for match in started for name in match["players"]) == Counter(SEVEN)


@pytest.mark.parametrize("count", [2, 31])
def test_too_few_or_too_many_are_refused_and_the_names_kept(user, count):
    page = seat(user, [f"P{number}" for number in range(count)])
    assert f"Tick 3 to 30 people, not {count}." in page.text
    assert "P1" in page.text


def test_a_match_and_a_rematch_after_midnight_belong_to_the_same_evening(user, monkeypatch):
    def set_clock(text):
        now = datetime.datetime.fromisoformat(text)

        class Clock(datetime.datetime):
            @classmethod
            def now(cls):
                return now

        monkeypatch.setattr(evenings.datetime, "datetime", Clock)
        monkeypatch.setattr(time, "time", now.timestamp)

    set_clock("2026-05-01 23:58")
    ledger = user.open(f"/matches/{finished(user, list('ABC'))}")
    first = user.press(ledger, "Rematch").url
    set_clock("2026-05-02 00:01")
    assert user.press(ledger, "Rematch").url == first
    assert user.match(user.new_match())["date"] == "2026-05-01"
    set_clock("2026-05-02 19:00")
    assert user.match(user.new_match())["date"] == "2026-05-02"


def test_the_finish_tells_the_turning_hand_and_what_it_did_to_the_evening(user):
    finished(user, ["Kari", "Ola", "Åse"], FIRST_LOSES)
    alone = {"scores": [2, -1, -1]}
    match = user.new_match(FIRST_LOSES, alone, alone, alone, rules={"hands": 4})
    text = user.open(f"/matches/{match}").text
    assert "It turned on hand 3" in text
    assert "Tonight: +2, no. 1 (up 2)" in text


def test_a_shared_result_holds_no_link_and_no_table_code(user):
    match = finished(user, ["<b>Kari</b>", "Ola", "Åse"])
    code = re.search(r"/join/(\w+)", user.open("/share").html)[1]
    for path in (f"/matches/{match}/result", "/players/result"):
        page = user.open(path)
        assert "1. &lt;b&gt;Kari&lt;/b&gt; +1" in page.html
        assert code not in page.html
        assert "<b>Kari" not in page.html


def test_a_player_has_one_colour_at_every_table(user):
    tables = ["Åse", "Kari", "Ola"], ["Per", "Åse", "Kari"], ["Ola", "Per", "åse"]
    pages = [user.open(f"/matches/{finished(user, each)}").html for each in tables]
    colours = {
        re.search(r'<p class="(\S+)">\s*<span class="name">[Åå]se', each)[1] for each in pages
    }
    assert len(colours) == 1


def test_a_merge_covers_deleted_matches_and_later_arrivals_and_can_be_undone(user, tmp_path):
    finished(user, ["Kari", "Ola", "Åse"])
    kept, gone = (finished(user, ["Kari", "Ola", "Aase"]) for _ in range(2))
    user.press(user.open(f"/matches/{gone}/options"), "Delete this match")
    form = user.open("/players/merge?name=Aase&into=Åse")
    assert [user.press(form, "Merge").status for _ in range(2)] == [200, 200]
    user.press(user.open("/deleted"), "")
    other = Copy(tmp_path / "other.db")
    later = finished(other, ["A", "B", "aase"])
    user.press(user.press(user.open("/receive"), "See", link=other.sent()), "Receive")
    assert [user.match(each)["players"][2] for each in (kept, gone, later)] == ["Åse"] * 3
    user.press(user.open("/players/player?name=Åse"), "Undo the merge with Aase")
    assert [user.match(each)["players"][2] for each in (kept, gone, later)] == [
        "Aase",
        "Aase",
        "aase",
    ]


def test_a_players_page_has_their_matches_and_records(user):
    for entry in (SECOND_LOSES, SECOND_LOSES, FIRST_LOSES, SECOND_LOSES):
        match = finished(user, list("ABC"), entry)
    page = user.open("/players/player?name=a")
    for words in ("Evenings 1", "Wins 3", "Best match +1", "Worst match −2"):
        assert words in page.text
    assert f"/matches/{match}" in [link["href"] for link in page.links]


def test_a_stale_round_form_seats_nobody_twice(user):
    form = user.open("/tonight/round")
    user.press(form, "Seat them", newcomers="\n".join(SEVEN[:6]))
    refused = user.press(form, "Seat them", newcomers="\n".join(SEVEN))
    assert "seated since this page was opened: Anne, Bo" in refused.text
    assert len(user.api("GET", "")[1]["matches"]) == 2


def test_the_next_round_still_has_a_deleted_table_and_a_renamed_player(user):
    seat(user, SEVEN)
    first, second = user.api("GET", "")[1]["matches"]
    user.press(user.open(f"/matches/{first['id']}/options"), "Delete this match")
    options = user.open(f"/matches/{second['id']}/options")
    user.correct_names(second["id"], player_0="Zara")
    user.press(options, "End early")
    ticked = re.findall(r'name="here" value="(\w+)" checked', user.open("/tonight/round").html)
    assert set(ticked) == {"Zara", *SEVEN} - {second["players"][0]}


def test_a_player_who_has_only_sat_out_is_on_the_scoreboard(user):
    user.new_match({"points": [None, 60, 52, 40]}, players=SEVEN[:4])
    assert "3 Anne 0" in user.open(f"/evenings/{datetime.date.today()}").text
    assert "3 Anne 0 evenings 0 hands 0.00 a hand 0 wins 0" in user.open("/players").text
    assert user.open("/players/player?name=Anne").status == 200


def test_tonight_offers_the_next_hand_only_when_there_is_one_table(user):
    user.new_match({"points": [60, 52, 40]}, rules={"hands": 1})
    user.new_match()
    assert "Score hand 1" in user.open("/").text
    user.new_match({"points": [60, 52, 40]}, rules={"hands": 1}, players=["Per", "Siri", "Liv"])
    assert ("Score hand" in user.open("/").text, "Next round" in user.open("/").text) == (
        False,
        True,
    )
