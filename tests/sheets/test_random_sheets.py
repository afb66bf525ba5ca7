import datetime
from random import Random

import pytest

from scorekeeper.formats.problems import FileRefusedError
from scorekeeper.formats.sheets.findings import Findings
from scorekeeper.formats.sheets.reader import read_matches

from .random_sheets import FIGURES, LAYOUTS, Writer, outcome, random_matches

SHEETS = 20


def read(data):
    """None for a question."""
    try:
        found = read_matches(data, datetime.date(2026, 12, 25), Findings({}), lambda share: None)
    except FileRefusedError as error:
        if error.questions:
            return None
        raise
    return outcome(each.match for each in found)


@pytest.mark.parametrize("figures", FIGURES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_sheet_gives_its_matches_back_or_a_question(layout, figures):
    asked = 0
    for seed in range(SHEETS):
        random = Random(f"{layout} {figures} {seed}")
        matches = random_matches(random)
        found = read(Writer(random, layout, figures).file(matches))
        assert found in (None, outcome(matches)), seed
        asked += found is None
    assert asked < SHEETS / 3
