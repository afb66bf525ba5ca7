"""Importing a CSV file: all of it, or nothing."""

import datetime
from functools import partial

from sqlite_utils import Database

from ..formats.csv_matches import Progress, read_matches
from ..formats.problems import Problem
from ..jazz.match import Match
from ..store import games, matches
from ..store.connection import reading, writing
from .changing import change, create
from .import_plan import Plan, plan_import


def import_file(
    db: Database,
    data: bytes,
    today: datetime.date,
    *,
    preview: bool = False,
    progress: Progress = lambda share: None,
) -> Plan:
    problems: list[Problem] = []
    file_matches = read_matches(data, problems, lambda share: progress(share / 3))
    with reading(db) if preview else writing(db):
        find = partial(matches.find, db, even_deleted=True)
        plan = plan_import(
            file_matches, problems, find, today, lambda share: progress((1 + share) / 3)
        )
        for done, (stored, match) in enumerate([] if preview else plan.additions):
            progress((2 + done / len(plan.additions)) / 3)
            if not stored or len(match.hands) > len(stored.hands):
                games.discard(db, match.id)
            if stored:
                change(db, match.id, partial(_replaced_by, match), even_deleted=True)
            else:
                create(db, match)
    return plan


def _replaced_by(imported: Match, _stored: Match) -> Match:
    return imported
