"""Telling a sheet from a hand-over."""

import datetime

from sqlite_utils import Database

from ...formats import handover
from ...formats.text_files import Progress, decode
from ...sheets.findings import Answers
from ...sheets.reader import BINARY_STARTS
from .from_handover import plan_handover
from .from_sheet import plan_sheet
from .plan import Plan


def plan_file(
    db: Database, data: bytes, answers: Answers, progress: Progress = lambda share: None
) -> Plan:
    """A hand-over may stand in a saved message, with text around it."""
    if not data.startswith(BINARY_STARTS) and handover.holds_code(text := decode(data)):
        return plan_handover(db, text, progress)
    return plan_sheet(db, data, datetime.date.today(), answers, progress)
