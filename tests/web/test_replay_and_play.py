import re
import threading

from scorekeeper.hosts.server import thinking
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.store import games
from scorekeeper.wording.words import card_name
from tests.cases import ORDINARY

RECORD = {"plays": ORDINARY["plays"], "dealer": "Åse"}
PILES = {"captured": ORDINARY["captured"], "trump": "C", "dealer": "Åse"}
NAMES = {"player_0": "Kari", "player_1": "Ola", "player_2": "Åse"}


def start(user, levels, length="hand"):
    chosen = {f"level_{seat}": level for seat, level in enumerate(levels)}
    return user.press(user.open("/play"), "Deal", length=length, **NAMES, **chosen)


def game_on(app, page):
    return games.load(app.extensions["host"].db, page.url.split("/")[4])


def play_to_the_end(app, user, page):
    while not (game := game_on(app, page)).hand.table.is_over:
        if game.level_to_move:
            page = user.press(page, "Next")
            continue
        if "Show my cards" in page.text:
            page = user.press(page, "Show my cards")
        page = user.press(page, card_name(game.hand.legal_cards[0]))
    return page


def test_each_position_of_a_replay_has_its_own_address(user):
    hand = f"/matches/{user.new_match(RECORD)}/hands/1"
    now = {at: user.open(f"{hand}/replay/{at}").html.partition("<template>")[0] for at in (14, 36)}
    assert "Ola has no hearts" in now[14]
    assert "Kari is in the middle" in now[36]
    assert re.findall(r"</span> · (\d+)", now[36]) == ["32", "79", "41"]
    assert user.open(f"{hand}/replay/37").status == 404


def test_piles_replay_as_one_way_it_could_have_gone_and_are_never_stored_as_a_record(user):
    match = user.new_match(PILES, PILES | {"trump": "none"}, {"points": [60, 52, 40]})
    before = user.match(match)
    pages = [user.open(f"/matches/{match}/hands/{number}/replay") for number in (1, 2, 3)]
    assert "One way it could have gone" in pages[0].text
    assert "No legal play gives these piles" in pages[1].text
    assert "No cards were recorded" in pages[2].text
    assert user.follow(pages[2], "Check it card by card").status == 200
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
    assert "The replay agrees" in compared.text
    assert "confirmed by the engine" not in user.open(f"/matches/{match}").text
    assert "confirmed by the engine" in user.press(compared, "Keep the record").text


def test_a_page_holds_no_card_of_a_seat_that_is_not_shown(app, user):
    def seats_on(page):
        hand = game_on(app, page).hand
        return {
            seat
            for seat in range(3)
            for card in hand.holding(seat)
            if f'"{card_name(card)}' in page.html or f'"{card}"' in page.html
        }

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


def test_a_hint_gives_a_legal_card_and_its_expected_score(user):
    page = user.press(user.open(f"/matches/{user.new_match(RECORD)}/hands/1/replay/1"), "Play on")
    assert re.search(
        r"The expert plays ♣\w+, expecting about [+−]?\d\.\d", user.press(page, "Hint").text
    )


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
