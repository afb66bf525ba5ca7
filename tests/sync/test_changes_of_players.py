"""Copies that change the players apart, and a change that travels in a file."""

from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from scorekeeper.app import disputes, lineups, matches
from scorekeeper.jazz.entries import Totals
from scorekeeper.jazz.errors import JazzError
from scorekeeper.store import integrity
from tests.support.copies import exchange, save_hand
from tests.sync.test_three_copies import POINTS, Phone

HAND = {"points": [60, 52, 40]}


def totals(copy, match):
    found = copy.match(match)
    return dict(zip(found["players"], found["totals"], strict=True))


def enter(copy, match, **points):
    found = copy.match(match)
    entry = {"points": [points.get(name) for name in found["players"]]}
    assert copy.put(match, len(found["hands"]) + 1, entry)[0] == 200


@pytest.fixture
def match(ours, theirs):
    match = ours.new_match(HAND, HAND)
    theirs.receive(ours.sent())
    return match


def test_the_same_substitute_on_two_copies_is_one_person(ours, theirs, match):
    for copy in (ours, theirs):
        copy.set_playing(match, ["Kari", "Pål", "Åse"])
        enter(copy, match, Kari=40, Pål=60, Åse=52)
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches()
    assert totals(ours, match) == {"Kari": 3, "Pål": 1, "Ola": -4, "Åse": 0}
    assert "disagree" not in ours.open(f"/matches/{match}").text


@pytest.mark.parametrize("choice", ["Kari, Pål, Åse", "Kari, Ola, Åse, Siri"])
def test_two_different_newcomers_stay_two_and_keep_their_hands(ours, theirs, match, choice):
    ours.set_playing(match, ["Kari", "Pål", "Åse"])
    enter(ours, match, Kari=40, Pål=60, Åse=52)
    theirs.set_playing(match, ["Kari", "Ola", "Åse", "Siri"])
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches()
    assert totals(ours, match) == {"Kari": 3, "Pål": 1, "Ola": -4, "Åse": 0, "Siri": 0}
    theirs.press(theirs.open(f"/matches/{match}"), choice)
    exchange(ours, theirs)
    assert (ours.match(match)["playing"], totals(ours, match)["Pål"]) == (choice.split(", "), 1)


def test_a_hand_entered_before_the_news_came_stays_with_its_players(ours, theirs, match):
    ours.set_playing(match, ["Kari", "Pål", "Åse"])
    theirs.put(match, 3, HAND)
    exchange(ours, theirs)
    assert (
        totals(ours, match) == totals(theirs, match) == {"Kari": 3, "Pål": 0, "Ola": -6, "Åse": 3}
    )


def test_a_sixth_person_puts_the_hand_in_dispute(ours, theirs):
    match = ours.new_match(players=["Kari", "Ola", "Åse", "Per"])
    theirs.receive(ours.sent())
    for copy, name in ((ours, "Pål"), (theirs, "Paal")):
        copy.set_playing(match, ["Kari", name, "Åse", "Per"])
        enter(copy, match, **{name: 60, "Åse": 52, "Per": 40})
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches()
    assert (ours.match(match)["disputes"], totals(ours, match)["Paal"]) == ([1], 1)


def test_a_change_travels_in_the_full_record_and_then_combines_with_a_hand_over(ours, theirs):
    match = ours.new_match(HAND, HAND)

    def send_csv():
        theirs.press(theirs.upload(ours.request("GET", "/export.csv").data), "Import")

    send_csv()
    ours.set_playing(match, ["Kari", "Pål", "Åse"])
    enter(ours, match, Kari=40, Pål=60, Åse=52)
    send_csv()
    assert theirs.request("GET", "/export.csv").data == ours.request("GET", "/export.csv").data
    enter(theirs, match, Kari=40, Pål=60, Åse=52)
    exchange(ours, theirs)
    assert (
        totals(ours, match) == totals(theirs, match) == {"Kari": 4, "Pål": 2, "Ola": -4, "Åse": -2}
    )
    assert "disagree" not in ours.open(f"/matches/{match}").text


def test_a_copy_that_began_as_a_later_export_combines_with_the_original(ours, theirs):
    match = ours.new_match(HAND)
    ours.set_playing(match, ["Kari", "Pål", "Åse"])
    enter(ours, match, Kari=40, Pål=60, Åse=52)
    theirs.press(theirs.upload(ours.request("GET", "/export.csv").data), "Import")
    theirs.set_playing(match, ["Kari", "Pål", "Siri"])
    enter(theirs, match, Kari=40, Pål=60, Siri=52)
    for _ in range(2):
        exchange(ours, theirs)
    assert (
        totals(ours, match)
        == totals(theirs, match)
        == {"Kari": 3, "Pål": 2, "Ola": -2, "Åse": -1, "Siri": -2}
    )
    # An export has no history, so the app cannot know which table is the later one.
    ours.press(ours.open(f"/matches/{match}"), "Kari, Pål, Siri")
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches()
    assert "disagree" not in theirs.open(f"/matches/{match}").text


@pytest.mark.parametrize("seed", range(20))
def test_three_copies_that_change_players_at_random_agree_and_lose_no_hand(seed, tmp_path):
    random, phones = Random(seed), [Phone(tmp_path / f"{name}.db") for name in "abc"]
    people = ["Anne", "Bo", "Cato", "Dag", "Eli", "Finn", "Gro"][: 5 + seed % 2 * 2]
    match_id, entered = matches.start(phones[0].db, people[:3], 0, None).id, {}
    for phone in phones[1:]:
        phone.receive(phones[0].letter())
    for _ in range(25):
        phone, luck = random.choice(phones), random.random()
        match = phone.match(match_id)
        with suppress(JazzError):
            if luck < 0.3:
                lineups.set_playing(
                    phone.db, match_id, random.sample(people, random.choice([3, 4])), None, None
                )
            elif luck < 0.75:
                entry = Totals(random.choice(POINTS), seats=match.playing(match.next_number))
                row = save_hand(phone.db, match_id, match.next_number, entry).rows[-1]
                entered.setdefault(row.number, []).append(by_name(match, row.entry))
            else:
                phone.receive(random.choice(phones).letter())
    for sender, receiver in [*permutations(phones, 2)] * 2:
        receiver.receive(sender.letter())
    match, offered = (
        phones[0].match(match_id),
        disputes.choices(phones[0].db, phones[0].match(match_id)),
    )
    assert all(
        each.match(match_id) == match and not integrity.audit(each.db).faults for each in phones
    )
    assert len(match.hands) == len(entered)
    for row in match.rows:
        kept = [by_name(match, each.entry) for each in offered.get(f"hand{row.number}", [row])]
        is_crowded = len(people) > 5 and row.number in match.disputes
        assert is_crowded or all(each in kept for each in entered[row.number])


def by_name(match, entry):
    return {
        match.players[seat]: points for seat, points in zip(entry.seats, entry.points, strict=True)
    }


def test_a_new_order_at_the_table_leaves_a_dispute_open(ours, theirs, match):
    ours.correct(match, 2, {"points": [52, 60, 40]})
    theirs.correct(match, 2, {"points": [40, 60, 52]})
    exchange(ours, theirs)
    status, found = ours.set_playing(match, ["Kari", "Åse", "Ola"])
    assert (status, found["disputes"]) == (200, [2])
