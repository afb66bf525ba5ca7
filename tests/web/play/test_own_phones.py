"""Seats that phones have claimed, and what everyone else can get at."""

import io
import json
import re
import threading
import time
from contextlib import closing

import pytest
from openpyxl import load_workbook
from sqlite_utils import Database

from harness.api import PLAYERS
from scorekeeper.app import backups
from scorekeeper.formats import handover
from scorekeeper.formats.notation import format_cards
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.jazz.cards import PACK
from scorekeeper.sync import reading
from scorekeeper.wording.words import card_name
from tests.support.games import game_on, play_to_the_end, seats_in, start
from tests.support.user import Page, User


class Table:
    """Three people, of whom those in `seated` have claimed their seats, and a watcher."""

    def __init__(self, app, length="hand", seated=(0, 1, 2)):
        self.app, self.phones, self.watcher = app, [User(app) for _ in PLAYERS], User(app)
        self.page = start(self.watcher, ["", "", ""], length)
        self.url = f"/games/{self.game.id}"
        for seat in seated:
            phone = self.phones[seat]
            phone.press(phone.open(f"{self.url}/seats"), f"I am {PLAYERS[seat]}")

    @property
    def game(self):
        return game_on(self.app, self.page)

    @property
    def turn(self):
        return self.game.hand.table.turn

    def post(self, phone, path, **form):
        token = phone.open("/play").forms[0]["fields"]["csrf_token"]
        form |= {"csrf_token": token, "moment": self.game.moment}
        return Page(phone.request("POST", f"{self.url}/{path}", data=form, follow_redirects=True))

    def seen_by(self, phone):
        return seats_in(phone.open(self.url).html, self.game.hand)

    def play(self, cards):
        for _ in range(cards):
            self.post(self.phones[self.turn], "card", card=str(self.game.hand.legal_cards[0]))


@pytest.fixture
def table(app):
    return Table(app)


def test_each_phone_sees_its_own_hand_even_after_a_restart_and_a_watcher_none(table, path):
    table.play(4)
    restarted = create_app(path)
    for phone in table.phones:
        phone.client.application = restarted
    assert [table.seen_by(phone) for phone in table.phones] == [{0}, {1}, {2}]
    assert table.seen_by(table.watcher) == set()
    assert "You are watching" in table.watcher.open(table.url).text


def text_of(answer):
    """A workbook is compressed: its bytes hide its cards, and spell others by chance."""
    if not answer.mimetype.endswith("spreadsheetml.sheet"):
        return answer.text
    workbook = load_workbook(io.BytesIO(answer.data))
    return "".join(f" {cell} " for sheet in workbook for row in sheet.values for cell in row)


@pytest.mark.parametrize("length", ["hand", "match"])
def test_no_page_or_file_gives_a_watcher_a_card(app, length):
    table = Table(app, length)
    table.play(4)
    game = table.game
    values = {"game_id": game.id, "match_id": game.id, "number": 1, "position": 0}
    paths = {
        re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(values[part[1]]), rule.rule)
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and rule.arguments <= values.keys()
    }
    # The guided hand and the grids for entering a hand show cards of their own.
    paths = {path for path in paths if not re.search("/(learn|first-jack|cards|record)$", path)}
    assert len(paths) > 25
    for path in paths:
        answer = table.watcher.request("GET", f"{path}?seat_shown={table.turn}")
        assert seats_in(text_of(answer), game.hand) == set(), path


def test_a_hand_over_holds_the_finished_hands_and_no_card_of_the_one_in_play(app, run):
    table = Table(app, "match")
    table.play(len(PACK))

    def sent():
        match = f"/matches/{table.game.id}"
        files = [table.watcher.request("GET", f"{at}/send.txt").data for at in ("", match)]
        files += [run("send", *chosen).stdout_bytes for chosen in ([], [table.game.id])]
        for at in ("", match):
            page = table.watcher.request("GET", f"{at}/send").data
            files.append(re.search(b'readonly value="(.+?)"', page)[1])
        return files

    before_the_deal = sent()
    table.post(table.watcher, "next")
    table.play(4)
    assert (table.game.number, sent()) == (2, before_the_deal)
    for file in before_the_deal:
        *_, [copy] = handover.read(file.decode(), lambda copy: False, lambda share: None)
        assert len(reading.read(copy.id, copy.log).match.hands) == 1


def test_only_its_own_phone_can_look_at_a_seat_play_it_or_ask_for_its_hint(table):
    table.play(1)
    game, turn = table.game, table.turn
    neighbour = (turn + 1) % 3
    for phone, own in ((table.phones[neighbour], {neighbour}), (table.watcher, set())):
        for path in (f"look/{turn}", "hint", "undo", "finish", "next", "computer", "play-on"):
            page = table.post(phone, path, seat_shown=turn, position=0)
            assert seats_in(page.html, game.hand) <= own, path
            assert "hinted" not in page.html
        # Held or not, legal or not: every card gets the same answer.
        refusals = {table.post(phone, "card", card=str(card)).text for card in PACK}
        assert [f"It is {PLAYERS[turn]}'s turn, on another" in each for each in refusals] == [True]
    assert table.game == game
    assert "hinted" in table.post(table.phones[turn], "hint").html


def test_seats_that_nobody_claims_share_a_phone(app):
    table = Table(app, seated=[0])
    while table.turn == 0:
        table.play(1)
    page = table.watcher.open(table.url)
    assert seats_in(page.html, table.game.hand) == set()
    page = table.watcher.press(page, "Show my cards")
    assert seats_in(page.html, table.game.hand) == {table.turn}
    before = table.game.hand
    table.watcher.press(page, card_name(before.legal_cards[0]))
    assert table.game.hand == before.play(before.legal_cards[0])


def test_of_two_phones_that_tap_one_seat_the_second_is_refused(table):
    refused = table.post(table.watcher, "seats/1/claim")
    assert (refused.status, "Ola's seat is already taken" in refused.text) == (409, True)
    assert table.post(table.watcher, "seats/1/release").status == 409
    assert table.post(table.phones[1], "seats/1/claim").status == 200
    assert table.post(table.watcher, "seats/3/claim").status == 404
    assert (table.seen_by(table.phones[1]), table.game.seat_changes) == ({1}, ())


def test_a_look_at_another_hand_is_told_to_every_phone_for_the_rest_of_the_hand(table):
    kari, ola, _ = table.phones
    table.post(kari, "seats/1/take-over")
    assert table.seen_by(ola) == set()
    table.post(ola, "seats/1/take-over")
    table.play(30)
    for phone in (*table.phones, table.watcher):
        assert "Trick 1: Ola's seat was moved to Kari's phone" in phone.open(table.url).text


def test_giving_seats_to_the_computer_shows_no_hand(table):
    kari = table.phones[0]
    for seat in (1, 2):
        table.post(kari, f"seats/{seat}/computer")
    assert "One seat needs a person" in table.post(kari, "seats/0/computer").text
    assert [table.seen_by(phone) for phone in table.phones] == [{0}, set(), set()]
    assert "Åse's seat was given to the computer" in table.phones[2].open(table.url).text
    assert "from the computer" in table.post(table.phones[2], "seats/2/take-over").text
    assert table.seen_by(table.phones[2]) == {2}


def test_a_seat_that_is_left_can_be_claimed_afresh(table):
    assert "left open" in table.post(table.phones[1], "seats/1/release").text
    table.watcher.press(table.watcher.open(table.url), "I am Ola")
    assert (table.seen_by(table.watcher), table.seen_by(table.phones[1])) == ({1}, set())


@pytest.mark.parametrize(("length", "button"), [("hand", "Deal again"), ("match", "Deal hand 2")])
def test_claims_last_into_the_next_deal_which_all_phones_share(app, length, button):
    table = Table(app, length)
    table.play(len(PACK))
    table.phones[2] = User(app)
    table.post(table.phones[2], "seats/2/take-over")
    results = [phone.open(table.url) for phone in table.phones]
    pages = [phone.press(page, button) for phone, page in zip(table.phones, results, strict=True)]
    hand = game_on(app, pages[0]).hand
    assert [seats_in(page.html, hand) for page in pages] == [{0}, {1}, {2}]
    assert "Åse's seat was moved" in pages[0].text


def test_a_rematch_that_was_deleted_is_not_gone_back_to(app, user):
    page = play_to_the_end(app, user, start(user, ["", "easy", "easy"], hands="1"))
    ledger = user.open(f"/matches/{game_on(app, page).id}")
    first = game_on(app, user.press(ledger, "Rematch")).id
    user.press(user.open(f"/matches/{first}/options"), "Delete")
    assert game_on(app, user.press(ledger, "Rematch")).id != first


def test_a_poll_is_answered_only_when_there_is_news(table):
    phone, poll = table.phones[0], f"{table.url}/table"
    for change in (lambda: table.play(1), lambda: table.post(table.watcher, "seats/0/take-over")):
        seen = {"If-None-Match": phone.request("GET", poll).headers["ETag"]}
        assert phone.request("GET", poll, seen).status_code == 304
        change()
        assert phone.request("GET", poll, seen).status_code == 200


def test_phones_that_ask_at_once_get_one_card_from_one_search(table, app, monkeypatch):
    table.post(table.watcher, f"seats/{table.turn}/computer")
    searches = []

    def think(search, *arguments):
        searches.append(search)
        if len(searches) == 1:
            meanwhile = threading.Thread(target=table.post, args=(table.phones[0], "computer"))
            meanwhile.start()
            meanwhile.join()
        return search(*arguments)

    monkeypatch.setattr(app.extensions["host"], "think", think)
    table.post(table.watcher, "computer")
    assert (len(searches), len(table.game.hand.table.plays)) == (1, 1)


def test_a_downloaded_backup_keeps_no_trace_of_a_claimed_hand_in_play(table, app, user, tmp_path):
    unclaimed, finished = game_on(app, start(user, ["", "easy", "easy"])), Table(app)
    finished.play(len(PACK))
    table.play(4)
    data = user.request("POST", "/backup", data=user.open("/backup").forms[0]["fields"]).data
    games_now = table.game, unclaimed, finished.game
    deals = [format_cards(game.hand.deal[0]).encode() for game in games_now]
    assert [deal in data for deal in deals] == [False, True, True]
    (file := tmp_path / "copy.db").write_bytes(data)
    with closing(Database(file)) as copy:
        assert {row["id"] for row in copy["games"].rows} == {unclaimed.id, finished.game.id}


def test_a_match_restored_without_its_deal_goes_on_with_a_new_one(app, tmp_path):
    table = Table(app, "match")
    table.play(len(PACK))
    table.post(table.watcher, "next")
    (file := tmp_path / "copy.db").write_bytes(backups.take(app.extensions["host"].db))
    user = User(create_app(file))
    assert "Hand 2 of 12" in user.press(user.open(table.url), "Deal").text


def test_a_game_stored_before_there_were_claims_can_be_claimed(app):
    table, db = Table(app, seated=[]), app.extensions["host"].db
    [row] = db["games"].rows
    state = json.loads(row["state"])
    old = {key: state[key] for key in ("players", "levels", "number", "deal", "leader", "plays")}
    db["games"].update(row["seq"], {"state": json.dumps(old | {"branch": None})})
    table.post(table.watcher, "seats/2/claim")
    assert table.seen_by(table.watcher) == {2}


@pytest.mark.parametrize("way", ["button", "look"])
def test_a_phone_that_is_lent_for_a_second_seat_shows_no_hand_unasked(app, way):
    table = Table(app, seated=[0])
    kari = table.phones[0]
    while table.turn == 0:
        table.play(1)
    borrower = table.turn
    if way == "button":
        page = kari.press(kari.open(table.url), f"Lend this phone to {PLAYERS[borrower]}")
        assert seats_in(page.html, table.game.hand) == set()
    page = table.post(kari, f"look/{borrower}")
    assert seats_in(page.html, table.game.hand) == {borrower}
    page = kari.press(page, card_name(table.game.hand.legal_cards[0]))
    assert seats_in(page.html, table.game.hand) == set()
    assert "moved to Kari's phone" in table.watcher.open(table.url).text


def test_ending_early_reaches_every_phone_and_so_does_reopening(app):
    table = Table(app, "match")
    table.play(4)
    phone, ledger = table.phones[table.turn], f"/matches/{table.game.id}"
    seen = {"If-None-Match": phone.request("GET", f"{table.url}/table").headers["ETag"]}
    ended = table.watcher.press(table.watcher.open(f"{ledger}/options"), "End early")
    page = Page(phone.request("GET", f"{table.url}/table", seen))
    assert "The match was ended early" in page.text
    assert ({link["href"] for link in page.links}, page.buttons) == ({ledger}, [])
    table.watcher.press(ended, "Reopen")
    assert table.seen_by(phone) == {table.turn}


def test_home_links_to_every_single_hand_in_play(app, user, monkeypatch):
    def linked():
        return [link["href"] for link in user.open("/").links if "/games/" in link["href"]]

    first, second, over = Table(app), Table(app), Table(app)
    over.play(len(PACK))
    assert linked() == [second.url, first.url]
    later = time.time() + 2 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    first.play(1)
    assert linked() == [first.url]
