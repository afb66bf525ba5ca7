import base64
import re
import zlib

import pytest

from harness.tour import AT_FIVE, SIX_HANDS, SWISS
from tests.support.copies import exchange

FIRST, OTHER, THIRD = ({"points": each} for each in ([60, 52, 40], [40, 60, 52], [102, 25, 25]))


def options(copy, match):
    return copy.open(f"/matches/{match}/options")


@pytest.fixture
def match(ours, theirs):
    """With one hand, on both copies."""
    match = ours.new_match(FIRST)
    theirs.receive(ours.sent(match))
    return match


def test_every_kind_of_match_arrives_whole_after_a_preview_that_changes_nothing(ours, theirs):
    ours.new_match(*SIX_HANDS)
    ours.new_match(*AT_FIVE, players=["A", "<b>B</b>", "Ç", "D", "E"], rules=SWISS)
    preview = theirs.preview(ours.sent())
    assert "New: 2 matches." in preview.text
    assert theirs.all_matches() == []
    theirs.press(preview, "Receive")
    assert theirs.all_matches() == ours.all_matches()
    assert "Already here: 2 matches." in theirs.preview(ours.sent()).text


def test_the_preview_says_what_is_new_changed_and_in_dispute(ours, theirs, match):
    ours.correct(match, 1, OTHER)
    ours.put(match, 2, FIRST)
    ours.put(match, 3, FIRST)
    theirs.put(match, 2, THIRD)
    text = theirs.preview(ours.sent()).text
    for words in (
        "New hands: 3.",
        "Hand 1 changes from 60/52/40 (+1/−2/+1) to 40/60/52 (+1/+1/−2).",
        "Hand 2 is 102/25/25 (−2/+1/+1) here, and 60/52/40 (+1/−2/+1) on the other copy.",
        "In dispute: Hand 2.",
    ):
        assert words in text


def test_two_entries_that_agree_become_one_hand_that_says_all_that_either_did(ours, theirs, match):
    ours.put(match, 2, FIRST | {"trump": "H"})
    theirs.put(match, 2, {"scores": [1, -2, 1]})
    exchange(ours, theirs)
    [both] = theirs.all_matches()
    assert (both["disputes"], both["hands"][1]["trump"]) == ([], "H")
    assert ours.all_matches() == [both]


def test_one_tap_settles_a_dispute_for_both_and_the_other_entry_stays(ours, theirs, match):
    ours.put(match, 2, OTHER)
    theirs.put(match, 2, THIRD)
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches()
    assert ours.match(match)["disputes"] == [2]
    ledger = ours.open(f"/matches/{match}")
    assert "The totals are provisional" in ledger.text
    ours.press(ledger, "Åse is in the middle")
    exchange(ours, theirs)
    assert (theirs.match(match)["disputes"], theirs.points(match)[1]) == ([], OTHER["points"])
    assert "102" in theirs.open(f"/matches/{match}/history").text


@pytest.mark.parametrize("entry", [OTHER, THIRD, FIRST])
def test_a_put_with_the_current_revision_settles_a_dispute(ours, theirs, match, entry):
    ours.put(match, 2, OTHER)
    theirs.put(match, 2, THIRD)
    exchange(ours, theirs)
    status, settled = ours.correct(match, 2, entry)
    assert (status, settled["disputes"], settled["hands"][1]["points"]) == (
        200,
        [],
        entry["points"],
    )


def test_points_follow_their_players_through_a_swap_made_elsewhere(ours, theirs, match):
    ours.move_up(match, "Ola")
    theirs.put(match, 2, THIRD)
    exchange(ours, theirs)
    assert theirs.match(match)["players"] == ["Ola", "Kari", "Åse"]
    assert theirs.points(match) == ours.points(match) == [[52, 60, 40], [25, 102, 25]]


def test_an_ending_and_a_deletion_travel_and_an_older_copy_undoes_neither(ours, theirs, match):
    old = ours.sent()
    ours.press(options(ours, match), "End early")
    for link in (ours.sent(), old):
        theirs.receive(link)
        assert theirs.match(match)["status"] == "ended"
    ours.press(options(ours, match), "Delete this match")
    for link in (ours.sent(), old):
        theirs.receive(link)
        assert theirs.all_matches() == []


def test_a_hand_entered_in_a_match_deleted_elsewhere_is_brought_to_notice(ours, theirs, match):
    ours.press(options(ours, match), "Delete this match")
    theirs.put(match, 2, OTHER)
    exchange(ours, theirs)
    for copy in (ours, theirs):
        assert "was deleted, but a hand was entered" in copy.open("/").text
    home = theirs.open("/")
    theirs.press(home, home.buttons[1]["text"])
    exchange(ours, theirs)
    assert len(ours.hands(match)) == 2
    assert "was deleted" not in ours.open("/").text


def test_a_hand_counted_by_other_rules_keeps_its_scores_and_is_marked(ours, theirs):
    match = ours.new_match()
    theirs.receive(ours.sent())
    page = ours.open(f"/matches/{match}/house-rules?hands=12&last_trick=on")
    ours.press(page, "Change")
    ours.put(match, 1, {"points": [50, 55, 52]})
    theirs.put(match, 1, FIRST)
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches()
    assert ours.match(match)["disputes"] == [1]


def test_one_match_kept_twice_is_joined_on_offer_and_later_hands_still_reach_it(ours, theirs):
    ours.new_match(FIRST, OTHER)
    turned = [{"points": [52, 40, 60]}, {"points": [60, 52, 40]}]
    other = theirs.new_match(*turned, players=["Ola", "Åse", "Kari"], first_dealer="Kari")
    preview = ours.preview(theirs.sent())
    assert "looks like a match that you have kept too" in preview.text
    ours.press(preview, "Receive", join=other)
    theirs.put(other, 3, {"points": [25, 25, 102]})
    exchange(ours, theirs)
    exchange(ours, theirs)
    [joined] = ours.all_matches()
    assert theirs.all_matches() == [joined]
    by_name = [dict(zip(joined["players"], h["points"], strict=True)) for h in joined["hands"]]
    assert [hand["Kari"] for hand in by_name] == [60, 40, 102]
    assert "Two copies" not in ours.open(f"/matches/{other}").text


def test_two_different_matches_of_one_table_are_not_taken_for_one(ours, theirs):
    ours.new_match(FIRST, OTHER)
    theirs.new_match(THIRD, FIRST)
    assert "kept too" not in ours.preview(theirs.sent()).text


def test_a_match_with_a_few_corrections_fits_one_qr_code_and_a_season_does_not(ours):
    hands = [{"points": [30 + n, 71 - 2 * n, 51 + n], "trump": "SHDC"[n % 4]} for n in range(12)]
    match = ours.new_match(*hands, players=["Ingebjørg", "Ole Kristian", "Åse Marie"])
    for number in (2, 5, 9):
        ours.correct(match, number, THIRD)
    assert "QR code with the matches" in ours.open(f"/matches/{match}/send").html
    for shift in range(20):
        ours.new_match(*({"points": [20 + n, 40 + shift, 92 - n - shift]} for n in range(12)))
    page = ours.open("/send")
    assert "too much for a QR code" in page.text


def test_what_is_sent_holds_no_secret(ours, match):

    code = ours.sent().strip().partition(".")[2]
    text = zlib.decompress(base64.urlsafe_b64decode(code + "==")).decode()
    secrets = [row["value"] for row in ours.db.table("settings").rows]
    assert "Kari" in text
    assert len(secrets) >= 2
    assert [each for each in secrets if each in text] == []


def test_the_command_line_sends_and_imports(run, user, theirs, tmp_path):
    match, file = user.new_match(FIRST), tmp_path / "match.txt"
    user.new_match(OTHER)
    assert run("send", match, "-o", file).exit_code == 0
    assert "New: 1 match." in run("import", file, db=theirs.path).output
    assert [each["id"] for each in theirs.all_matches()] == [match]
    assert run("send", "-o", theirs.path).exit_code == 1
    assert run("send", "nosuchmatch").exit_code == 1


def test_the_import_page_takes_a_hand_over_file(ours, theirs, tmp_path):
    ours.new_match(FIRST)
    (tmp_path / "sent.txt").write_text(ours.sent(), "utf-16")
    with (tmp_path / "sent.txt").open("rb") as file:
        preview = theirs.press(theirs.open("/receive"), "", file=file)
    theirs.press(preview, "Receive")
    assert theirs.all_matches() == ours.all_matches()


def test_a_link_is_short_and_broken_by_dots_and_more_goes_as_a_file(ours, theirs):
    lengths = []
    while found := re.search(r'id="link" readonly value="(.+?)"', _sent_one_more(ours, lengths)):
        link = found[1]
        lengths.append(len(link))
        assert max(map(len, link.partition("#")[2].split("."))) <= 80
        assert ("QR code with" in ours.open("/send").html) == (len(link) <= 750)
    assert 850 < max(lengths) <= 1000
    assert "so it goes as a file" in ours.open("/send").text
    theirs.receive(f"Here: {link}. See you!")
    assert len(theirs.all_matches()) == len(lengths)
    assert theirs.upload(link.encode()).status == 200


def _sent_one_more(ours, earlier):
    ours.new_match({"points": [60 + len(earlier), 52, 40 - len(earlier)]})
    return ours.open("/send").html
