"""What a phone in a group can know and says, and what a watcher is offered."""

import re
import zlib

import pytest

from scorekeeper.app import players
from scorekeeper.app.group import receiving
from scorekeeper.formats import groups
from scorekeeper.sync import digests
from scorekeeper.sync.digests import digest_of

from .test_letters import HAND, stock

MISSING = "Some matches and hands may be missing"


def known(phone):
    return phone.last.hindrance, phone.last.agreed, phone.last.absent


def test_two_phones_that_both_missed_a_match_know_of_the_phone_that_they_have_not_heard(
    post, kari, ola
):
    aase = post.phone().join(kari.links["invite"])
    post.settle()
    kari.new_match(HAND)
    post.settle(kari)
    post.pass_time(hours=7 * 24)
    post.settle(ola, aase)
    assert [known(ola), known(aase)] == [(None, 1, 1)] * 2
    assert ola.last.agreed_at >= 7 * 24 * 3600
    assert [MISSING in ola.open(page).text for page in ("/history", "/players")] == [True] * 2
    post.settle()
    assert (known(ola), MISSING in ola.open("/history").text) == ((None, 2, 0), False)


def test_a_newcomer_is_told_of_the_phones_that_its_member_has_not_heard(post, kari, ola):
    match = kari.new_match(HAND)
    post.settle()
    kari.put(match, 2, HAND)
    post.settle(kari)
    post.pass_time(hours=7 * 24)
    new = post.phone().join(kari.links["invite"])
    post.settle(ola, new)
    assert (known(ola), known(new), len(new.points(match))) == ((None, 0, 1), (None, 1, 1), 1)
    assert [MISSING in new.open(page).text for page in ("/history", "/players")] == [True] * 2
    post.settle()
    assert (ola.last.absent, new.last.absent, len(new.points(match))) == (0, 0, 2)
    assert MISSING not in new.open("/history").text


@pytest.mark.parametrize("way", ["invite", "watch"])
def test_the_only_member_has_nobody_to_wait_for_when_a_newcomer_comes(post, kari, way):
    kari.new_match(HAND)
    post.settle()
    post.pass_time(hours=7 * 24)
    new = post.phone().join(kari.links[way])
    post.settle()
    assert (kari.is_live, new.is_live, new.all_matches()) == (True, True, kari.all_matches())


def test_a_watcher_that_asks_again_and_again_costs_the_members_a_bounded_number(post, kari, ola):
    stock(kari, 60)
    post.settle()
    answers = []
    for number in range(40):
        asking = groups.Letter(0, False, digest=digest_of([]))
        post.add(groups.write_letter(f"{number:016x}", asking)[0], is_signed=False)
        answers.append(post.settle())
    assert (answers[0] > 1, sum(answers) <= 50, answers[-20:]) == (True, True, [0] * 20)
    post.pass_time(hours=25)
    watcher = post.phone().join(kari.links["watch"])
    post.settle()
    assert watcher.all_matches() == kari.all_matches()


def test_a_watcher_gets_a_history_beyond_one_days_bound_in_a_few_days(post, kari, monkeypatch):
    monkeypatch.setattr(receiving, "_WATCHERS_ITEMS_A_DAY", 30)
    monkeypatch.setattr(digests, "_bucket_of", lambda name: zlib.crc32(name.encode()) % 16)
    stock(kari, 45)
    post.settle()
    watcher, counts = post.phone(), []
    for _ in range(5):
        post.pass_time(hours=25)
        watcher.join(kari.links["watch"])
        post.settle()
        counts.append(len(watcher.all_matches()))
    assert (counts[0], counts[-1], watcher.is_live) == (20, 45, True)


def test_leaving_with_unsent_hands_asks_first(post, kari, ola):
    kari.new_match(HAND)
    asked = kari.press(kari.open("/group"), "Leave the group")
    assert "not reached the group" in asked.text
    assert "Invite" in kari.follow(asked, "Stay until they are sent").text
    assert "You have left" in kari.press(asked, "Leave anyway").text
    assert "You have left" in ola.press(ola.open("/group"), "Leave the group").text


def test_a_watcher_is_offered_no_change_that_would_be_refused(post, kari, watcher):
    kari.set_stake("2026-01-01", "1")
    match, deleted = kari.new_match(HAND, rules={"hands": 1}), kari.new_match(HAND)
    kari.put(match, 1, {"points": [40, 60, 52], "replaces": 1})
    kari.press(kari.open(f"/matches/{deleted}/options"), "Delete")
    kari.pay("Åse", "Kari", "1")
    players.rename(kari.db, "Ola", "Olav")
    post.settle()
    for page, offer in [
        ("/players/player?name=Olav", "Rename"),
        ("/players/player?name=Olav", "Merge"),
        ("/", "/options"),
        (f"/matches/{match}/history", "Restore this entry"),
        ("/deleted", "Bring it back"),
        ("/accounts", "Undo<"),
    ]:
        shown = [offer in each.open(page).html for each in (kari, watcher)]
        assert shown == [True, False], offer


def test_a_watchers_own_match_is_marked_and_is_not_counted_in_the_groups_evening(
    post, kari, watcher
):
    kari.set_stake("2026-01-01", "1")
    kari.new_match(HAND, HAND, rules={"hands": 2})
    post.settle()
    own = watcher.new_match(HAND, rules={"hands": 1})
    assert "only on this phone" in watcher.open(f"/matches/{own}").text
    tonight = watcher.open("/").text
    assert (tonight.count("not in the group"), "Ola −4 kr −4" in tonight.split("So far")[1]) == (
        1,
        True,
    )


def test_a_player_has_the_same_colour_on_every_phone(post, kari):
    new = post.phone()
    new.new_match(players=["Siri", "Åse", "Per"])
    kari.new_match(HAND, date="2026-01-01")
    match = kari.new_match(HAND, players=["Per", "Åse", "Liv"])
    new.join(kari.links["invite"])
    post.settle()
    shown = [re.findall(r"colour-\d", each.open(f"/matches/{match}").html) for each in (kari, new)]
    assert shown[0] == shown[1] != []
