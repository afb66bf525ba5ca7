"""Release 2.0's stake, seasons and merges as versions, with the same ids on every copy."""

import datetime
import json

from sqlite_utils import Database

from ..club.spellings import Spellings
from ..formats.facts import Kind, field_of
from ..jazz.names import name_key
from ..sync.fields import NAMES
from ..sync.versions import Source, Version
from . import facts, settings, versions


def write_facts(db: Database) -> None:
    amount, unit = json.loads(settings.read(db, "stake") or '[0, ""]')
    stated = {field_of(Kind.STAKE, datetime.date.min): f"{amount} {unit}".strip()} if amount else {}
    for name, first, last in db.execute("SELECT name, first, last FROM seasons ORDER BY name"):
        stated[field_of(Kind.SEASON, name)] = f"{first} {last}"
    entered: dict[tuple[str, int], str] = {}
    merges = db.execute("SELECT name, into_name, renamed FROM merges ORDER BY rowid").fetchall()
    for name, into, renamed in merges:
        if name_key(name) != name_key(into):
            stated[field_of(Kind.NAME, name)] = into
            for match_id, (origin, spelling) in json.loads(renamed).items():
                entered.setdefault((match_id, origin), spelling)
    facts.add(db, [Version.of(*each, (), Source.MIGRATED.value, 0) for each in stated.items()])
    spellings = facts.spellings(db)
    for (match_id, origin), spelling in entered.items():
        _mark_as_merged(db, match_id, NAMES[origin], spelling, spellings)


def _mark_as_merged(
    db: Database, match_id: str, field: str, spelling: str, spellings: Spellings
) -> None:
    """A merge then looked like a name that was typed. Said again as a merge, it can be undone."""
    log = versions.load(db, match_id)
    live = log.live(field)
    if len(live) != 1 or name_key(live[0].value) != name_key(spellings.player(spelling)):
        return
    was = Version.of(field, spelling, [live[0].id], Source.PLAYER.value, live[0].at)
    now = Version.of(field, live[0].value, [was.id], Source.MERGE.value, live[0].at)
    query = "INSERT INTO versions SELECT seq, ?, ?, ?, ?, ?, ?, ?, last_revision FROM matches"
    for position, version in enumerate((was, now), start=len(log)):
        db.execute(f"{query} WHERE id = ?", [position, *versions.columns_of(version), match_id])
