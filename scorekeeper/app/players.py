"""Who a name stands for, who is a member, renaming a player, and merging two spellings."""

import datetime
from collections.abc import Iterable, Mapping, Sequence

from sqlite_utils import Database

from ..formats.facts import FactKind, Guest, field_of
from ..jazz.errors import ConflictError, NotFoundError, RuleError
from ..jazz.match import Match
from ..jazz.names import clean_name, name_key
from ..store import matches, players, results, saving, versions
from ..store.connection import write_transaction
from ..store.facts import guests, spellings
from ..store.facts import load as load_facts
from ..sync.renaming import follow_merges
from ..sync.versions import Source
from . import facts
from .changing import now

_MATCHES_SEARCHED_FOR_NAMES = 40


def as_known(db: Database, typed: Sequence[str]) -> list[str]:
    """Each name as its player is shown, in whatever case or old spelling it was typed."""
    names = map(spellings(db).player, map(clean_name, typed))
    return [players.spelling(db, name) or name for name in names]


def recent_players(db: Database, limit: int) -> list[str]:
    """The members, from whoever played last."""
    tables = matches.tables_before(db, datetime.date.max, _MATCHES_SEARCHED_FOR_NAMES)
    names = members_among(db, (name for table in tables for name in table))
    return [players.spelling(db, name) or name for name in names[:limit]]


def members_among(db: Database, names: Iterable[str]) -> list[str]:
    keys, by_key = set(guests(db).values()), {name_key(name): name for name in names}
    return [name for key, name in by_key.items() if key not in keys]


def set_member(db: Database, name: str, *, is_member: bool) -> None:
    with write_transaction(db):
        name = shown_name(db, name)
        for field, key in guests(db).items():
            if is_member and key == name_key(name):
                facts.remove(db, field)
        if not is_member:
            facts.save(db, Guest(name))


def was_merged(db: Database, spelling: str) -> bool:
    """Whether the name that `spelling` leads to was in use before. If not, that was a rename."""
    log = load_facts(db, FactKind.NAME)
    steps = (each for each in log if name_key(each.field.partition(" ")[2]) == name_key(spelling))
    # Release 2.0 had no renames, and noted no times.
    return any(
        e.source is Source.MIGRATED or versions.was_entered(db, e.value, e.at)
        for e in steps
        if e.value
    )


def shown_name(db: Database, name: str) -> str:
    """A spelling that has been merged away leads to the player that it became."""
    for candidate in (name, spellings(db).player(name)):
        if results.has_played(db, candidate):
            return players.spelling(db, candidate) or candidate
    raise NotFoundError("no_such_player")


def merge(db: Database, name: str, into: str) -> None:
    """Rename `name` to `into` in every match, and in those that come later."""
    with write_transaction(db):
        name, into = shown_name(db, name), shown_name(db, into)
        if name == into:
            return
        for match in matches.with_any_of(db, [name_key(name)]):
            if _has(match, name) and _has(match, into) and not match.deleted:
                raise RuleError("sat_together", name=name, other=into, date=match.date)
        _write_spellings(db, spellings(db).to_merge(name, into))


def rename(db: Database, name: str, new: str) -> str:
    """Gives the name that the player now has."""
    with write_transaction(db):
        name, new = shown_name(db, name), clean_name(new)
        holder = spellings(db).player(new)
        if name_key(holder) != name_key(name):
            if name_key(holder) != name_key(new):
                raise ConflictError("name_merged", name=new, other=holder)
            if results.has_played(db, new):
                raise ConflictError("name_taken", name=new)
        if new != name:
            _write_spellings(db, spellings(db).to_merge(name, new))
    return new


def unmerge(db: Database, name: str) -> None:
    """Undo the merge of `name`. A seat that has been given another name since is left alone."""
    with write_transaction(db):
        _write_spellings(db, spellings(db).to_part(name))


def _write_spellings(db: Database, changes: Mapping[str, str]) -> None:
    earlier = spellings(db).new_names
    for name, into in changes.items():
        facts.write(db, field_of(FactKind.NAME, name), into)
    follow_spellings(db, earlier)


def follow_spellings(db: Database, earlier: Mapping[str, str]) -> None:
    """After a change to the merged spellings, which until then led to the names in `earlier`."""
    merged = spellings(db)
    for key, name in merged.new_names.items():
        players.rename(db, key, name)
    leads = (*earlier.values(), *merged.new_names.values())
    for match_id in matches.ids_with_players(
        db, {*merged.known, *merged.new_names, *map(name_key, leads)}
    ):
        log = versions.load(db, match_id)
        if added := follow_merges(log, merged.new_names, merged.known, now()):
            saving.save(db, match_id, matches.load(db, match_id, even_deleted=True), log, added)


def _has(match: Match, name: str) -> bool:
    return name_key(name) in map(name_key, match.players)
