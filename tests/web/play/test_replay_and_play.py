import re
import threading
from unittest.mock import ANY

import pytest

from scorekeeper.hosts.server import thinking
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.jazz.cards import Suit
from scorekeeper.jazz.entries import counting_cards
from scorekeeper.jazz.rules import JAZZ, SWISS
from scorekeeper.jazz.table import Table
from scorekeeper.play.so_far import is_near_limit
from scorekeeper.wording.words import card_name
from tests.cases import ORDINARY, PLAYED
from tests.support.games import game_on, play_to_the_end, seats_in, start

RECORD = {"plays": ORDINARY["plays"], "dealer": "Åse"}
PILES = {"captured": ORDINARY["captured"], "trump": "C", "dealer": "Åse"}


def test_each_position_of_a_replay_has_its_own_address(user):
    hand = f"/matches/{user.new_match(RECORD)}/hands/1"
    now = {at: user.open(f"{hand}/replay/{at}").html.partition("<template>")[0] for at in (14, 36)}
    assert "Ola has no hearts" in now[14]
    assert "Kari is in the middle" in now[36]
    assert re.findall(r"<span>· (\d+)", now[36]) == ["32", "79", "41"]
    assert user.open(f"{hand}/replay/37").status == 404


def test_a_replay_with_no_trump_ends_by_saying_so(user):
    plays = next(case["plays"] for case in PLAYED if case["trump"] in (None, "none"))
    page = user.open(f"/matches/{user.new_match({'plays': plays})}/hands/1/replay")
    *before, last = re.findall('class="trump-mark">(.+?)<', page.html)
    assert (set(before), last) == ({"no trump yet"}, "no trump")


def test_replay_is_offered_only_where_all_the_cards_are_known(user):
    counting = [["AS", "10H", "JH", "KH", "9C"], ["QH", "AH", "KD", "AD", "QC"]]
    rest = [str(card) for card in counting_cards(Suit("C"), JAZZ)]
    counting.append([card for card in rest if card not in counting[0] + counting[1]])
    without = {"points": [60, 52, 40]}, {"scores": [1, 1, -2]}, PILES | {"captured": counting}
    match = f"/matches/{user.new_match(RECORD, PILES, *without)}"
    links = (link for number in range(1, 6) for link in user.open(f"{match}/hands/{number}").links)
    offered = [link["href"] for link in links if link["text"] == "Replay"]
    assert offered == [f"{match}/hands/{number}/replay" for number in (1, 2)]
    assert all("Trick 1 of 12" in user.open(href).text for href in offered)


def test_piles_replay_as_one_way_it_could_have_gone_and_are_never_stored_as_a_record(user):
    match = user.new_match(PILES, PILES | {"trump": "none"}, {"points": [60, 52, 40]})
    before = user.match(match)
    pages = [user.open(f"/matches/{match}/hands/{number}/replay") for number in (1, 2, 3)]
    assert "One way it could have gone" in pages[0].text
    assert "No legal play gives these piles" in pages[1].text
    assert "No cards were recorded" in pages[2].text
    assert "Add a photograph" in user.follow(pages[2], "Back to the hand").text
    assert user.match(match) == before


def test_playing_on_shows_the_new_result_beside_the_real_one_and_leaves_the_match(app, user):
    match = user.new_match(RECORD)
    before = user.match(match)
    page = user.press(user.open(f"/matches/{match}/hands/1/replay/30"), "Play on from here")
    page = user.press(user.press(page, "Undo"), "Play it out")
    assert "The replay This time Kari" in play_to_the_end(app, user, page).text.replace(
        " differs", ""
    )
    assert user.match(match) == before


def test_a_check_that_agrees_marks_the_hand_only_when_the_record_is_kept(user):
    match = user.new_match({"points": ORDINARY["points"], "dealer": "Åse"})
    check = user.open(f"/matches/{match}/hands/1/check")
    compared = user.press(check, "Compare", plays=" ".join(ORDINARY["plays"]))
    assert "The play agrees" in compared.text
    assert "The play was entered" not in user.open(f"/matches/{match}/hands/1").text
    user.press(compared, "Save the play")
    assert "The play was entered" in user.open(f"/matches/{match}/hands/1").text


def test_a_page_holds_no_card_of_a_seat_that_is_not_shown(app, user):
    def seats_on(page):
        return seats_in(page.html, game_on(app, page).hand)

    assert seats_on(start(user, ["easy", "", "easy"])) == {1}
    shared = start(user, ["", "", ""])
    turn = game_on(app, shared).hand.table.turn
    assert (seats_on(shared), "Pass the phone to" in shared.text) == (set(), True)
    shown = user.press(shared, "Show my cards")
    assert seats_on(shown) == {turn}
    assert seats_on(user.press(shown, card_name(game_on(app, shown).hand.legal_cards[0]))) == set()
    assert user.open(f"{shared.url}/replay").status == 404


def test_an_illegal_card_says_why_and_a_repeated_tap_plays_once(app, user):
    page = user.press(user.open(f"/matches/{user.new_match(RECORD)}/hands/1/replay/1"), "Play on")
    assert "Ola still has clubs, and must follow suit" in user.press(page, "9 of spades").text
    for _ in range(2):
        user.press(page, "10 of clubs")
    assert len(game_on(app, page).hand.table.plays) == 2


def test_a_hint_marks_a_legal_card_and_says_when_there_is_no_choice(user):
    replay = f"/matches/{user.new_match(RECORD)}/hands/1/replay"
    hints = [
        user.press(user.press(user.open(f"{replay}/{at}"), "Play on"), "Hint") for at in (1, 35)
    ]
    assert re.search(r'hinted" name="card" value="\w+C"', hints[0].html)
    assert "You have no choice" in hints[1].text


@pytest.mark.parametrize(
    ("position", "badges"),
    [
        (2, {}),
        (3, {"Kari": ["would lose"], "Ola": ["would lose"]}),
        (33, {"Ola": ["would lose"]}),
        (36, {}),
    ],
)
def test_the_felt_shows_who_would_lose_if_the_hand_ended_now(user, position, badges):
    page = user.open(f"/matches/{user.new_match(RECORD)}/hands/1/replay/{position}")
    places = page.html.partition("<template>")[0].split('class="who')[1:]
    found = {
        re.search('"name">(.+?)<', place)[1]: re.findall('class="badge .+?">(.+?)<', place)
        for place in places
    }
    assert {name: words for name, words in found.items() if words} == badges


@pytest.mark.parametrize(
    ("points", "rules", "is_near"), [(80, JAZZ, False), (81, JAZZ, True), (80, SWISS, True)]
)
def test_near_the_limit_is_where_the_trump_jack_would_pass_it(points, rules, is_near):
    assert is_near_limit(points, rules) is is_near


@pytest.mark.parametrize("typed", [{}, {"hands": "1"}])
def test_house_rules_count_on_the_screen_and_are_kept_for_the_next_game(app, user, typed):
    page = start(user, ["", "easy", "easy"], swiss="on", **typed)
    assert ("157 points" in page.text, "at 100 or more loses" in page.text) == (True, True)
    page = play_to_the_end(app, user, page)
    game = game_on(app, page)
    assert (sum(game.hand.table.points), game.number) == (157, 1 if typed else None)
    if typed:
        again = user.press(user.open(f"/matches/{game.id}"), "Rematch")
    else:
        again = user.press(page, "Deal again")
    assert game_on(app, again).hand.table == Table(ANY, rules=game.hand.table.rules)


def test_a_bad_length_is_named_and_the_form_keeps_what_was_typed(user):
    page = start(user, ["", "", ""], hands="99", eights="on")
    assert (page.status, "from 1 to 60" in page.text) == (422, True)
    kept = page.forms[0]["fields"]
    assert (kept["player_2"], kept["hands"], kept["eights"]) == ("Åse", "99", "on")


def test_a_digital_match_fills_the_same_ledger_and_survives_a_restart(app, user, path):
    page = start(user, ["", "easy", "easy"], "match")
    match = game_on(app, page).id
    for number in range(1, 13):
        page = play_to_the_end(app, user, page)
        if number == 1:
            user.client.application = create_app(path)
        if number < 12:
            page = user.press(page, f"Deal hand {number + 1}")
    stored = user.match(match)
    assert (stored["kind"], stored["status"]) == ("digital", "finished")
    assert len({hand["dealer"] for hand in stored["hands"][:3]}) == 3
    assert user.correct(match, 1, {"points": [60, 52, 40]})[0] == 409
    assert user.request("GET", f"/matches/{match}/export.csv").text.count(",digital,") == 12
    again = user.press(user.open(f"/matches/{match}"), "Rematch")
    assert game_on(app, again).levels == (None, "easy", "easy")


def test_when_the_computer_is_busy_thinking_is_refused_and_saves_go_on(app, user, monkeypatch):
    monkeypatch.setattr(thinking, "_places", threading.Semaphore(0))
    match = user.new_match(RECORD)
    busy = user.press(user.open(f"/matches/{match}/hands/1/review"), "Next")
    assert (busy.status, "thinking at other tables" in busy.text) == (503, True)
    assert user.put(match, 2, {"points": [60, 52, 40]})[0] == 200


def test_a_digital_match_that_an_import_has_moved_on_can_be_played_on(app, user, run):
    match = game_on(app, start(user, ["", "easy", "easy"], "match")).id
    sheet = "match,kind,player_1,player_2,player_3,points_1,points_2,points_3,status\n"
    run("import", "-", input=f"{sheet}{match},digital,Kari,Ola,Åse,60,52,40,open")
    page = user.press(user.follow(user.open(f"/matches/{match}"), "Back to the game"), "Deal")
    assert game_on(app, page).number == 2
