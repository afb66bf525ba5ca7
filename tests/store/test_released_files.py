"""What a release stored must open whole in every later one. These files are never remade."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.hosts.server.factory import create_app
from tests.support.user import User

RELEASES = sorted((Path(__file__).parents[1] / "released").iterdir())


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
        assert words in user.open(page).text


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
