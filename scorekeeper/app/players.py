"""Who a name stands for, and making one player of two spellings."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlite_utils import Database

from ..jazz import edits
from ..jazz.errors import NotFoundError, RuleError
from ..jazz.match import Match
from ..jazz.names import clean_name, name_key, seat_named
from ..jazz.seats import Seat
from ..store import matches, merges, players, results
from ..store.connection import writing
from ..store.merges import Merge
from .changing import change

_MATCHES_SEARCHED_FOR_NAMES = 40


def as_known(db: Database, typed: Sequence[str]) -> list[str]:
    """Each name as its player is shown, in whatever case it was typed."""
    return [players.spelling(db, name) or name for name in map(clean_name, typed)]


def recent_players(db: Database, limit: int) -> list[str]:
    tables = matches.tables_before(db, datetime.date.max, _MATCHES_SEARCHED_FOR_NAMES)
    names = {name_key(name): name for table in tables for name in table}
    return [players.spelling(db, name) or name for name in list(names.values())[:limit]]


def shown_name(db: Database, name: str) -> str:
    """A spelling that has been merged away leads to the player that it became."""
    for candidate in (name, merges.new_names(db).get(name_key(name), "")):
        if results.has_played(db, candidate):
            return players.spelling(db, candidate) or candidate
    raise NotFoundError("no_such_player")


def merge(db: Database, name: str, into: str) -> None:
    """Rename `name` to `into` in every match, and in those that are imported later."""
    with writing(db):
        name, into = shown_name(db, name), shown_name(db, into)
        if name == into:
            return
        found = [
            matches.load(db, each, even_deleted=True) for each in matches.ids_with_player(db, name)
        ]
        for match in found:
            if _has(match, into) and not match.deleted:
                raise RuleError("sat_together", name=name, other=into, date=match.date)
        merges.forget(db, into)
        earlier = merges.find(db, name)
        renamed = earlier.renamed if earlier else {}
        for match in (each for each in found if not _has(each, into)):
            seat = seat_named(match.players, name)
            renamed[match.id] = match.seating[seat], match.players[seat]
            _rename_seat(db, match, seat, into)
        merges.save(db, Merge(name, into, renamed))


def as_merged(match: Match, new_names: Mapping[str, str]) -> Match:
    """With the names that its players now have, except where two would then share one."""
    for seat, name in enumerate(match.players):
        if (into := new_names.get(name_key(name))) and not _has(match, into):
            match = replace(
                match, players=(*match.players[:seat], into, *match.players[seat + 1 :])
            )
    return match


def note_renamed(db: Database, name: str, origins: Mapping[str, Seat]) -> None:
    """So that the merge can be undone in these matches too. `origins` is by their ids."""
    if merge := merges.find(db, name):
        merge.renamed.update({match_id: (origin, name) for match_id, origin in origins.items()})
        merges.save(db, merge)


def part(db: Database, name: str) -> None:
    """Undo the merge of `name`. A seat that has been given another name since is left alone."""
    with writing(db):
        if not (merge := merges.find(db, name)):
            return
        now_called = {name_key(merge.into), name_key(merges.new_names(db)[name_key(name)])}
        for match_id, (origin, spelling) in merge.renamed.items():
            match = matches.find(db, match_id, even_deleted=True)
            if match and not _has(match, spelling):
                seat = match.seating.index(origin)
                if name_key(match.players[seat]) in now_called:
                    _rename_seat(db, match, seat, spelling)
        merges.forget(db, name)


def _rename_seat(db: Database, match: Match, seat: int, name: str) -> None:
    names = [name if at == seat else each for at, each in enumerate(match.players)]
    change(db, match.id, lambda stored: edits.rename(stored, names), even_deleted=True)


def _has(match: Match, name: str) -> bool:
    return name_key(name) in map(name_key, match.players)
