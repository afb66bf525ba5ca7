"""Telling a sheet from a hand-over."""

import datetime

from sqlite_utils import Database

from ...formats import handover
from ...formats.text_files import Progress, decode
from ...sheets.findings import Answers
from ...sheets.tables import NoTableError
from .from_handover import plan_handover
from .from_sheet import plan_sheet
from .plan import Plan


def plan_file(
    db: Database, data: bytes, answers: Answers, progress: Progress = lambda share: None
) -> Plan:
    if not handover.is_handover(data):
        try:
            return plan_sheet(db, data, datetime.date.today(), answers, progress)
        except NoTableError:
            if not handover.holds_code(data):  # As a saved message would.
                raise
    return plan_handover(db, decode(data), progress)
