"""Which stored match each match of a sheet is. Where that is not certain, the player is asked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from ...formats.ids import id_from_content
from ...jazz.errors import ConflictError
from ...jazz.match import Match, Row
from ...jazz.names import name_key
from ...jazz.seats import Seating
from ...sheets.comparison import Comparison
from ...sheets.findings import Findings
from ...sheets.reader import FileMatch
from ...store import matches
from ...sync.matching import Copy, Likeness, compare
from ...sync.renaming import follow_merges
from .twins import StoredCopies

_MAX_OF_A_MARK = 40


class Pair(NamedTuple):
    stored_id: str
    origins: Seating
    """For each seat in the file, that player's origin in the stored match."""
    is_unchanged: bool = False
    is_replaced: bool = False
    """The player has said that the file's match replaces the stored one."""


class _Candidate(NamedTuple):
    rank: tuple[object, ...]
    at: int
    pair: Pair
    is_certain: bool


class Pairing:
    def __init__(self, db: Database, found: list[FileMatch], new_names: Mapping[str, str]) -> None:
        self._db, self._found, self._new_names = db, found, new_names
        self._stored, self._taken = StoredCopies(db), set[str]()

    def pairs(self, findings: Findings) -> dict[int, Pair]:
        """By the match's place in the list. The likeliest pairs are made first."""
        pairs: dict[int, Pair] = {}
        for at, each in enumerate(self._found):
            if pair := self._unchanged(each) or self._by_id(each, findings):
                pairs[at] = pair
                self._taken.add(pair.stored_id)
        candidates = [
            candidate
            for at, each in enumerate(self._found)
            if at not in pairs and not each.is_exported
            for candidate in self._candidates(at, each)
        ]
        decided = set(pairs)
        for _, at, pair, is_certain in sorted(candidates, reverse=True):
            if at not in decided and pair.stored_id not in self._taken:
                decided.add(at)
                if is_certain or self._ask(self._found[at], pair, findings) == "update":
                    pairs[at] = pair._replace(is_replaced=not is_certain)
                    self._taken.add(pair.stored_id)
        for at, pair in pairs.items():
            if not pair.is_unchanged:
                self._note_second_part(self._found[at], pair, findings)
        return pairs

    def comparison(self, each: FileMatch, pair: Pair) -> Comparison:
        stored = self._stored.find(pair.stored_id)
        assert stored
        return Comparison(each, stored, pair.origins, self._new_names)

    def _unchanged(self, each: FileMatch) -> Pair | None:
        """Spares the comparison of a file that has come before."""
        here = matches.find(self._db, each.match.id)
        if here and here.id not in self._taken and _content(here) == _content(each.match):
            return Pair(here.id, here.seating, is_unchanged=True)
        return None

    def _by_id(self, each: FileMatch, findings: Findings) -> Pair | None:
        if not (each.is_exported and (stored := self._stored.find(each.match.id))):
            return None
        found = compare(stored, self._copy_of(each.match))
        # Names may have been changed since the export, if a hand can vouch for the match.
        if found and (found.strangers < 2 or found.equal or not each.match.hands):
            return Pair(stored.id, found.origins)
        date, names = stored.match.date, ", ".join(stored.match.players)
        error = ConflictError("stored_players_differ", date=date, names=names)
        findings.refuse(each.places[0], error)
        return None

    def _candidates(self, at: int, each: FileMatch) -> Iterator[_Candidate]:
        own_ids = list(self._ids_from_content(each.match))
        ids = dict.fromkeys([*own_ids, *self._ids_to_look_at(each)])
        others = {e.id: e for e in map(self._stored.find, ids) if e and e.id not in self._taken}
        copy = self._copy_of(each.match) if others else None
        for stored in others.values():
            if not (likeness := copy and compare(stored, copy)):
                continue
            pair, is_own = Pair(stored.id, likeness.origins), stored.id in own_ids
            days = abs(each.match.date - stored.match.date).days if each.has_date else None
            is_certain = self._is_certain(at, pair, likeness, is_own)
            if is_certain or is_own or likeness.may_be_one_match(days):
                is_there = not stored.match.deleted
                rank = is_there or is_certain, likeness.equal, is_certain, is_there, is_own, -at
                yield _Candidate(rank, at, pair, is_certain)

    def _is_certain(self, at: int, pair: Pair, likeness: Likeness, is_own: bool) -> bool:
        """The same players and date, and no hand that differs."""
        each = self._found[at]
        if likeness.strangers or not (each.has_date or is_own or likeness.equal_points):
            return False
        comparison = self.comparison(each, pair)
        stored = comparison.stored
        if comparison.differences or (stored.deleted and comparison.added):
            return False
        # The file may now make two matches of the stored one.
        following = [row for one in self._found[at + 1 : at + 2] for row in one.match.rows[:1]]
        lacking = stored.rows[len(each.match.hands) :][:1]
        return not (following and lacking and _points(following[0]) == _points(lacking[0]) != ())

    def _ask(self, each: FileMatch, pair: Pair, findings: Findings) -> str:
        comparison = self.comparison(each, pair)
        return findings.choose(
            each.places[0],
            "stored",
            "like_deleted" if comparison.stored.deleted else "like_stored",
            match=comparison.stored,
            differences=comparison.side_by_side,
        )

    def _note_second_part(self, each: FileMatch, pair: Pair, findings: Findings) -> None:
        """The file may now make one match of two that are stored."""
        stored = matches.load(self._db, pair.stored_id, even_deleted=True)
        further = list(map(_points, each.match.rows[len(stored.hands) :][:2]))
        near = self._stored.ids_near(stored.date) if further and all(further) else ()
        for other in (matches.find(self._db, one) for one in near if one not in self._taken):
            if other and list(map(_points, other.rows[: len(further)])) == further:
                findings.note(each.places[len(stored.hands)], "hands_stored_too", match=other)

    def _copy_of(self, match: Match) -> Copy:
        """A player whose spelling has been merged has both names in it."""
        copy = Copy.of(match)
        follow_merges(copy.log, self._new_names, self._new_names.keys(), 0)
        return copy

    def _ids_from_content(self, match: Match) -> Iterator[str]:
        """Of the stored matches that came from a sheet and began as this one does."""
        match_id = match.id
        while matches.state(self._db, match_id):
            yield match_id
            match_id = id_from_content(match_id)

    def _ids_to_look_at(self, each: FileMatch) -> list[str]:
        match, index = each.match, self._index
        ids = list(self._stored.ids_near(match.date)) if each.has_date else []
        table = [] if each.has_date else [_table(match)]
        for mark in (*_marks(match), *table) if index else ():
            free = (one for one in index.get(mark, ()) if one not in self._taken)
            ids += islice(free, _MAX_OF_A_MARK)
        return [one for one in ids if one not in self._taken]

    @cached_property
    def _index(self) -> dict[object, list[str]]:
        """Finds a match whose date has been mended, or was never given."""
        keys = set().union(*(_table(each.match) for each in self._found if not each.is_exported))
        keys |= {name_key(name) for key, name in self._new_names.items() if key in keys}
        index = defaultdict(list)
        for match in matches.with_any_of(self._db, keys):
            if match.id not in self._taken:
                for mark in (*_marks(match), _table(match)):
                    index[mark].append(match.id)
        return index


def _content(match: Match) -> tuple[object, ...]:
    heading = match.date, match.players, match.kind, match.rules, match.status, match.first_dealer
    return heading, match.present, match.friendly, [hand.entry for hand in match.hands]


def _marks(match: Match) -> Iterator[object]:
    """Each is the same for two copies of a match, in any seats, and rarely for two matches."""
    for start in (0, 2):
        rows = match.rows[start : start + 2]
        if rows and all(row.verdict.condition for row in rows):
            yield start, *map(_points, rows)
    yield tuple(sorted(zip(*(row.scores for row in match.rows), strict=True)))


def _points(row: Row) -> tuple[int, ...]:
    return tuple(sorted(filter(None, row.points)))


def _table(match: Match) -> frozenset[str]:
    return frozenset(map(name_key, match.players))
