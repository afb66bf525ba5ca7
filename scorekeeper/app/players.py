"""Making one player of two spellings."""

from collections.abc import Sequence

from sqlite_utils import Database

from ..jazz import edits
from ..jazz.errors import RuleError
from ..jazz.match import Match
from ..jazz.names import clean_players, name_key
from ..store import players, roster
from ..store.connection import writing
from .changing import change


def merge(db: Database, name: str, into: str) -> None:
    """Rename `name` to `into` in every match."""

    def rename(match: Match) -> Match:
        keys = [name_key(each) for each in match.players]
        if name_key(into) in keys and name_key(into) != name_key(name):
            raise RuleError("sat_together", name=name, other=into, date=match.date)
        renamed = tuple(
            into if name_key(each) == name_key(name) else each for each in match.players
        )
        return edits.rename(match, renamed)

    with writing(db):
        for match_id in players.match_ids(db, name):
            change(db, match_id, rename)


def as_known(db: Database, typed: Sequence[str]) -> list[str]:
    """Each name as its player is shown, in whatever case it was typed."""
    return [roster.spelling(db, name) or name for name in clean_players(typed)]
