"""The one way in which a match is made or changed."""

from collections.abc import Callable

from sqlite_utils import Database

from ..jazz.match import Match
from ..store import matches, requests
from ..store.connection import writing

Edit = Callable[[Match], Match]


def create(db: Database, match: Match, key: str | None = None) -> Match:
    """A repeat of `key` makes nothing, and gets the match that the first request made."""
    with writing(db):
        if earlier := requests.match_of(db, key):
            return matches.load(db, earlier)
        matches.insert(db, match)
        requests.remember(db, key, match.id)
    return match


def change(
    db: Database, match_id: str, edit: Edit, key: str | None = None, *, even_deleted: bool = False
) -> Match:
    """Apply `edit` to the match as it stands. A repeat of `key` changes nothing."""
    with writing(db):
        before = matches.load(db, match_id, even_deleted=even_deleted)
        if requests.match_of(db, key):
            return before
        after = edit(before)
        if after != before:
            matches.save(db, before, after)
        requests.remember(db, key, match_id)
    return after
