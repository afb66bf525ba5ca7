from dataclasses import replace
from datetime import date

import pytest

from scorekeeper.formats.notation import parse_cards
from scorekeeper.jazz import edits, lineups
from scorekeeper.jazz.entries import Plays, Totals
from scorekeeper.jazz.match import Match
from tests.cases import ORDINARY
from tests.support.refusal import refused

THREE = Match("jz", date(2026, 1, 1), ("Kari", "Ola", "Åse"), 0)


def played(match, hands):
    for _ in range(hands):
        number = match.next_number
        match = edits.enter_hand(match, number, Totals((60, 52, 40), seats=match.playing(number)))
    return match


def dealers(match):
    return "".join(match.players[seat][0] for seat in match.dealers)


@pytest.mark.parametrize("before", range(4))
@pytest.mark.parametrize("names", ["PÅK", "KPÅ", "POÅ", "KOP", "KPS", "SPÅ", "SOP"])
def test_the_deal_goes_on_round_the_chairs(before, names):
    chairs = "KPÅ" if names == "PÅK" else names
    full = [{"K": "Kari", "O": "Ola", "Å": "Åse"}.get(each, each) for each in names]
    match = played(lineups.set_playing(played(THREE, before), full), 4)
    assert match.present_players == tuple(full)
    assert dealers(match) == ("KOÅ" * 3)[:before] + (chairs * 3)[before : before + 4]


def test_a_latecomer_deals_in_turn_and_sits_out_then_and_a_leaver_is_passed_over():
    match = played(lineups.set_playing(played(THREE, 2), ["Kari", "Ola", "Åse", "Pål"]), 3)
    match = played(lineups.set_playing(match, ["Kari", "Åse", "Pål"]), 2)
    assert dealers(match) == "KOÅPKÅP"
    assert [match.due_to_deal(row.number) for row in match.rows] == list(match.dealers)
    assert [row.points for row in match.rows] == [
        *[(60, 52, 40, None)] * 2,
        (60, 52, None, 40),
        (60, 52, 40, None),
        (None, 60, 52, 40),
        *[(60, None, 52, 40)] * 2,
    ]


def test_someone_who_comes_back_has_their_hands_and_no_dealer_of_the_past_changes():
    match = played(lineups.set_playing(played(THREE, 4), ["Kari", "Pål", "Åse"]), 1)
    back = lineups.set_playing(match, ["Ola", "Pål", "Åse"])
    assert dict(zip(back.players, back.totals, strict=True)) == {
        "Kari": 5,
        "Ola": -8,
        "Åse": 5,
        "Pål": -2,
    }
    assert dealers(back) == dealers(match) == "KOÅKP"


def test_a_record_survives_any_change_that_it_can_and_stops_the_others():
    match = edits.enter_hand(THREE, 1, Plays(parse_cards(ORDINARY["plays"])))
    match = lineups.set_playing(match, ["Kari", "Pål", "Åse"])
    assert lineups.set_playing(match, ["Ola", "Pål", "Åse"]).row(1).has_record
    with refused("record_fixes_seats", number=1):
        lineups.set_playing(match, ["Ola", "Kari", "Åse"])


def test_a_match_holds_five_people_in_all_and_three_at_the_table():
    match = lineups.set_playing(THREE, ["Kari", "Pål", "Siri"])
    with refused("match_full"):
        lineups.set_playing(match, ["Kari", "Pål", "Nils"])
    with refused("table_size"):
        lineups.set_playing(match, ["Kari", "Pål"])
    with refused("match_ended"):
        lineups.set_playing(replace(THREE, ended=True), ["Kari", "Pål", "Åse"])
