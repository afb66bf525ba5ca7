"""What players do with a match after its copies have gone different ways."""

import pytest

from tests.support.copies import exchange

FIRST, OTHER, THIRD = ({"points": each} for each in ([60, 52, 40], [52, 60, 40], [102, 25, 25]))


def ledger(copy, match):
    return copy.open(f"/matches/{match}")


def hand(copy, match):
    return copy.open(f"/matches/{match}/hands/1")


def options(copy, match):
    return copy.open(f"/matches/{match}/options")


def change_rules(copy, match, query):
    copy.press(copy.open(f"/matches/{match}/house-rules?{query}"), "Change the rules")


def lost(*seats):
    return [{"scores": [-2 if at == seat else 1 for at in range(3)]} for seat in seats]


def totals(copy, match):
    now = copy.match(match)
    return dict(zip(now["players"], now["totals"], strict=True))


@pytest.fixture
def match(ours, theirs):
    match = ours.new_match()
    theirs.receive(ours.sent())
    return match


@pytest.fixture
def disputed(ours, theirs, match):
    ours.put(match, 1, OTHER)
    theirs.put(match, 1, FIRST)
    exchange(ours, theirs)
    return match


def test_a_change_of_seats_or_players_decides_no_dispute(ours, disputed):
    before = totals(ours, disputed)
    ours.move_up(disputed, "Ola")
    ours.set_playing(disputed, ["Åse", "Kari", "Ola"])
    assert (totals(ours, disputed), ours.match(disputed)["disputes"]) == (before, [1])


def test_undoing_the_take_back_of_a_disputed_hand_asks_about_the_entry_shown(ours, disputed):
    before = ours.points(disputed)
    asked = ours.press(ours.press(hand(ours, disputed), "Delete this hand"), "Undo")
    assert ours.hands(disputed) == []
    ours.press(asked, "Save hand 1")
    assert ours.points(disputed) == before


def test_undo_gives_back_all_that_two_agreeing_entries_said(ours, theirs, match):
    ours.put(match, 1, FIRST)
    theirs.put(match, 1, *lost(1))
    exchange(ours, theirs)
    ours.press(ours.press(hand(ours, match), "Delete this hand"), "Undo")
    assert ours.points(match) == [FIRST["points"]]


def test_a_take_back_takes_one_hand_also_above_hands_taken_back_elsewhere(ours, theirs):
    match = ours.new_match(FIRST, OTHER, THIRD)
    theirs.receive(ours.sent())
    ours.take_back(match)
    ours.take_back(match)
    theirs.put(match, 4, FIRST)
    exchange(ours, theirs)
    theirs.take_back(match)
    assert (len(theirs.hands(match)), theirs.match(match)["disputes"]) == (3, [2, 3])
    theirs.press(ledger(theirs, match), "Delete this hand")
    exchange(ours, theirs)
    assert (len(ours.hands(match)), ours.match(match)["disputes"]) == (2, [2])


def test_the_preview_names_a_hand_that_changed_rules_score_anew(ours, theirs, match):
    change_rules(ours, match, "hands=12&hundred_loses=on")
    theirs.put(match, 1, FIRST)
    theirs.put(match, 2, {"points": [100, 30, 22]})
    text = theirs.preview(ours.sent()).text
    assert "Hand 2 changes from 100/30/22 (+1/−2/+1) to 100/30/22 (−2/+1/+1)" in text
    assert "Hand 1" not in text.partition("Rules changes")[2]


@pytest.mark.parametrize(("choice", "last_trick"), [(0, 0), (1, 5)])
def test_either_rules_settle_a_dispute_and_the_scores_stay(ours, theirs, match, choice, last_trick):
    change_rules(ours, match, "hands=12&swiss=on")
    theirs.put(match, 1, FIRST)
    exchange(ours, theirs)
    page = ledger(ours, match)
    settled = ours.press(
        page, [b for b in page.buttons if b.get("name") == "choice"][choice]["text"]
    )
    assert "Two copies" not in settled.text
    now = ours.match(match)
    assert (now["rules"]["last_trick"], now["totals"]) == (last_trick, [1, -2, 1])


def test_a_match_shortened_elsewhere_keeps_its_length_once_played_past_that(ours, theirs, match):
    change_rules(ours, match, "hands=2")
    for number in range(1, 5):
        theirs.put(match, number, FIRST)
    exchange(ours, theirs)
    assert (ours.match(match)["rules"]["hands"], ours.match(match)["status"]) == (12, "open")
    assert "Two copies" in ledger(ours, match).text


def test_the_next_match_by_scores_alone_is_not_taken_for_the_last(ours, theirs):
    theirs.new_match(*lost(0, 1, 2) * 4)
    ours.new_match(*lost(0, 1, 2, 0, 2, 0))
    assert "kept too" not in theirs.preview(ours.sent()).text


@pytest.mark.parametrize("hands", [lost(0, 1, 2, 2, 1, 0), [FIRST, OTHER, THIRD] * 4])
def test_a_twin_is_offered_but_never_joined_unasked(ours, theirs, hands):
    for copy in (ours, theirs):
        copy.new_match(*hands)
    preview = theirs.preview(ours.sent())
    assert "kept too" in preview.text
    theirs.press(preview, "Receive")
    assert len(theirs.all_matches()) == 2


@pytest.mark.parametrize("retyper_first", [True, False])
def test_twins_are_joined_by_who_played_though_names_were_retyped(ours, theirs, retyper_first):
    hands = FIRST, {"points": [61, 51, 40]}
    if not retyper_first:
        theirs.new_match(*hands, {"points": [70, 50, 32]})
    match = ours.new_match(*hands, players=["Ola", "Kari", "Åse"])
    ours.correct_names(match, player_0="Kari", player_1="Ola")
    if retyper_first:
        theirs.new_match(*hands, {"points": [70, 50, 32]})
    ours.receive(theirs.sent(), join=theirs.all_matches()[0]["id"])
    [joined] = ours.all_matches()
    assert (totals(ours, joined["id"]), joined["disputes"]) == (
        {"Kari": 3, "Ola": -6, "Åse": 3},
        [],
    )


def test_twins_that_count_by_other_rules_are_joined_with_the_rules_in_dispute(ours, theirs):
    ours.new_match(*lost(0, 1, 2) * 3, FIRST)
    other = theirs.new_match(*lost(0, 1, 2) * 3, {"points": [65, 52, 40]}, rules={"last_trick": 5})
    ours.receive(theirs.sent())
    page = ours.press(options(ours, other), "Join them")
    assert "Two copies" in page.text
    assert "Rules" in page.text
    assert len(ours.all_matches()) == 1
