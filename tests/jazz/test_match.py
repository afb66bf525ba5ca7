import datetime
from dataclasses import replace

import pytest

from scorekeeper.formats.notation import parse_cards
from scorekeeper.jazz import edits, lineups
from scorekeeper.jazz.agreement import combined
from scorekeeper.jazz.cards import Suit
from scorekeeper.jazz.entries import Captured, Plays, Totals
from scorekeeper.jazz.match import Match
from scorekeeper.jazz.names import clean_name, clean_players
from tests.cases import ORDINARY
from tests.support.refusal import refused

OLA_LOSES, KARI_LOSES = Totals((60, 52, 40)), Totals((41, 32, 79))
RECORD = Plays(parse_cards(ORDINARY["plays"]))
PILES = Captured(tuple(map(parse_cards, ORDINARY["captured"])), Suit.CLUBS)


def match_of(*entries, first_dealer=0):
    match = Match("m", datetime.date(2026, 12, 25), ("Kari", "Ola", "Åse"), first_dealer)
    for number, entry in enumerate(entries, start=1):
        match = edits.enter_hand(match, number, entry)
    return match


def dealers(match):
    return [row.dealer for row in match.rows]


def test_twelve_hands_finish_a_match_and_equal_totals_share_the_win():
    match = match_of(*[OLA_LOSES] * 12)
    assert (match.status, match.totals) == ("finished", (12, -24, 12))
    assert (match.winners, match.places) == ((0, 2), (1, 3, 1))
    with refused("match_finished"):
        edits.enter_hand(match, 13, OLA_LOSES)


def test_an_ended_match_has_a_winner_and_takes_no_hand_until_reopened():
    match = edits.end_early(match_of(OLA_LOSES, KARI_LOSES))
    assert (match.status, match.winners) == ("ended", (2,))
    with refused("match_ended"):
        edits.enter_hand(match, 3, OLA_LOSES)
    assert edits.reopen(match).winners == ()
    assert edits.end_early(match_of()).winners == ()


def test_a_correction_carries_through_every_later_total():
    match = edits.enter_hand(match_of(OLA_LOSES, OLA_LOSES), 1, KARI_LOSES, replaces=1)
    assert [row.totals for row in match.rows] == [(-2, 1, 1), (-1, -1, 2)]


def test_the_deal_goes_on_from_the_left_of_a_wrong_dealer():
    match = match_of(OLA_LOSES, replace(OLA_LOSES, dealer=0), OLA_LOSES)
    assert (dealers(match), match.dealer_of(4)) == ([0, 0, 1], 2)
    assert dealers(edits.enter_hand(match, 2, KARI_LOSES, replaces=2)) == [0, 0, 1]


def test_the_first_dealer_is_always_the_dealer_of_hand_one():
    assert match_of(replace(OLA_LOSES, dealer=2)).first_dealer == 2
    assert dealers(match_of(replace(OLA_LOSES, dealer=1), OLA_LOSES)) == [1, 2]


def test_a_record_keeps_its_dealer_and_fixes_the_seats():
    match = match_of(OLA_LOSES, RECORD)
    moved = edits.enter_hand(match, 1, replace(OLA_LOSES, dealer=2), replaces=1)
    assert (dealers(moved), moved.rows[1].tally) == ([2, 1], match.rows[1].tally)
    with refused("record_fixes_seats", number=2):
        lineups.swap_seats(match, 0, 1)


def test_scores_go_with_the_players_when_seats_are_swapped():
    before = match_of(OLA_LOSES, PILES, Totals((92, 60, 0), (None, None, 1), dealer=1))
    after = lineups.swap_seats(before, 1, 2)
    assert after.players == ("Kari", "Åse", "Ola")
    assert dict(zip(after.players, after.totals, strict=True)) == {"Kari": 0, "Ola": -3, "Åse": 3}
    assert after.players[after.rows[2].dealer] == "Ola"
    assert lineups.for_current_seats(after, OLA_LOSES, before.seating).points == (60, 40, 52)


def test_a_revision_is_never_used_twice():
    match = edits.enter_hand(edits.take_back(match_of(OLA_LOSES), 1, 1), 1, OLA_LOSES)
    assert match.rows[0].revision > 1
    with refused("hand_changed"):
        edits.take_back(match, 1, 1)


@pytest.mark.parametrize(
    ("poorer", "richer"),
    [
        (KARI_LOSES, replace(KARI_LOSES, trump=Suit.CLUBS)),
        (KARI_LOSES, replace(KARI_LOSES, dealer=2)),
        (replace(KARI_LOSES, tricks=(4, None, None)), PILES),
        (PILES, RECORD),
    ],
)
def test_of_two_entries_that_agree_the_hand_keeps_the_one_that_says_more(poorer, richer):
    assert combined(poorer, richer, 2) == combined(richer, poorer, 2) == richer


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (KARI_LOSES, OLA_LOSES),
        (replace(KARI_LOSES, trump=Suit.HEARTS), PILES),
        (replace(KARI_LOSES, tricks=(5, None, None)), RECORD),
        (replace(KARI_LOSES, dealer=0), replace(KARI_LOSES, dealer=1)),
        (replace(KARI_LOSES, tricks=(6, None, None)), replace(KARI_LOSES, tricks=(None, 6, None))),
    ],
)
def test_entries_that_state_different_things_do_not_agree(first, second):
    assert combined(first, second, 2) is None


def test_piles_with_equal_points_but_other_cards_do_not_agree():
    first, second, third = PILES.piles
    swapped = ((*first[1:], third[0]), second, (first[0], *third[1:]))
    assert combined(PILES, replace(PILES, piles=swapped), 2) is None


def test_names_are_trimmed_normalised_and_distinct_whatever_their_case():
    assert clean_name("  A\u030ase \t Marie ") == "Åse Marie"
    assert clean_name("李" * 30) == "李" * 30
    for typed, code in (
        ("x" * 31, "name_too_long"),
        (" \u200b", "name_empty"),
        ("a\0", "name_unprintable"),
    ):
        with refused(code):
            clean_name(typed)
    with refused("name_repeated"):
        clean_players(["ÅSE", "Ola", "a\u030ase"])
