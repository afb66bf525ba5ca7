"""Work grows in step with a file, and whatever one copy holds, another can receive."""

import cProfile
import pstats
from contextlib import closing
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import costly
from harness.costly import add, begun
from scorekeeper.app import accounts, disputes, sending
from scorekeeper.club.periods import EVERYTHING
from scorekeeper.formats import handover
from scorekeeper.jazz.errors import JazzError
from scorekeeper.store import integrity, matches, versions
from scorekeeper.store.opening import open_database
from scorekeeper.sync import checking, history
from scorekeeper.sync.reading import read
from scorekeeper.sync.versions import Log
from scorekeeper.wording.errors import explain
from tests.cases import HERE
from tests.formats.test_bad_handovers import packed, unpacked
from tests.support.copies import receive_into


def calls_to_receive_and_show(path, text):
    with closing(open_database(path)) as db, cProfile.Profile() as profile:
        receive_into(db, text)
        [match] = matches.page(db, 2).matches
        disputes.choices(db, match)
        list(accounts.book(db).to_pay)
        history.events(match, versions.load(db, match.id))
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("shape", costly.HANDOVERS)
def test_ten_times_the_file_takes_about_ten_times_the_calls(shape, tmp_path):
    small, large = (calls_to_receive_and_show(tmp_path / f"{n}.db", shape(n)) for n in (60, 600))
    assert large < 14 * small


def test_a_hand_behind_layers_of_take_backs_stands_in_dispute(ours):
    ours.receive((HERE / "take-backs-in-layers.txt").read_text())
    [match] = matches.page(ours.db, 2).matches
    assert (len(match.hands), match.disputes) == (2, {1})


@pytest.mark.parametrize(("count", "disputes"), [(20, set()), (21, {1})])
def test_only_so_many_different_entries_are_compared_in_pairs(count, disputes):
    copy = begun()
    tricks = [f" t{','.join(each)}" for each in product(("5", ""), ("4", ""), ("3", ""))][:-1]
    for parts in list(product(tricks, (" uH", ""), (" d0", "")))[:count]:
        add(copy, "hand1", "p60,52,40" + "".join(parts))
    assert read(copy.id, copy.log).match.disputes == disputes


def test_a_hand_that_was_corrected_505_times_can_be_sent(ours, theirs):
    ours.receive(costly.corrections(505))
    ours.correct(begun().id, 1, {"points": [30, 70, 52]})
    theirs.receive(ours.sent())
    assert theirs.all_matches() == ours.all_matches() != []


def test_what_arrives_for_the_end_of_a_chain_of_joins_reaches_the_whole(ours):
    ours.receive(costly.chain_of_joins(5))
    late = begun(4)
    late.log = versions.load(ours.db, late.id)
    add(late, "hand2", "p30,70,52")
    ours.receive(handover.write([late]))
    [match] = ours.all_matches()
    assert (match["id"], len(match["hands"])) == (begun(0).id, 2)


def test_a_match_that_was_joined_with_two_others_can_be_sent_with_one_of_them(ours, theirs):
    copies = [begun(at) for at in range(3)]
    for whole in copies[:2]:
        add(copies[2], "joined", whole.id)
    ours.receive(handover.write(copies))
    theirs.receive(ours.sent(copies[0].id))
    assert [each["id"] for each in theirs.all_matches()] == [copies[0].id]


def test_a_file_that_repeats_a_match_is_damaged(ours):
    assert "damaged" in ours.preview(handover.write([begun(), begun()])).text


def test_a_refusal_for_size_names_the_limit_and_the_match(ours):
    line = unpacked(handover.write([begun()])).strip()
    for filler in (',["turn","",2,0]' * 20_000, " " * 2**22):
        said = ours.preview(packed(f"{line[:-1]}{filler}]\n")).text
        assert "Kari, Ola, Åse is over the limit of 20000 changes or 4 MB" in said
        assert "2026" in said


def test_a_full_match_takes_no_more_changes_but_can_be_deleted_and_sent(ours, theirs, monkeypatch):
    match = ours.new_match({"points": [60, 52, 40]})
    theirs.receive(ours.sent())
    for module in (checking, handover):
        monkeypatch.setattr(module, "MAX_VERSIONS", len(versions.load(ours.db, match)))
    status, answer = ours.api("PUT", f"/{match}/hands/2", {"points": [30, 70, 52]})
    assert (status, answer["error"]["code"]) == (409, "history_full")
    ours.press(ours.open(f"/matches/{match}/options"), "Delete")
    theirs.receive(ours.sent())
    assert matches.load(theirs.db, match, even_deleted=True).deleted


def test_the_sender_is_told_when_everything_is_too_much_for_one_file(ours, monkeypatch):
    ours.new_match()
    monkeypatch.setattr(handover, "_MAX_UNPACKED_BYTES", 100)
    assert "Send one season at a time" in ours.open("/send.txt").text


@pytest.mark.parametrize("seconds", [-(10**6), 10**11])
def test_a_phone_whose_clock_is_far_out_can_send(ours, seconds):
    copy = begun()
    copy.log = Log(version._replace(at=seconds) for version in copy.log)
    ours.receive(handover.write([copy]))
    assert len(ours.all_matches()) == 1


VALUES = {
    "hand1": ["p60,52,40", "p60,52,40 uH", "z1,-2,1", "p62,55,40 g12,0,5,0", "", ""],
    "hand2": ["p30,70,52", "p30,70,52 d1", "", ""],
    "hand3": ["p100,30,22", ""],
    "name0": ["Kari", "Ola", "Per"],
    "rules": ["12,0,0,0", "1,0,0,0", "2,1,5,8"],
    "seats": ["012", "102"],
    "ended": ["1", ""],
    "deleted": ["0", "9", ""],
}


@st.composite
def histories(draw):
    """Each version replaces any few of those before it."""
    copy = begun()
    for number in (1, 2, 3):
        add(copy, f"hand{number}", VALUES[f"hand{number}"][0])
    for field in draw(st.lists(st.sampled_from(sorted(VALUES)), max_size=60)):
        earlier, value = copy.log.of_field(field), draw(st.sampled_from(VALUES[field]))
        least = int(field.startswith("hand") and not value)
        some = st.lists(st.sampled_from(earlier), min_size=least, max_size=3, unique=True)
        add(copy, field, value, draw(some) if earlier else (), draw(st.integers(0, 4)))
    return copy


def test_a_history_of_any_shape_is_received_can_be_sent_on_and_reads_the_same_in_any_order(ours):
    @settings(max_examples=150)
    @given(histories(), st.randoms())
    def receive(copy, random):
        waiting, shuffled = random.sample(list(copy.log), len(copy.log)), Log()
        while len(shuffled) < len(waiting):
            shuffled.add(each for each in waiting if shuffled.by_id.keys() >= {*each.parents})
        assert read(copy.id, shuffled) == read(copy.id, copy.log)
        ours.db.execute("BEGIN")
        try:
            receive_into(ours.db, handover.write([copy]))
            assert integrity.audit(ours.db).faults == []
            sent = sending.code_for(ours.db, EVERYTHING)
            _, deletions, copies = handover.read(sent, lambda _: False, lambda _: None)
            if matches.ids_deleted_for_sure(ours.db):
                assert (len(deletions), list(copies)) == (1, [])
            else:
                assert [each.log.by_id for each in copies] == [copy.log.by_id]
        except JazzError as error:
            pytest.fail(explain(error))
        finally:
            ours.db.conn.rollback()

    receive()
