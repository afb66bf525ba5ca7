"""Which stored match each match of a sheet is. An id tells only while nothing in it was mended."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from ...formats.sheets.findings import Findings
from ...formats.sheets.reader import FileMatch
from ...formats.sheets.spelling import differ_by_a_letter
from ...jazz.errors import ConflictError
from ...jazz.match import Match
from ...jazz.names import name_key
from ...jazz.seats import Seating
from ...store import candidates, versions
from .likeness import OF_POINTS, Likeness, Stored, compare, counts_of

_MOST_CANDIDATES = 40
_LAST_DAY = datetime.date.max.toordinal()


class Pair(NamedTuple):
    stored_id: str
    seats: Seating
    """For each seat in the file, that player's seat in the stored match."""


class _Offer(NamedTuple):
    rank: tuple[object, ...]
    at: int
    pair: Pair
    is_sure: bool
    is_plain: bool
    """There is nothing to tell the player about the pairing itself."""


def days_around(date: datetime.date) -> list[datetime.date]:
    days = (date.toordinal() + step for step in (0, -1, 1))
    return [datetime.date.fromordinal(day) for day in days if 1 <= day <= _LAST_DAY]


class Pairing:
    def __init__(self, db: Database, found: list[FileMatch], merged: Mapping[str, str]) -> None:
        self._db, self._found, self._merged = db, found, merged
        self._taken: set[str] = set()
        self._load = lru_cache(maxsize=256)(self._load_afresh)

    def pairs(self, findings: Findings) -> dict[int, Pair]:
        """By the match's place in the list. The likeliest pairs are made first."""
        pairs: dict[int, Pair] = {}
        for at, each in enumerate(self._found):
            if pair := self._by_id(each, findings):
                pairs[at] = pair
                self._taken.add(pair.stored_id)
        offers = [
            offer
            for at, each in enumerate(self._found)
            if at not in pairs and not each.is_exported
            for offer in self._offers(at, each)
        ]
        decided = set(pairs)
        for offer in sorted(offers, reverse=True):
            if offer.at not in decided and offer.pair.stored_id not in self._taken:
                decided.add(offer.at)
                if offer.is_plain or self._answer(offer, findings) == "update":
                    pairs[offer.at] = offer.pair
                    self._taken.add(offer.pair.stored_id)
        return pairs

    def _by_id(self, each: FileMatch, findings: Findings) -> Pair | None:
        stored = self._load(each.match.id)
        if stored is None:
            return None
        likeness = self._compare(each.match, stored)
        if not each.is_exported:
            is_same = likeness and not likeness.differing and stored.match.id not in self._taken
            return Pair(stored.match.id, likeness.seats) if likeness and is_same else None
        # Names may have been changed since the export, if a hand can vouch for the match.
        if likeness and (
            len(likeness.strangers) < 2 or likeness.weight > 0 or not each.match.hands
        ):
            return Pair(stored.match.id, likeness.seats)
        date, names = stored.match.date, ", ".join(stored.match.players)
        error = ConflictError("stored_players_differ", date=date, names=names)
        findings.refuse(each.places[0], error)
        return None

    def _offers(self, at: int, each: FileMatch) -> Iterator[_Offer]:
        match = each.match
        for stored in filter(None, map(self._load, self._candidates(each))):
            likeness = None if stored.match.id in self._taken else self._compare(match, stored)
            if likeness is None or (is_sure := _verdict(each, stored.match, likeness)) is None:
                continue
            days_off = abs(match.date - stored.match.date).days * each.has_date
            is_plain = is_sure and not (likeness.strangers or days_off)
            is_plain = is_plain and 2 * likeness.differing < likeness.shared
            rank = (is_sure, likeness.weight, not stored.match.deleted, -days_off, -at)
            yield _Offer(rank, at, Pair(stored.match.id, likeness.seats), is_sure, is_plain)

    def _answer(self, offer: _Offer, findings: Findings) -> str:
        stored = self._load(offer.pair.stored_id)
        return findings.choose(
            *(self._found[offer.at].places[0], "stored", "like_stored"),
            guess="update" if offer.is_sure else None,
            match=stored and stored.match,
        )

    def _candidates(self, each: FileMatch) -> list[str]:
        match, index = each.match, self._index
        ids = [match.id, *each.former_ids]
        if each.has_date:
            days = days_around(match.date)
            ids += (one for day in days for one in candidates.ids_on(self._db, day))
        table = [] if each.has_date else [_table(match)]
        for mark in (*_marks(match), *table) if index else ():
            free = (one for one in index.get(mark, ()) if one not in self._taken)
            ids += islice(free, _MOST_CANDIDATES)
        return [one for one in dict.fromkeys(ids) if one not in self._taken]

    @cached_property
    def _index(self) -> dict[object, list[str]]:
        """Finds a match whose date has been mended, or was never given."""
        tables = {each.match.players for each in self._found if not each.is_exported}
        keys = {key for table in tables for name in table for key in self._keys(name)}
        index = defaultdict(list)
        for match in candidates.with_any_of(self._db, keys):
            if match.id not in self._taken:
                for mark in (*_marks(match), _table(match)):
                    index[mark].append(match.id)
        return index

    def _compare(self, match: Match, stored: Stored) -> Likeness | None:
        if (match.kind, match.size) != (stored.match.kind, stored.match.size):
            return None
        return compare(match, list(map(self._keys, match.players)), stored)

    def _keys(self, name: str) -> set[str]:
        return {name_key(name), name_key(self._merged.get(name_key(name), name))}

    def _load_afresh(self, match_id: str) -> Stored | None:
        match = candidates.find(self._db, match_id)
        return Stored(match, versions.load(self._db, match.id)) if match else None


def _verdict(each: FileMatch, stored: Match, likeness: Likeness) -> bool | None:
    """True if they are surely one match, False if the player must say, and None if they are two."""
    match, weight, strangers = each.match, likeness.weight, likeness.strangers
    if match.id == stored.id:
        return weight >= 0 or (each.is_labelled and likeness.shared == 1)
    is_respelt = all(differ_by_a_letter(*names) for names in strangers)
    if len(strangers) > 1 and not is_respelt:
        return False if weight >= 3 * OF_POINTS else None
    is_identical = not likeness.differing and len(match.hands) == len(stored.hands)
    if each.has_date and match.date == stored.date:
        doubtful, sure = 0.0, 0.0 if is_identical else OF_POINTS
    elif not each.has_date or stored.date in days_around(match.date):
        doubtful, sure = 0.0 if not each.has_date else OF_POINTS / 2, 2 * OF_POINTS
    else:
        doubtful, sure = OF_POINTS, 2 * OF_POINTS
    if not is_respelt:
        doubtful, sure = OF_POINTS, 2 * OF_POINTS
    if weight <= 0 or weight < doubtful:
        return None
    return weight >= sure


def _marks(match: Match) -> Iterator[object]:
    """Each is the same for two copies of a match, in any seats, and rarely for two matches."""
    counts = counts_of(match)
    for start in (0, 2):
        points = [count.points for count in counts[start : start + 2]]
        if points and all(points):
            yield start, *(tuple(sorted(filter(None, each or ()))) for each in points)
    yield tuple(sorted(zip(*(count.scores for count in counts), strict=True)))


def _table(match: Match) -> frozenset[str]:
    return frozenset(map(name_key, match.players))
