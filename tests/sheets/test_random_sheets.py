import datetime
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.app import importing
from scorekeeper.formats.text_files import FileRefusedError
from scorekeeper.jazz import edits
from scorekeeper.sheets.findings import Findings
from scorekeeper.sheets.reader import read_matches
from scorekeeper.store.matches import oldest_first
from scorekeeper.store.opening import open_database

from .random_sheets import FIGURES, LAYOUTS, Writer, outcome, random_matches

SHEETS = 20
TODAY = datetime.date(2026, 12, 25)


def read(data, encoding):
    """None for a question. A few names are little to judge an old encoding by, so where the remark
    names another than the true one, this sets it right as a player would."""
    findings = Findings({})
    try:
        found = read_matches(data, TODAY, findings, lambda share: None)
        if any(note.code == "old_encoding" for note in findings.notes):
            found = read_matches(data, TODAY, Findings({"encoding": encoding}), lambda share: None)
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
        writer = Writer(random, layout, figures)
        found = read(writer.file(matches), writer.saved)
        assert found in (None, outcome(matches)), seed
        asked += found is None
    assert asked < SHEETS / 3


@pytest.mark.parametrize("seed", range(18))
def test_a_sheet_that_has_grown_and_was_mended_gives_what_it_would_have_given_at_once(path, seed):
    random = Random(seed)
    matches = random_matches(random)
    writer = Writer(random, LAYOUTS[seed % 3], FIGURES[seed // 3 % 2])
    writer.habits = writer.habits - {"sum"} | {"numbers"}
    *earlier, last = matches[: random.randint(1, len(matches))]
    earlier.append(replace(last, hands=last.hands[:6]))
    if len(earlier[0].hands) > 5:
        row = random.choice(earlier[0].rows)
        miscounted = replace(row.entry, points=(50, 51, 51), trump=None)
        earlier[0] = edits.enter_hand(earlier[0], row.number, miscounted, row.revision)
    answers = {"no-figures": "sat-out", "last-row": "hand", "figures": "scores", "stored": "update"}
    answers["encoding"] = writer.saved
    with closing(open_database(path)) as db:
        for written in (earlier, matches, earlier, matches):
            importing.apply(db, importing.plan_sheet(db, writer.file(written), TODAY, answers))
        assert outcome(oldest_first(db)) == outcome(matches)
