"""A deleted match is handed over as its deletion alone, and copies still end the same."""

from itertools import permutations

import pytest

from scorekeeper.app import matches, players
from scorekeeper.formats import handover
from scorekeeper.sync.deletions import Deletion
from scorekeeper.sync.versions import Version
from tests.support.copies import Copy, exchange, unpacked

HAND, OTHER = {"points": [60, 52, 40]}, {"points": [30, 70, 52]}


@pytest.fixture
def match(ours, theirs):
    match = ours.new_match(HAND, date="2026-01-08")
    theirs.receive(ours.sent())
    return match


def test_nothing_of_a_deleted_match_leaves_but_its_id(ours, theirs, match):
    players.rename(ours.db, "Åse", "Zara")
    matches.delete(ours.db, match)
    for code in (ours.sent(), ours.request("GET", "/send.txt?period=2026").text):
        text = unpacked(code)
        assert match in text
        assert [each for each in ("Kari", "Zara", "2026-", "60,52") if each in text] == []
    theirs.receive(code)
    assert theirs.all_matches() == []


def test_an_older_copy_undoes_no_deletion_whichever_comes_first(ours, theirs, match, tmp_path):
    older = theirs.sent()
    matches.delete(ours.db, match)
    between = Copy(tmp_path / "between.db")
    between.receive(ours.sent())
    for number, order in enumerate(permutations([older, between.sent()])):
        third = Copy(tmp_path / f"{number}.db")
        for code in order:
            third.receive(code)
        assert (third.all_matches(), "Kari" in third.open("/deleted").text) == ([], True)


def test_a_hand_that_the_deleter_never_saw_is_noticed_though_both_have_as_many(ours, theirs, match):
    ours.put(match, 2, HAND), theirs.put(match, 2, OTHER)
    matches.delete(ours.db, match)
    for _ in range(2):
        exchange(ours, theirs)
    for copy in (ours, theirs):
        assert "was deleted, but a hand was entered" in copy.open("/").text
    ours.press(ours.open("/"), "Bring it back")
    exchange(ours, theirs)
    assert ours.all_matches() == theirs.all_matches() != []


@pytest.mark.parametrize(("field", "value"), [("deleted", ""), ("deleted", "x"), ("ended", "1")])
def test_a_deletion_that_the_app_would_not_write_is_refused(ours, match, field, value):
    deletion = Deletion(match, (Version.of(field, value, (), 2, 0),), frozenset())
    assert "damaged" in ours.preview(handover.write([], [], [deletion])).text
