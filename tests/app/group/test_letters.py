"""What goes through the relay: how little, in which order, and what is not heeded."""

import datetime
import zlib
from random import Random

import pytest

from scorekeeper.app import group, players
from scorekeeper.app.group import sending
from scorekeeper.formats import groups
from scorekeeper.jazz.entries import Totals
from scorekeeper.store import matches
from scorekeeper.store.connection import write_transaction
from scorekeeper.sync import digests
from tests.support.copies import save_hand

HAND, OTHER = {"points": [60, 52, 40]}, {"points": [40, 60, 52]}


def stock(phone, count):
    random = Random(count)
    for day in random.sample(range(count), count):
        firsts = (random.randint(20, 70) for _ in range(12))
        date = datetime.date(2026, 1, 1) + datetime.timedelta(day)
        phone.new_match(*({"points": [each, 45, 107 - each]} for each in firsts), date=str(date))


def test_a_hand_is_one_message_and_hands_that_waited_go_together(post, kari, ola):
    match = kari.new_match(HAND)
    assert (post.settle(), ola.points(match)) == (1, [HAND["points"]])
    for number in (2, 3, 4):
        ola.put(match, number, OTHER)
    ola.pay("Ola", "Kari", "5")
    assert ola.turn().unsent == 4
    assert (post.settle(), ola.is_live) == (0, True)
    assert (kari.all_matches(), kari.balances()) == (ola.all_matches(), ola.balances())


def test_a_renamed_player_costs_one_message_however_many_matches_they_have(post, kari, ola):
    stock(kari, 40)
    post.settle()
    players.rename(kari.db, "Ola", "Olav")
    assert (post.settle(), ola.all_matches()) == (1, kari.all_matches())
    assert "Olav" in str(ola.all_matches())


def test_the_first_to_join_need_not_wait_for_the_starter(post):
    starter = post.phone()
    starter.new_match(HAND)
    link = starter.start()["invite"]
    post.settle()
    friend = post.phone().join(link)
    assert (post.settle(friend), friend.is_live) == (0, True)
    assert friend.all_matches() == starter.all_matches()


def test_one_member_answers_a_newcomer_and_the_newest_evenings_come_first(post, kari, ola):
    third = post.phone().join(kari.links["invite"])
    stock(kari, 60)
    all_of_it = post.settle()
    post.pass_time(hours=13)
    new, other_new = (post.phone().join(kari.links["invite"]) for _ in range(2))
    post.settle(new, other_new)
    assert new.last.hindrance == "waiting", "Newcomers cannot vouch for each other."
    assert post.settle(kari, ola, third) <= all_of_it + 2
    post.mishap = lambda messages: messages[:2]
    while not new.all_matches():
        new.turn()
    dates = [match.date for match in matches.oldest_first(new.db)]
    assert dates == [match.date for match in matches.oldest_first(kari.db)][-len(dates) :]
    assert (len(dates) < 60, new.is_live) == (True, False)
    post.mishap = lambda messages: messages
    assert (post.settle(), new.is_live, other_new.is_live) == (0, True, True)
    assert new.all_matches() == kari.all_matches()


def test_phones_that_come_back_equal_need_one_question_and_one_answer(post, kari, ola, watcher):
    kari.new_match(HAND)
    post.settle()
    post.pass_time(hours=11)
    assert post.settle() == 0
    post.pass_time(hours=2)
    assert (post.settle(kari), kari.last.hindrance) == (1, "waiting")
    assert (post.settle(), [each.is_live for each in post.phones]) == (1, [True] * 3)


def test_a_message_that_one_phone_missed_is_noticed_with_the_next(post, kari, ola):
    kari.new_match(HAND)
    post.settle(kari)
    kari.new_match(OTHER)
    post.settle(kari)
    post.mishap = lambda messages: messages[-1:]
    assert ola.turn().hindrance == "waiting"
    post.mishap = lambda messages: messages
    post.settle()
    assert (ola.all_matches(), ola.is_live) == (kari.all_matches(), True)


def correct_often(phone, match_id, times):
    random = Random(times)
    with write_transaction(phone.db):
        for _ in range(times):
            first, revision = random.randint(20, 70), matches.load(phone.db, match_id).last_revision
            entry = Totals((first, 45, 107 - first))
            save_hand(phone.db, match_id, 1, entry, revision)


def test_a_long_history_is_split_and_one_beyond_the_limit_holds_up_nothing(
    post, kari, ola, monkeypatch
):
    monkeypatch.setattr(groups, "_BODY_BYTES", 400)
    monkeypatch.setattr(groups, "MAX_PIECES", 3)
    monkeypatch.setattr(groups, "_MAX_UNPACKED_BYTES", 10_000)
    match = kari.new_match(HAND)
    correct_often(kari, match, 60)
    assert (post.settle() > 1, ola.all_matches()) == (True, kari.all_matches())
    other = kari.new_match(OTHER)
    correct_often(kari, match, 300)
    assert (post.settle(), ola.points(other)) == (1, [OTHER["points"]])
    assert kari.last.hindrance == "large"


def letter_of(code, changes=0):
    return groups.write_letter("ab" * 8, groups.Letter(changes, True, code))[0]


@pytest.fixture
def strange_code(post):
    stranger = post.phone()
    stranger.new_match(OTHER)
    return stranger.sent().strip()


BAD = {
    "empty": lambda code: b"",
    "noise": lambda code: b"\1" + Random(1).randbytes(300),
    "cut off": lambda code: letter_of(code)[:-20],
    "a damaged code": lambda code: letter_of(code[:-30] + "A" * 30),
    "no code": lambda code: letter_of("hello"),
    "a bomb": lambda code: letter_of(code)[:11] + zlib.compress(b"[" * 2_000_000),
    "other JSON": lambda code: letter_of(code)[:11] + zlib.compress(b'{"changes": "many"}'),
    "part of a letter": lambda code: letter_of(code)[:9] + b"\0\2" + letter_of(code)[11:],
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_message_changes_nothing_and_stops_nothing(kind, post, kari, ola, strange_code):
    post.add(BAD[kind](strange_code))
    match = kari.new_match(HAND)
    assert post.settle() == 1
    assert ([each["id"] for each in ola.all_matches()], ola.is_live) == ([match], True)


def test_only_a_signed_letter_brings_matches(post, kari, ola, strange_code):
    post.add(letter_of(strange_code, changes=99), is_signed=False)
    assert (post.settle(), kari.all_matches(), kari.is_live) == (0, [], True)
    post.add(letter_of(strange_code))
    post.settle()
    assert len(kari.all_matches()) == 1


@pytest.mark.parametrize("piece", [b"\2anything", letter_of("jazz9.abc")])
def test_a_newer_release_is_named_if_it_is_signed(piece, post, kari, ola):
    post.add(piece, is_signed=False)
    assert not ola.turn().hindrance
    post.add(piece)
    match = kari.new_match(HAND)
    post.settle()
    assert (ola.last.hindrance, ola.points(match)) == ("newer", [HAND["points"]])
    ola.build = "second"
    assert (ola.turn().hindrance, post.settle(), ola.is_live) == ("waiting", 1, True)


def test_replayed_messages_undo_nothing_and_draw_no_answer(post, kari, ola):
    match = kari.new_match(HAND, HAND)
    post.settle()
    post.pass_time(hours=13)
    post.phone().join(kari.links["watch"])
    post.settle()
    ola.take_back(match)
    post.settle()
    for message in post.kept[::-1]:
        post.add(message.piece, is_signed=message.is_signed)
    assert (post.settle(), kari.points(match)) == (0, [HAND["points"]])


def test_an_answer_that_takes_long_is_not_begun_again(post, kari, monkeypatch):
    monkeypatch.setattr(sending, "_MAX_ITEMS_IN_LETTER", 1)
    monkeypatch.setattr(digests, "_bucket_of", lambda name: ord(name[-1]) % 2)
    for _ in range(12):
        kari.new_match()
    post.settle()
    post.pass_time(hours=13)
    new = post.phone().join(kari.links["invite"])
    for _ in range(18):
        post.now += 60
        new.turn(), kari.turn()
    assert (len(new.all_matches()), new.is_live) == (12, True)


def test_a_second_tab_does_not_post_what_the_first_has_just_posted(post, kari):
    kari.new_match(HAND)
    turns = [
        group.take_turn(kari.db, [], post.now + later, "first", has_gap=False, may_post=True)
        for later in (0, 1, 3)
    ]
    assert [len(each.pieces) for each in turns] == [1, 0, 1]


def test_a_watcher_cannot_cancel_a_letter_by_taking_its_id(post, kari, ola):
    match = kari.new_match(HAND)
    [piece] = kari.turn().pieces
    ask = groups.Letter(0, True, digest=bytes(digests.DIGEST_BYTES))
    post.kept.pop()
    post.add(groups.write_letter(groups.read_piece(piece).letter_id, ask)[0], is_signed=False)
    assert kari.turn().unsent
    post.add(piece)
    ola.turn()
    assert ola.points(match) == [HAND["points"]]


def test_an_evenings_matches_come_in_the_order_that_they_were_played(post, kari, ola):
    played = [kari.new_match(HAND) for _ in range(4)]
    post.settle()
    assert [match.id for match in matches.oldest_first(ola.db)] == played
