"""What is planned for a hand-over, what the player is told, and what the lock is held for."""

import pytest

from scorekeeper.app import importing, players
from scorekeeper.store import integrity, saving
from scorekeeper.sync import matching, reading
from tests.support.copies import exchange, receive_into

FIRST, OTHER, THIRD = ({"points": each} for each in ([60, 52, 40], [40, 60, 52], [102, 25, 25]))


def delete(copy, match):
    copy.press(copy.open(f"/matches/{match}/options"), "Delete this match")


@pytest.fixture
def match(ours, theirs):
    match = ours.new_match(FIRST)
    theirs.receive(ours.sent())
    return match


def test_a_table_can_save_while_a_file_is_planned_and_loses_nothing(ours, theirs, match):
    theirs.put(match, 2, OTHER)
    new = theirs.new_match(THIRD, players=["A", "B", "C"])
    saved = []
    with ours.second_connection() as db:
        plan = importing.plan_handover(
            db, theirs.sent(), lambda _: saved.append(ours.put(match, 2, THIRD)[0])
        )
        importing.apply(db, plan)
    assert (saved, ours.match(match)["disputes"], ours.points(new)) == (
        [200, 200],
        [2],
        [THIRD["points"]],
    )
    assert integrity.audit(ours.db).faults == []


def test_no_match_is_read_under_the_lock_or_for_what_is_known(ours, theirs, monkeypatch):
    for number in range(120):
        theirs.new_match(FIRST, players=[f"A{number}", "B", "C"])
    sent, read = theirs.sent(), []

    def counted(*arguments):
        read.append(arguments)
        return reading.read(*arguments)

    for module in (saving, matching):
        monkeypatch.setattr(module, "read", counted)
    plan = importing.plan_handover(ours.db, sent)
    assert len(read) == 120
    importing.apply(ours.db, plan)
    assert (receive_into(ours.db, sent).writes, len(read)) == ({}, 120)


def test_the_preview_of_a_link_survives_a_reload_and_lost_uploads(ours, theirs):
    theirs.new_match(FIRST)
    preview = ours.preview(theirs.sent())
    assert not ours.client.application.extensions["host"].uploads.exists()
    ours.press(ours.open(preview.url), "Receive")
    assert ours.all_matches() == theirs.all_matches()


def test_a_deletion_is_told_of_by_both_phones(ours, theirs, match):
    old, never_sent = theirs.sent(), ours.new_match(OTHER)
    assert "deleted" not in ours.open("/send").text
    delete(ours, match)
    delete(ours, never_sent)
    assert "2 of them are deleted here, and will be deleted on the other" in ours.open("/send").text
    text = ours.preview(old).text
    assert ("Deleted in the app, and not brought back" in text, "Already" in text) == (True, False)
    text = theirs.preview(ours.sent()).text
    assert "Moved to Deleted matches: 1 match. Deleted by the sender, and never here" in text
    assert "New" not in text


def test_a_join_that_was_made_elsewhere_is_told_of_once(ours, theirs):
    ids = [copy.new_match(FIRST, OTHER) for copy in (ours, theirs)]
    exchange(ours, theirs)
    importing.join(ours.db, *ids)
    assert "Joined with another match: 1 match" in theirs.receive(ours.sent()).text
    assert "Already here: 1 match. " in theirs.preview(ours.sent()).text
    assert "Deleted" not in theirs.preview(ours.sent()).text


def test_a_merged_spelling_is_renamed_on_arrival_and_can_be_parted(ours, theirs):
    for name in ("Erik", "Eirik"):
        ours.new_match(FIRST, players=[name, "B", "C"])
    players.merge(ours.db, "Erik", "Eirik")
    match = theirs.new_match(THIRD, players=["D", "Erik", "E"])
    ours.receive(theirs.sent())
    assert ours.match(match)["players"] == ["D", "Eirik", "E"]
    players.unmerge(ours.db, "Erik")
    assert ours.match(match)["players"] == ["D", "Erik", "E"]
