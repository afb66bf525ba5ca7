"""Making one player of two spellings."""

from sqlite_utils import Database

from ..jazz import edits
from ..jazz.errors import RuleError
from ..jazz.match import Match
from ..jazz.names import name_key
from ..jazz.seats import trio
from ..store import players
from ..store.connection import writing
from .changing import change


def merge(db: Database, name: str, into: str) -> None:
    """Rename `name` to `into` in every match."""

    def rename(match: Match) -> Match:
        keys = [name_key(each) for each in match.players]
        if name_key(into) in keys and name_key(into) != name_key(name):
            raise RuleError("sat_together", name=name, other=into, date=match.date)
        renamed = trio(into if name_key(each) == name_key(name) else each for each in match.players)
        return edits.rename(match, renamed)

    with writing(db):
        for match_id in players.match_ids(db, name):
            change(db, match_id, rename)
