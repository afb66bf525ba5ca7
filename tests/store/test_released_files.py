"""What a release stored must open whole in every later one. These files are never remade."""

import json
import shutil

import pytest

from harness.server import ROOT
from scorekeeper.hosts.server.factory import create_app
from tests.support.group import Post
from tests.support.user import User

RELEASES = sorted((ROOT / "tests" / "released").iterdir())
# What the pages of a release said, and say today.
REWORDED = {
    "Hand 4 taken back": "Hand 4 deleted",
    "At 5 kr a point": "5 kr for each +1",
    "At 0.50 kr a point": "0.50 kr for each +1",
}


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole(release, run, tmp_path):
    path = shutil.copy(release / "scorekeeper.db", tmp_path / "opened.db")
    assert run("verify", "--hands", 0, db=path).exit_code == 0
    assert run("export", db=path).stdout_bytes == (release / "hands.csv").read_bytes()
    user, expected = (
        User(create_app(path)),
        json.loads((release / "expected.json").read_text("utf-8")),
    )
    for match, then in zip(user.api("GET", "")[1]["matches"], expected["matches"], strict=True):
        assert {key: match[key] for key in then} == then
    for page, words in expected["pages"].items():
        assert REWORDED.get(words, words) in user.open(page).text


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_csv_imports_whole(release, run):
    assert run("import", release / "hands.csv").exit_code == 0
    assert run("export").stdout_bytes == (release / "hands.csv").read_bytes()


@pytest.mark.parametrize(
    "file", sorted(RELEASES[0].parent.glob("*/hand-over.txt")), ids=lambda file: file.parent.name
)
def test_a_released_hand_over_file_is_received_whole(file, run, tmp_path):
    assert run("import", file).exit_code == 0
    assert run("export").stdout_bytes == file.with_name("hands.csv").read_bytes()
    sender = shutil.copy(file.with_name("scorekeeper.db"), tmp_path / "sender.db")
    assert run("import", file, db=sender).stdout.startswith("Already here")


@pytest.mark.parametrize(
    "file", sorted(RELEASES[0].parent.glob("*/hands.xlsx")), ids=lambda file: file.parent.name
)
def test_a_released_workbook_imports_whole(file, run):
    assert run("import", file).exit_code == 0
    assert run("export").stdout_bytes == file.with_name("hands.csv").read_bytes()


@pytest.mark.parametrize(
    "file", sorted(RELEASES[0].parent.glob("*/*-group.db")), ids=lambda file: file.parent.name
)
def test_a_released_phone_is_still_in_its_group_and_its_links_let_others_in(file, tmp_path):
    """The keys are samples, for a relay that does not exist."""
    post, expected = Post(tmp_path), json.loads(file.with_name("expected.json").read_text("utf-8"))
    phone = post.phone()
    phone.host.close()
    shutil.copy(file.with_name("scorekeeper.db"), phone.path)
    shutil.copy(file, phone.path.with_name("jazz-group.db"))
    others = [post.phone().join(link) for link in expected["links"].values()]
    post.settle()
    for other in others:
        assert (other.all_matches(), other.balances()) == (
            phone.all_matches(),
            expected["balances"],
        )
