"""Starting, joining, watching and leaving, and what each leaves on the phone."""

import io
import shutil
from urllib.parse import quote

import pytest

from scorekeeper.app import players
from scorekeeper.formats import groups
from scorekeeper.store import facts, group, matches
from tests.support.group import RELAY, SITE

HAND, OTHER = {"points": [60, 52, 40]}, {"points": [40, 60, 52]}


def ids(phone):
    return {each["id"] for each in phone.all_matches()}


def refusal(phone, body):
    status, answer = phone.ask("POST", "/api/group", body)
    return status, answer["error"]["code"]


def test_the_links_hold_the_keys_after_the_hash_and_a_watcher_gets_no_signing_key(kari):
    keys = group.keys(kari.db)
    assert all(link.startswith(f"{SITE}#") for link in kari.links.values())
    assert groups.read_link(f"Join us: {kari.links['invite']}. See you!", RELAY) == keys
    assert groups.read_link(kari.links["watch"], RELAY) == keys._replace(private="")
    assert keys.private not in kari.links["watch"]


def test_links_that_cannot_be_used_are_refused_with_the_reason(post, kari, user):
    link, phone = kari.links["invite"], post.phone()
    assert refusal(phone, {"link": "hello"}) == (400, "not_group_link")
    for damaged in (link[:-3], link[:-60], link[:-20] + link[-20:].swapcase()):
        assert refusal(phone, {"link": damaged}) == (400, "group_link_damaged")
    assert "This is a link to a group" in phone.upload(link.encode()).text
    assert refusal(phone, {"link": 3}) == (400, "field_not_text")
    assert f"That group uses the relay {RELAY}" in post.phone("https://b.test").preview(link).text
    assert refusal(post.phone(""), {"link": link}) == refusal(user, {}) == (404, "no_relay")
    assert "has no groups" in post.phone("").preview(link).text
    assert "Your group" not in post.phone("").open("/more").text + user.open("/more").text
    assert (group.keys(phone.db), len(list(phone.path.parent.glob("*group*")))) == (None, 0)


def test_a_phone_has_one_group_and_leaving_keeps_the_matches(post, kari, ola):
    match, elsewhere = kari.new_match(HAND), post.phone()
    post.settle()
    other = elsewhere.start()["invite"]
    assert refusal(ola, {}) == refusal(ola, {"link": other}) == (409, "in_a_group")
    assert "in that group already" in ola.preview(kari.links["watch"]).text
    assert not group.keys(ola.join(kari.links["watch"]).db).only_watch
    assert ola.ask("DELETE", "/api/group") == ola.ask("DELETE", "/api/group") == (200, {})
    assert (ids(ola), list(ola.path.parent.glob("*group*"))) == ({match}, [])
    question = kari.preview(other)
    assert "this leaves the one that it is in" in question.text
    kari.press(question, "Join without mine")
    assert group.keys(kari.db) == group.keys(elsewhere.db)


@pytest.mark.parametrize("brings", [False, True])
def test_joining_asks_about_the_phones_own_matches(brings, post, kari):
    phone = post.phone()
    assert "Shall the group" not in phone.preview(kari.links["invite"]).text
    own = phone.new_match(HAND)
    phone.pay("Ola", "Kari", "5")
    question = phone.preview(kari.links["invite"])
    phone.press(question, "bring mine along" if brings else "Join without mine")
    phone.put(own, 2, OTHER)
    later = phone.new_match(OTHER)
    phone.host.close()
    post.settle()
    assert (ids(kari), bool(kari.balances())) == ({later, own} if brings else {later}, brings)
    assert ("data-group-word" in phone.open(f"/matches/{own}").html) == brings
    if not brings:
        phone.press(phone.open("/group"), "Bring mine along")
        post.settle()
    assert (kari.all_matches(), kari.balances()) == (phone.all_matches(), phone.balances())


def test_a_watcher_sees_all_and_can_change_only_its_own(post, kari, watcher):
    match = kari.new_match(HAND)
    post.settle()
    kari.put(match, 2, HAND)
    newer_copy = kari.sent()
    payment = {"from": "Ola", "to": "Kari", "amount": "1", "unit": "kr"}
    statuses = [
        watcher.put(match, 1, OTHER)[0],
        watcher.put(match, 2, HAND)[0],
        watcher.take_back(match)[0],
        watcher.ask("POST", "/api/payments", payment)[0],
        watcher.ask("PUT", "/api/stakes/2026-01-01", {"amount": "1", "unit": "kr"})[0],
        watcher.request("POST", f"/matches/{match}/delete").status_code,
        watcher.receive(newer_copy).status,
    ]
    assert statuses == [403] * len(statuses)
    for page in ("", "/hands/1", "/options"):
        assert watcher.open(f"/matches/{match}{page}").buttons == []
    assert "Score hand" not in watcher.open(f"/matches/{match}").text + watcher.open("/").text
    assert group.keys(kari.db).private not in watcher.open("/group").html
    own = watcher.new_match(OTHER)
    post.settle()
    assert (ids(kari), len(watcher.points(match)), watcher.is_live) == ({match}, 2, True)
    assert f"/matches/{own}/" in watcher.follow(watcher.open("/"), "Score hand 2").url
    watcher.join(kari.links["invite"]).put(match, 3, HAND)
    post.settle()
    assert (len(kari.points(match)), own in ids(kari)) == (3, False)


def test_two_that_start_one_table_are_offered_to_join(post, kari, ola, watcher):
    first, second = kari.new_match(HAND), ola.new_match(players=["Ola", "Åse", "Kari"])
    kari.new_match(players=["Per", "Siri", "Liv"])
    post.settle()
    for page in ("/", f"/matches/{first}", f"/matches/{second}"):
        assert kari.open(page).text.count("started at the same time") == 1
        assert "started at the same time" not in watcher.open(page).text
    ola.press(ola.open("/"), "Join them")
    post.settle()
    assert (second in ids(kari), watcher.all_matches()) == (False, ola.all_matches())
    assert "started at the same time" not in kari.open("/").text


def test_no_offer_is_made_outside_a_group_nor_for_a_rematch(post, kari):
    alone = post.phone()
    alone.new_match(), alone.new_match()
    kari.new_match(*[HAND] * 12), kari.new_match(OTHER)
    assert "same time" not in alone.open("/").text + kari.open("/").text


def test_a_hand_in_play_on_the_screen_is_never_sent(post, kari, ola):
    kari.press(kari.open("/play"), "Deal")
    assert kari.db.table("games").count == 1
    post.settle()
    assert ola.db.table("games").count == 0


def test_no_export_or_backup_holds_a_key(kari):
    match = kari.new_match(HAND)
    pages = ("/export.csv", "/send.txt", "/export.xlsx", f"/matches/{match}/result")
    answers = [kari.request("POST", "/backup"), *(kari.request("GET", each) for each in pages)]
    assert [each.status_code for each in answers] == [200] * len(answers)
    everything = b"".join(each.data for each in answers) + kari.path.read_bytes()
    assert not any(key.encode() in everything for key in group.keys(kari.db))


def restore(phone, backup):
    page = phone.press(phone.open("/receive"), "See what", file=(io.BytesIO(backup), "b.db"))
    assert "The backup is restored" in phone.press(page, "Restore this backup").text
    return page


@pytest.mark.parametrize("role", ["ola", "watcher"])
def test_a_restored_backup_undoes_nothing_and_brings_nothing_unasked(role, request, post, kari):
    phone, match = request.getfixturevalue(role), kari.new_match(HAND, HAND)
    post.settle()
    old = phone.request("POST", "/backup").data
    kari.take_back(match)
    kari.pay("Ola", "Kari", "5")
    post.settle()
    assert "not in the backup" not in restore(phone, old).text
    assert (phone.all_matches(), phone.balances()) == (kari.all_matches(), kari.balances())
    stranger = post.phone()
    foreign = stranger.new_match(OTHER)
    restore(phone, stranger.request("POST", "/backup").data)
    assert (post.settle(), ids(phone), ids(kari)) == (0, {match, foreign}, {match})


def test_a_hand_that_was_not_yet_sent_outlives_a_restore(post, kari, ola):
    empty, match = ola.request("POST", "/backup").data, ola.new_match(HAND)
    restore(ola, empty)
    post.settle()
    assert kari.points(match) == [HAND["points"]]


def test_an_old_copy_of_a_whole_phone_catches_up_and_undoes_nothing(post, kari, ola):
    match, twin = ola.new_match(HAND), post.phone()
    twin.host.close(), ola.host.close()
    shutil.copytree(ola.path.parent, twin.path.parent, dirs_exist_ok=True)
    ola.correct(match, 1, OTHER)
    post.settle(kari, ola)
    post.pass_time(hours=13)
    post.settle()
    assert [each.points(match) for each in post.phones] == [[OTHER["points"]]] * 3


def test_a_match_has_a_copy_only_once_another_phone_is_heard_to_have_it(post, kari, ola):
    ola.new_match()
    post.settle()
    kari.new_match(*[HAND] * 12)
    post.settle(kari)
    assert matches.count_uncopied(kari.db) == 1
    ola.turn()
    ola.new_match()
    post.settle()
    assert matches.count_uncopied(kari.db) == 0


def test_the_question_about_joining_survives_a_reload(post, kari):
    page = post.phone().open(f"/group/join?link={quote(kari.links['watch'])}")
    assert "can change nothing" in page.text


@pytest.mark.parametrize("button", ["Join without mine", "bring mine along"])
def test_a_copy_that_was_deleted_before_joining_deletes_nothing(button, post, kari):
    match, phone = kari.new_match(HAND), post.phone()
    phone.receive(kari.sent())
    phone.request("POST", f"/matches/{match}/delete")
    phone.new_match()
    phone.press(phone.preview(kari.links["invite"]), button)
    post.settle()
    assert (match in ids(kari) & ids(phone), phone.is_live) == (True, True)


def test_money_from_before_joining_is_kept_apart_from_the_groups(post, kari):
    phone, family = post.phone(), ["Mor", "Far", "Tante"]
    phone.set_stake("2020-01-01", "10")
    phone.new_match(*[HAND] * 12, players=family, date="2021-01-01")
    kari.set_stake("2019-01-01", "1")
    kari.new_match(*[HAND] * 12)
    phone.join(kari.links["invite"])
    post.settle()
    phone.pay("Far", "Mor", "120")
    phone.pay("Ola", "Kari", "12")
    post.settle()
    assert kari.balances() == {"Åse": "12 kr", "Ola": "-12 kr"}
    assert phone.balances() == kari.balances() | {"Tante": "120 kr", "Far": "-120 kr"}


def test_a_watcher_whose_copy_has_changes_of_its_own_is_not_called_live(post, kari):
    match, phone = kari.new_match(HAND), post.phone()
    phone.receive(kari.sent())
    phone.correct(match, 1, OTHER)
    phone.join(kari.links["watch"])
    post.settle()
    assert (phone.last.hindrance, kari.points(match)) == ("differs", [HAND["points"]])


def test_a_second_press_of_a_groups_button_changes_nothing_more(post, kari):
    def state():
        files = phone.path.parent.glob("*group*")
        return group.keys(phone.db), phone.all_matches(), [each.read_bytes() for each in files]

    def press_twice(page, label):
        before = state()
        first, once = phone.press(page, label), state()
        second = phone.press(page, label)
        assert before != once == state()
        assert (second.url, second.status) == (first.url, 200)

    phone = post.phone()
    phone.new_match(HAND)
    press_twice(phone.open("/group"), "Start a group")
    press_twice(phone.preview(kari.links["invite"]), "Join without mine")
    press_twice(phone.open("/group"), "Bring mine along")
    press_twice(phone.press(phone.open("/group"), "Leave the group"), "Leave anyway")


def test_a_spelling_goes_to_the_group_only_with_its_player(post, kari):
    joiner = post.phone()
    joiner.new_match(players=["Mor", "Far", "Aase"])
    players.rename(joiner.db, "Mor", "Mamma"), players.rename(joiner.db, "Aase", "Åse")
    joiner.join(kari.links["invite"])
    players.rename(joiner.db, "Far", "Pappa")
    post.settle()
    assert facts.spellings(kari.db).new_names == {}
    match = kari.new_match(players=["Kari", "Ola", "Aase"])
    post.settle()
    assert facts.spellings(kari.db).new_names == {"aase": "Åse"}
    assert kari.match(match)["players"] == joiner.match(match)["players"] == ["Kari", "Ola", "Åse"]
    assert (kari.is_live, joiner.is_live) == (True, True)
