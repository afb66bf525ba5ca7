import base64
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.tour import AT_FIVE, SIX_HANDS, SWISS
from scorekeeper.formats.handover import MAX_UNPACKED_MEGABYTES
from scorekeeper.formats.text_files import decode
from scorekeeper.jazz.errors import JazzError
from scorekeeper.store import integrity
from scorekeeper.wording.errors import explain
from tests.support.copies import Copy, receive_into


def packed(text):
    return "jazz4." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def unpacked(code):
    return zlib.decompress(base64.urlsafe_b64decode(code.strip()[6:] + "==")).decode()


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    sender = Copy(tmp_path_factory.mktemp("sender") / "jazz.db")
    match = sender.new_match(*SIX_HANDS, {"scores": [1, 1, -2]})
    sender.correct(match, 1, {"points": [61, 51, 40]})
    sender.take_back(match)
    sender.new_match(*AT_FIVE, players=list("ABCDE"), rules=SWISS)
    return sender.sent().strip()


SPOILT = {
    "is cut off": lambda code: code[:-9],
    "is damaged": lambda code: code[:-3] + ("AAA" if code[-3] != "A" else "BBB"),
    "not a link or a file sent from": lambda code: "https://example.org/#top",
    "newer release": lambda code: code.replace("jazz4.", "jazz5."),
    "limit of 32 MB": lambda code: packed(" " * (MAX_UNPACKED_MEGABYTES * 2**20 + 1)),
    "breaks the rules": lambda code: packed(unpacked(code).replace("p104,21,27", "p104,21,28")),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_bad_link_gets_its_cause_and_changes_nothing(ours, code, cause):
    page = ours.preview(SPOILT[cause](code))
    assert (page.status in (400, 413, 422), cause in page.text) == (True, True), page.text
    assert ours.all_matches() == []


def test_a_link_is_found_in_a_message_that_was_wrapped(ours, code):
    lines = [code[at : at + 70] for at in range(0, len(code), 70)]
    ours.receive("Here it is: https://example.org/jazz/#" + "\r\n".join(lines) + "\n\nSee you!")
    assert len(ours.all_matches()) == 2


ANY_PART = st.one_of(
    st.sampled_from(["", "0", "1", "012", "0124", "hand1", "hand9", "name4", "joined", "deleted"]),
    st.sampled_from(["p60,52,40 d4", "z1,1,-2 s0,0,1", "y0", "c,, uH", "1,0,0,0", "9999-12-31"]),
    st.text("pzcysdrgtul0123456789,- HN", max_size=14),
    st.text(max_size=4),
    st.integers(-3, 12),
    st.sampled_from([None, [], {}, 1.5, True, 10**30]),
)


def test_whatever_a_file_holds_it_is_refused_in_words_or_gives_sound_matches(ours, code):
    outcomes = set()

    @settings(max_examples=300)
    @given(st.data())
    def receive_changed(data):
        lines = [json.loads(line) for line in unpacked(code).splitlines()]
        line = data.draw(st.sampled_from(lines))
        for _ in range(data.draw(st.integers(1, 2))):
            at = data.draw(st.integers(1, len(line) - 1))
            row = line[at]
            match data.draw(st.sampled_from(["part", "part", "letter", "drop", "repeat"])):
                case "part":
                    row[data.draw(st.integers(0, len(row) - 1))] = data.draw(ANY_PART)
                case "letter" if row[1] and isinstance(row[1], str):
                    cut = data.draw(st.integers(0, len(row[1]) - 1))
                    row[1] = (
                        row[1][:cut] + data.draw(st.text("0134, d", max_size=2)) + row[1][cut + 1 :]
                    )
                case "drop":
                    del line[at]
                case "repeat":
                    line.append([data.draw(st.sampled_from(line[1:]))[0], *row[1:]])
        sent = packed("".join(json.dumps(each) + "\n" for each in lines))
        ours.db.execute("BEGIN")
        try:
            receive_into(ours.db, sent)
            outcomes.add("received")
            assert integrity.audit(ours.db).faults == []
        except JazzError as error:
            outcomes.add(explain(error) and error.code)
        finally:
            ours.db.conn.rollback()

    receive_changed()
    assert outcomes >= {"received", "handover_damaged", "handover_against_rules"}


@given(data=st.binary(max_size=60), start=st.sampled_from([b"", b"jazz1.", b"#jazz1.eJ"]))
def test_any_bytes_are_refused_in_words(ours, data, start):
    with pytest.raises(JazzError) as refusal:
        receive_into(ours.db, decode(start + data))
    assert explain(refusal.value)
