"""Which stored match each match of a sheet is. Its id tells only until the sheet is mended."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from ...jazz.errors import ConflictError
from ...jazz.match import Match
from ...jazz.names import name_key
from ...jazz.seats import Seating
from ...sheets.findings import Findings
from ...sheets.reader import FileMatch
from ...store import matches
from ...sync.matching import Copy, Resemblance, Sameness, compare
from ...sync.renaming import follow_merges
from .twins import StoredCopies

_MOST_OF_A_MARK = 40


class Pair(NamedTuple):
    stored_id: str
    origins: Seating
    """For each seat in the file, that player's origin in the stored match."""
    is_unchanged: bool = False


class _Offer(NamedTuple):
    rank: tuple[object, ...]
    at: int
    pair: Pair
    is_sure: bool
    is_plain: bool
    """There is nothing to tell the player about the pairing itself."""


class Pairing:
    def __init__(self, db: Database, found: list[FileMatch], new_names: Mapping[str, str]) -> None:
        self._db, self._found, self._new_names = db, found, new_names
        self.stored = StoredCopies(db)
        self.taken: set[str] = set()
        self.declined: set[str] = set()
        """Stored matches that the player has said are not in the sheet."""

    def pairs(self, findings: Findings) -> dict[int, Pair]:
        """By the match's place in the list. The likeliest pairs are made first."""
        pairs: dict[int, Pair] = {}
        for at, each in enumerate(self._found):
            if pair := self._by_id(each, findings):
                pairs[at] = pair
                self.taken.add(pair.stored_id)
        offers = [
            offer
            for at, each in enumerate(self._found)
            if at not in pairs and not each.is_exported
            for offer in self._offers(at, each)
        ]
        decided = set(pairs)
        for offer in sorted(offers, reverse=True):
            if offer.at not in decided and offer.pair.stored_id not in self.taken:
                decided.add(offer.at)
                if offer.is_plain or self._answer(offer, findings) == "update":
                    pairs[offer.at] = offer.pair
                    self.taken.add(offer.pair.stored_id)
                else:
                    self.declined.add(offer.pair.stored_id)
        return pairs

    def copy_of(self, match: Match) -> Copy:
        """A player whose spelling has been merged has both names in it."""
        copy = Copy.of(match)
        follow_merges(copy.log, self._new_names, self._new_names.keys(), 0)
        return copy

    def _by_id(self, each: FileMatch, findings: Findings) -> Pair | None:
        here = matches.find(self._db, each.match.id)
        if here and here.id not in self.taken and _content(here) == _content(each.match):
            return Pair(here.id, here.seating, is_unchanged=True)
        if not (stored := self.stored.find(each.match.id)):
            return None
        found = compare(stored, self.copy_of(each.match))
        if not each.is_exported:
            is_same = found and not found.differing and stored.id not in self.taken
            return Pair(stored.id, found.origins) if found and is_same else None
        # Names may have been changed since the export, if a hand can vouch for the match.
        if found and (len(found.strangers) < 2 or found.evidence > 0 or not each.match.hands):
            return Pair(stored.id, found.origins)
        date, names = stored.match.date, ", ".join(stored.match.players)
        error = ConflictError("stored_players_differ", date=date, names=names)
        findings.refuse(each.places[0], error)
        return None

    def _offers(self, at: int, each: FileMatch) -> Iterator[_Offer]:
        candidates = filter(None, map(self.stored.find, self._candidates(each)))
        candidates_left = [stored for stored in candidates if stored.id not in self.taken]
        copy = self.copy_of(each.match) if candidates_left else None
        for stored in candidates_left:
            found = copy and compare(stored, copy)
            days = abs(each.match.date - stored.match.date).days if each.has_date else None
            if found and (sameness := _sameness(each, stored, found, days)):
                is_sure = sameness is Sameness.SURE
                is_plain = not (found.strangers or days) and 2 * found.differing < found.shared
                rank = is_sure, not stored.match.deleted, found.evidence, -(days or 0), -at
                yield _Offer(
                    rank, at, Pair(stored.id, found.origins), is_sure, is_sure and is_plain
                )

    def _answer(self, offer: _Offer, findings: Findings) -> str:
        place, stored = self._found[offer.at].places[0], self.stored.find(offer.pair.stored_id)
        guess, match = "update" if offer.is_sure else None, stored and stored.match
        return findings.choose(place, "stored", "like_stored", guess=guess, match=match)

    def _candidates(self, each: FileMatch) -> list[str]:
        match, index = each.match, self._index
        ids = [match.id, *each.former_ids]
        ids += self.stored.ids_near(match.date) if each.has_date else []
        table = [] if each.has_date else [_table(match)]
        for mark in (*_marks(match), *table) if index else ():
            free = (one for one in index.get(mark, ()) if one not in self.taken)
            ids += islice(free, _MOST_OF_A_MARK)
        return [one for one in dict.fromkeys(ids) if one not in self.taken]

    @cached_property
    def _index(self) -> dict[object, list[str]]:
        """Finds a match whose date has been mended, or was never given."""
        keys = set().union(*(_table(each.match) for each in self._found if not each.is_exported))
        keys |= {name_key(name) for key, name in self._new_names.items() if key in keys}
        index = defaultdict(list)
        for match in matches.with_any_of(self._db, keys):
            if match.id not in self.taken:
                for mark in (*_marks(match), _table(match)):
                    index[mark].append(match.id)
        return index


def _content(match: Match) -> tuple[object, ...]:
    entries = [hand.entry for hand in match.hands]
    return (
        match.date,
        match.players,
        match.kind,
        match.rules,
        match.status,
        match.first_dealer,
        entries,
    )


def _sameness(each: FileMatch, stored: Copy, found: Resemblance, days: int | None) -> Sameness:
    if each.match.id != stored.id:
        may_be_false_start = stored.match.deleted and found.shared < len(each.match.hands)
        return min(found.sameness(days), Sameness.MAYBE if may_be_false_start else Sameness.SURE)
    # The two have the same players and date, and the same label or first hand.
    is_sure = found.evidence >= 0 or (each.is_labelled and found.shared == 1)
    return Sameness.SURE if is_sure else Sameness.MAYBE


def _marks(match: Match) -> Iterator[object]:
    """Each is the same for two copies of a match, in any seats, and rarely for two matches."""
    for start in (0, 2):
        rows = match.rows[start : start + 2]
        if rows and all(row.verdict.condition for row in rows):
            yield start, *(tuple(sorted(filter(None, row.points))) for row in rows)
    yield tuple(sorted(zip(*(row.scores for row in match.rows), strict=True)))


def _table(match: Match) -> frozenset[str]:
    return frozenset(map(name_key, match.players))
