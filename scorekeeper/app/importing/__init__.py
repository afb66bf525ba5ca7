"""Importing a score sheet: all of it, or nothing.

`prepare` reads the file and works out what it changes, with no lock. Each of its matches is paired
with the stored one that it is (`pairing`, by `likeness`), and either merged into it (`merging`) or
made anew. `bring_in` then only writes.
"""

import datetime

from sqlite_utils import Database

from ...formats.sheets.findings import Answers, Findings
from ...formats.sheets.grids import Progress
from ...formats.sheets.reader import read_matches
from ...store import batches, matches, versions
from ...store.connection import reading, writing
from .. import changing, players
from .plan import Plan
from .planning import plan_import

_SHARE_OF_READING = 0.6


def prepare(
    db: Database,
    data: bytes,
    today: datetime.date,
    answers: Answers,
    progress: Progress = lambda share: None,
) -> Plan:
    """Raises `FileRefusedError`, with its problems and questions, unless all of it can go in."""
    findings = Findings(answers)
    found = read_matches(data, today, findings, lambda share: progress(share * _SHARE_OF_READING))
    with reading(db):
        return plan_import(
            db, found, findings, lambda share: progress(1 - (1 - share) * (1 - _SHARE_OF_READING))
        )


def bring_in(db: Database, plan: Plan) -> None:
    """What a player has entered since `prepare` combines with it, as another copy's would."""
    with writing(db):
        for match_id, offered in plan.additions.items():
            before = matches.load(db, match_id, even_deleted=True)
            log = versions.load(db, match_id)
            if added := log.add(offered):
                changing.bring_in(db, changing.prepare(match_id, before, log, added))
        batches.insert(db, plan.packed)
        arrived = [matches.load(db, each, even_deleted=True) for each in plan.with_merged_names]
        players.apply_merges(db, arrived)
