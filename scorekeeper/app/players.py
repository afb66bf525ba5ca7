"""Who a name stands for, and making one player of two spellings."""

from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from ..jazz import edits
from ..jazz.errors import NotFoundError, RuleError
from ..jazz.match import Match
from ..jazz.names import clean_name, name_key
from ..store import matches, players, roster
from ..store.connection import writing
from ..store.roster import Merge
from .changing import change


def as_known(db: Database, typed: Sequence[str]) -> list[str]:
    """Each name as its player is shown, in whatever case it was typed."""
    return [roster.spelling(db, name) or name for name in map(clean_name, typed)]


def shown_name(db: Database, name: str) -> str:
    """A spelling that has been merged away leads to the player that it became."""
    for candidate in (name, roster.merged_spellings(db).get(name_key(name), "")):
        if players.has_played(db, candidate):
            return roster.spelling(db, candidate) or candidate
    raise NotFoundError("no_such_player")


def merge(db: Database, name: str, into: str) -> None:
    """Rename `name` to `into` in every match, and in those that are imported later."""
    with writing(db):
        name, into = shown_name(db, name), shown_name(db, into)
        if name == into:
            return
        found = [matches.load(db, each, even_deleted=True) for each in players.match_ids(db, name)]
        for match in found:
            if _has(match, into) and not match.deleted:
                raise RuleError("sat_together", name=name, other=into, date=match.date)
        roster.forget_merge(db, into)
        earlier = roster.merge_of(db, name)
        _rename(db, Merge(name, into, earlier.renamed if earlier else {}), into, found)


def apply_merges(db: Database, arrived: Sequence[Match]) -> None:
    """Give matches that have just come in the names that their players now have."""
    for key, into in roster.merged_spellings(db).items():
        if merge := roster.merge_of(db, key):
            _rename(db, merge, into, [match for match in arrived if _has(match, merge.name)])


def part(db: Database, name: str) -> None:
    """Undo the merge of `name`. A seat that has been given another name since is left alone."""
    with writing(db):
        if not (merge := roster.merge_of(db, name)):
            return
        now_called = {name_key(merge.into), name_key(roster.merged_spellings(db)[name_key(name)])}
        for match_id, (origin, spelling) in merge.renamed.items():
            match = matches.find(db, match_id, even_deleted=True)
            if match and not _has(match, spelling):
                seat = match.seating.index(origin)
                if name_key(match.players[seat]) in now_called:
                    _rename_seat(db, match, seat, spelling)
        roster.forget_merge(db, name)


def _rename(db: Database, merge: Merge, into: str, found: Iterable[Match]) -> None:
    for match in (matches.load(db, each.id, even_deleted=True) for each in found):
        if not _has(match, into):
            seat = [name_key(each) for each in match.players].index(name_key(merge.name))
            merge.renamed[match.id] = match.seating[seat], match.players[seat]
            _rename_seat(db, match, seat, into)
    roster.save_merge(db, merge)


def _rename_seat(db: Database, match: Match, seat: int, name: str) -> None:
    names = [name if at == seat else each for at, each in enumerate(match.players)]
    change(db, match.id, lambda stored: edits.rename(stored, names), even_deleted=True)


def _has(match: Match, name: str) -> bool:
    return name_key(name) in map(name_key, match.players)
