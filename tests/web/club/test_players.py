from harness.api import PLAYERS

OLA_IN_THE_MIDDLE = {"points": [60, 52, 40]}
EVERY_WAY = [
    {"points": [152, 0, 0], "tricks": [12, 0, 0]},
    {"points": [0, 92, 60], "tricks": [0, None, None]},
    {"points": [102, 30, 20]},
    {"points": [52, 60, 40]},
]


def page_of(user, name, query=""):
    return user.open(f"/players/player?name={name}{query}")


def test_standings_count_a_shared_win_for_each_and_follow_a_correction(user):
    match = user.new_match(*[OLA_IN_THE_MIDDLE] * 12)
    text = user.open("/players").text
    for row in (
        "1 Kari 1 evening 12 hands +1.00 a hand 1 win +12",
        "1 Åse 1 evening 12 hands +1.00 a hand 1 win +12",
        "3 Ola 1 evening 12 hands −2.00 a hand 0 wins −24",
    ):
        assert row in text
    user.correct(match, 1, {"points": [52, 60, 40]})
    assert "2 Kari 1 evening 12 hands +0.75 a hand 0 wins +9" in user.open("/players").text
    user.press(user.open(f"/matches/{match}/options"), "Delete this match")
    assert "Kari" not in user.open("/players").text


def test_a_players_page_counts_each_condition_and_head_to_head(user):
    user.new_match(*EVERY_WAY * 3)
    user.new_match(*[OLA_IN_THE_MIDDLE] * 12, players=["ola", "Åse", "KARI"])
    text = page_of(user, "kari").text
    for label in ("Caught in the middle", "Went over 100", "Took no trick", "Took all the tricks"):
        assert f"{label} 3 · 12 %" in text
    assert "Ola 0 – 1 – 1 Åse 1 – 0 – 1" in text


def test_a_year_can_be_chosen_and_digital_matches_count_only_when_asked_for(user, run):
    sheet = "date,kind,player_1,player_2,player_3,points_1,points_2,points_3\n"
    run(
        "import",
        "-",
        input=f"{sheet}2019-12-31,table,A,B,C,60,52,40\n2020-01-01,digital,A,B,D,52,60,40",
    )
    assert "Matches 1" in page_of(user, "A").text
    assert "Matches 2" in page_of(user, "A", "&digital=on").text
    assert "Matches 1 Wins 0" in page_of(user, "A", "&digital=on&period=2020").text
    assert "No hands" in page_of(user, "A", "&period=2020").text


def test_two_spellings_are_merged_unless_they_sat_in_the_same_match(user, run):
    user.new_match(OLA_IN_THE_MIDDLE)
    match = user.new_match(OLA_IN_THE_MIDDLE, players=["Kari", "Ola", "Aase"])
    refused = user.press(user.open("/players/merge?name=Aase&into=Ola"), "Merge")
    assert "sat in the same match" in refused.text
    choices = user.follow(page_of(user, "Aase"), "Merge")
    assert "Kari" not in choices.text
    assert "Matches 2" in user.press(user.follow(choices, "Åse"), "Merge").text
    assert user.match(match)["players"] == PLAYERS
    assert run("verify", "--hands", 0).exit_code == 0


def test_a_merge_that_is_sent_twice_is_done_once(user):
    user.new_match(OLA_IN_THE_MIDDLE)
    user.new_match(OLA_IN_THE_MIDDLE, players=["Kary", "Ola", "Åse"])
    address = "/players/merge?name=Kary&into=Kari"
    form = user.open(address)
    user.press(form, "Merge")
    assert "Matches 2" in user.press(form, "Merge").text
    assert "Matches 2" in user.open(address).text
