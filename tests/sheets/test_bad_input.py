"""Bad input costs little, and spoils nothing."""

import datetime
import errno
import io
import re
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import JazzError
from scorekeeper.app import importing
from scorekeeper.commands.shared import with_options
from scorekeeper.formats.record_file import read_record
from scorekeeper.formats.text_files import MAX_FILE_BYTES, FileRefusedError
from scorekeeper.jazz.rules import JAZZ
from scorekeeper.sheets import csv_export
from scorekeeper.sheets.findings import ANSWERS
from scorekeeper.store import files, integrity
from scorekeeper.store.opening import open_database
from scorekeeper.wording.errors import explain, explain_refusal
from tests.cases import ORDINARY
from tests.support.importer import CASES
from tests.support.refusal import refused

OWN = "player_1,player_2,player_3,points_1,points_2,points_3"
SAMPLES = [file.read_bytes() for file in sorted(CASES.glob("*.csv"))]


@pytest.mark.parametrize(
    "header", [f"{OWN}\n", "K,O,Å\n60,52,40\n", ",1,2\nK,60\nO,52\nÅ,40\n", ""]
)
@pytest.mark.parametrize("row", ["x\n", "x,x,x,1,2,3\n", "1\n", "x" * 1000])
def test_megabytes_of_bad_rows_are_refused_early_and_briefly(run, header, row):
    data = (header + row * (2_000_000 // len(row))).encode()
    result = run("import", "-", input=data)
    lines = [int(line) for line in re.findall(r"Line (\d+)", result.stderr)]
    assert (result.exit_code, len(result.stderr) < 10_000) == (1, True)
    assert max(lines, default=0) < 6000


@pytest.mark.parametrize(
    "text",
    [
        f"{OWN},dealer\nA,B,C,60,52,40,\x1b[2J\x07",
        f"{OWN},last_trick,cards_1,trump\nA,B,C,60,52,40,\x1b[2J,AS,S",
        f"{OWN},condition\nA,B,C,60,52,40,\x1b[2J",
        "A,B,C\n60,52,40\n\x1b[2J\x9b",
        "A,B,C,\x1b[2Jx\n60,52,40",
        "A,B,\x1b[2Jx\n60,52,40",
    ],
)
def test_control_codes_never_reach_the_terminal(run, text):
    # The empty rows dilute the codes: a file that is thick with them is refused as not text.
    printed = run("import", "-", input=text + "\n,,,," * 200).output
    assert "Line" in printed
    assert printed.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("\u3164", "needs a name"), ("\u2800", "needs a name"), ("a" + "\u0301\u0316" * 9000, "30")],
)
def test_a_name_that_is_blank_or_endless_is_refused(bring, name, cause):
    assert cause in bring(f"{OWN}\nA,B,{name},60,52,40", refused=True)


@pytest.mark.parametrize("over", [1, 100_000])
def test_an_upload_over_the_limit_gets_413(user, over):
    file = io.BytesIO(bytes(MAX_FILE_BYTES + over))
    page = user.press(user.open("/receive"), "See what it holds", file=(file, "large.csv"))
    assert (page.status, "50 MB" in page.text) == (413, True)


def test_an_upload_that_fails_to_be_kept_again_stays_whole(tmp_path, monkeypatch):
    name = files.save_upload(tmp_path, b"whole")
    monkeypatch.setattr(
        "os.fsync", lambda file: (_ for _ in ()).throw(OSError(errno.ENOSPC, "Full"))
    )
    with refused("disk_full"):
        files.save_upload(tmp_path, b"whole")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [(name, b"whole")]


def test_an_export_never_writes_over_a_database_or_its_companions(user, run, path, tmp_path):
    user.new_match({"points": [60, 52, 40]})
    backup = tmp_path / "backup.xlsx"
    run("backup", backup)
    for target in (path, f"{path}-wal", f"{path}-shm", backup, f"{backup}-wal"):
        assert "database" in run("export", "-o", target).stderr
    assert run("export", db=backup).stdout == run("export").stdout


def test_an_export_that_fails_leaves_the_earlier_file_whole(user, run, tmp_path, monkeypatch):
    def fill_the_disk(*_, **__):
        yield b"half"
        raise OSError(28, "No space left on device")

    user.new_match()
    earlier = tmp_path / "out" / "jazz.csv"
    earlier.parent.mkdir()
    earlier.write_text("earlier")
    monkeypatch.setattr(csv_export, "export", fill_the_disk)
    assert "No space left" in run("export", "-o", earlier).stderr
    assert [file.read_text() for file in earlier.parent.iterdir()] == ["earlier"]


WORDS = [
    *("", "", "", "60", "52", "40", "1", "1", "-2", "2", "-1", "0", "3", "152", "92", '""""'),
    *("-", "x", "K", "O", "Å", "P", "Sum", "date", "hand", "match", "dealer"),
    *("player", "points", "score"),
    *("Round 1", "9.3.2024", "1/2/24", "10.3.2024 00:10", "K tricks", "swiss", "jz0123456789abcd"),
]  # fmt: skip
CELL_CHANGES = st.lists(
    st.tuples(st.integers(0, 13), st.integers(0, 8), st.sampled_from(WORDS), st.booleans()),
    max_size=5,
)
GIVEN_ANSWERS = st.fixed_dictionaries(
    {topic: st.sampled_from(each) for topic, each in ANSWERS.items() if each}
)


def with_cells_changed(data, changes):
    rows = [
        line.split(",") for line in data.decode(errors="replace").replace(";", ",").splitlines()
    ]
    for line, column, word, is_new_column in changes:
        if is_new_column:
            for row in rows:
                row.insert(column, word if row is rows[0] or line % 2 else "")
        else:
            rows[line % len(rows)][column : column + 1] = [word]
    return "\n".join(map(",".join, rows)).encode()


@settings(max_examples=100)
@given(st.sampled_from(SAMPLES), CELL_CHANGES, st.just({}) | GIVEN_ANSWERS)
def test_any_cells_give_matches_or_a_refusal_in_words(path, sample, changes, answers):
    data = with_cells_changed(sample, changes)
    with closing(open_database(path)) as db:
        words = ["Imported"]
        try:
            importing.apply(db, importing.plan_sheet(db, data, datetime.date.today(), answers))
        except FileRefusedError as error:
            words = explain_refusal(error) + list(map(with_options, error.questions))
        except JazzError as error:
            words = [explain(error)]
        assert (bool(words), integrity.audit(db).faults) == (True, [])


@given(st.integers(0, 120), st.integers(0, 9), st.binary(max_size=6))
def test_a_damaged_record_is_refused_or_is_a_whole_hand(at, length, damage):
    data = " ".join(ORDINARY["plays"]).encode()
    with suppress(JazzError):
        assert read_record(data[:at] + damage + data[at + length :], JAZZ).is_over
