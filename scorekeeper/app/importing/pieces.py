"""Stored matches that are only pieces of a sheet's matches, left by an earlier reading of it."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from sqlite_utils import Database

from ...formats.sheets.reader import FileMatch
from ...jazz.match import Match
from ...jazz.names import name_key
from ...store import candidates, versions
from ...sync.versions import DERIVED, MIGRATED
from .likeness import counts_of
from .pairing import days_around


def leftover_pieces(db: Database, mended: list[FileMatch], paired: Collection[str]) -> list[Match]:
    """Those of the same evening of which every hand is in one of the `mended` matches, and in
    which no player has changed anything."""
    offered: dict[str, list[Match]] = defaultdict(list)
    for each in mended:
        near = (one for day in days_around(each.match.date) for one in candidates.ids_on(db, day))
        for match_id in {*each.former_ids, *near}.difference(paired):
            offered[match_id].append(each.match)
    found = ((candidates.find(db, match_id), offered[match_id]) for match_id in sorted(offered))
    return [
        piece
        for piece, wholes in found
        if piece
        and piece.id not in paired
        and _is_within(piece, wholes)
        and _is_untouched(db, piece)
    ]


def _is_within(piece: Match, wholes: list[Match]) -> bool:
    keys = set(map(name_key, piece.players))
    alike = (each for each in wholes if len(keys - set(map(name_key, each.players))) < 2)
    hands = {points for each in alike for points in _points(each) if points}
    return bool(piece.hands) and not piece.deleted and hands.issuperset(_points(piece))


def _points(match: Match) -> Iterator[object]:
    return (count.points for count in counts_of(match))


def _is_untouched(db: Database, match: Match) -> bool:
    return all(
        each.salt == DERIVED or (each.salt == MIGRATED and not each.parents)
        for each in versions.load(db, match.id)
    )
