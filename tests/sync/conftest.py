import pytest

from tests.support.copies import Copy


@pytest.fixture
def ours(tmp_path):
    return Copy(tmp_path / "ours" / "jazz.db")


@pytest.fixture
def theirs(tmp_path):
    return Copy(tmp_path / "theirs" / "jazz.db")
