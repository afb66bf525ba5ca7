"""Three friends without cards, each on their own phone."""

from contextlib import closing

from playwright.sync_api import expect
from sqlite_utils import Database

from harness.api import PLAYERS
from harness.tour import start_game
from scorekeeper.jazz.cards import CARDS_IN_TRICK
from scorekeeper.play import games
from scorekeeper.wording.words import card_name
from tests.support.games import seats_in

LEGAL = ".playable button:enabled:not(.illegal)"


def stored_hand(server, path):
    with closing(Database(server.db)) as db:
        return games.load(db, path.split("/")[2]).hand


def sit_down(phones, path):
    phones[0].open(path)
    phones[0].tap("Or play on your own phones")
    for seat, phone in enumerate(phones):
        if seat:
            phone.open(path)
        phone.tap(f"I am {PLAYERS[seat]}")


def poll_now(phone):
    """As when a locked screen is woken."""
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


class Wiretap:
    """Reads the body of every answer that a phone's pages and scripts get."""

    def __init__(self, phone):
        self.texts, self.seats_seen = [], set()
        phone.page.on("requestfinished", self._read)

    def _read(self, request):
        answer = request.response()
        if request.resource_type in ("document", "fetch") and not 300 <= answer.status < 400:
            self.texts.append(answer.text())

    def check(self, hand):
        while self.texts:
            self.seats_seen |= seats_in(self.texts.pop(), hand)


def test_no_answer_to_one_of_three_phones_ever_holds_anothers_unplayed_card(new_phone, server):
    *phones, watcher = everyone = [new_phone() for _ in range(4)]
    taps = [Wiretap(phone) for phone in everyone]
    path = start_game(server, levels=("", "", ""))
    sit_down(phones, path)
    watcher.open(path)
    while not (hand := stored_hand(server, path)).table.is_over:
        position, mover = len(hand.table.plays), phones[hand.table.turn]
        if position == 4:
            mover.tap("Hint")
            expect(mover.page.locator(".hinted")).to_be_visible()
        if position == 7:
            mover.reload()
        if position == 10:
            server.kill()
            server.start()
        mover.sees("your turn")
        for tap in taps:
            tap.check(hand)
        card = hand.legal_cards[0]
        mover.tap(card_name(card))
        for phone in (mover, *everyone):
            if position >= CARDS_IN_TRICK:
                poll_now(phone)
            expect(phone.page.locator(".trick").get_by_label(card_name(card))).to_be_visible()
    assert [tap.seats_seen for tap in taps] == [{0}, {1}, {2}, set()]

    phones[1].tap("Deal again")
    for phone in phones:
        expect(phone.page.locator(".playable button")).to_have_count(12)
    assert len({phone.page.url for phone in phones}) == 1


def test_the_table_sees_a_seat_go_to_the_computer_and_plays_on(new_phone, server):
    kari, ola = phones = [new_phone(), new_phone()]
    path = start_game(server, levels=("", "", ""), length="match")
    sit_down(phones, path)
    ola.tap("Seats")
    ola.tap("Give to the computer: Åse")
    kari.sees("Åse's seat was given to the computer")
    for held in (12, 11):
        waiting = {0, 1}
        while waiting:
            turn = stored_hand(server, path).table.turn
            if turn in waiting:
                phones[turn].tap(phones[turn].page.locator(LEGAL).first)
                expect(phones[turn].page.locator(".playable button")).to_have_count(held - 1)
                waiting.remove(turn)
            kari.round_trip()
    assert stored_hand(server, path).table.played_by(2)
