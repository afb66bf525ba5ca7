"""Planning a file or a link: a hand-over here, and a sheet in `from_sheet`."""

import datetime

from sqlite_utils import Database

from ...formats import handover
from ...formats.text_files import Progress, decode
from ...sheets.findings import Answers
from ...sheets.reader import BINARY_STARTS
from ...store.connection import read_transaction
from ...sync.matching import Copy
from .from_sheet import plan_sheet
from .plan import ImportStatus, Plan
from .planner import Planner
from .twins import StoredCopies


def plan_file(
    db: Database, data: bytes, answers: Answers, progress: Progress = lambda share: None
) -> Plan:
    """A hand-over may stand in a saved message, with text around it."""
    if not data.startswith(BINARY_STARTS) and handover.holds_code(text := decode(data)):
        return plan_handover(db, text, progress)
    return plan_sheet(db, data, datetime.date.today(), answers, progress)


def plan_handover(
    db: Database, text: str, progress: Progress = lambda share: None, *, finds_twins: bool = True
) -> Plan:
    """Twins are for a preview to offer."""
    with read_transaction(db):
        planner = Planner(db)
        club, deletions, copies = handover.read(text, planner.is_known, progress)
        planner.add_facts(club)
        for copy in copies:
            planner.add(copy)
            if (write := planner.plan.writes.get(copy.id)) and len(write.rows.log) == len(copy.log):
                write.rows.columns["copied"] = 1  # The sender has all of it.
        for deletion in deletions:
            planner.add_deletion(deletion)
        if finds_twins:
            _find_twins(planner, StoredCopies(db))
        return planner.finished()


def _find_twins(planner: Planner, stored: StoredCopies) -> None:
    for item in (each for each in planner.imported.values() if each.status is ImportStatus.NEW):
        rows = planner.plan.writes[item.match_id].rows
        # A match that the other copy has too is one that it has chosen to keep apart.
        near = stored.ids_near(rows.date)
        if others := [each for each in near if each not in planner.imported]:
            twins = stored.twins_of(Copy(rows.match_id, planner.log_of(rows.match_id)), others)
            item.twin_id = next((each.id for each in twins), None)
