"""Writing a plan, with the lock held as briefly as can be."""

from collections.abc import Iterable

from sqlite_utils import Database

from ...store import deletions, facts, matches, saving
from ...store.connection import writing
from ...sync.matching import Copy
from ...sync.versions import Log
from ..players import follow_spellings
from .plan import Plan
from .planning import Planner


def apply(db: Database, plan: Plan) -> None:
    """A match that has changed since the plan was made is planned again."""
    with writing(db):
        overtaken, earlier = [], facts.spellings(db).new_names
        facts.add(db, plan.club.versions)
        for match_id, (seen, rows) in plan.writes.items():
            state = matches.state(db, match_id)
            if seen == (state and state.version):
                saving.write(db, rows)
            else:
                overtaken.append(Copy(match_id, Log(rows.log)))
        if overtaken:
            bring_in(db, overtaken)
        deletions.save(db, plan.deletions.values())
        if plan.club.has_names:
            follow_spellings(db, earlier)


def bring_in(db: Database, copies: Iterable[Copy], club: Log | None = None) -> None:
    """Plan and write in one transaction, where no other writer waits long."""
    with writing(db):
        planner = Planner(db)
        planner.add_facts(club or Log())
        for copy in copies:
            planner.add(copy)
        apply(db, planner.finished())
