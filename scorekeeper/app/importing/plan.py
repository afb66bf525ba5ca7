"""What a file will do to the matches and the club's facts. The preview shows this plan."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...club.accounts import Paid, noted_twice
from ...formats import facts
from ...formats.facts import Fact
from ...formats.text_files import Location, Note
from ...jazz.match import Match
from ...store.saving import Rows
from ...sync.deletions import Deletion
from ...sync.history import Difference
from ...sync.versions import Log, Version
from ..accounts import with_todays_names

# The rest are offered under Standings.
_MAX_PAIRS_OFFERED = 20


class FactChange(NamedTuple):
    fact: Fact
    is_gone: bool


class NewFacts(NamedTuple):
    versions: tuple[Version, ...] = ()
    changes: tuple[FactChange, ...] = ()
    noted_twice: tuple[tuple[Paid, Paid], ...] = ()
    """Pairs of payments that these versions bring together."""

    @property
    def has_names(self) -> bool:
        return any(each.field.startswith(facts.FactKind.NAME) for each in self.versions)


def new_facts(ours: Log, both: Log) -> NewFacts:
    added = tuple(each for each in both if each.id not in ours.by_id)
    facts.require_room(len(both))
    known = _noted_twice(ours)
    twice = [pair for key, pair in _noted_twice(both).items() if key not in known]
    return NewFacts(added, tuple(changes_between(ours, both)), tuple(twice[:_MAX_PAIRS_OFFERED]))


def changes_between(before: Log, after: Log) -> list[FactChange]:
    """In the fields of which `after` has versions that `before` lacks."""
    changes = []
    for field in dict.fromkeys(each.field for each in after if each.id not in before.by_id):
        old, new = facts.current(before, field), facts.current(after, field)
        known = set(old)
        changes += [FactChange(each, False) for each in new if each not in known]
        changes += [FactChange(each, True) for each in old[:1] if not new]
    return changes


def _noted_twice(log: Log) -> dict[str, tuple[Paid, Paid]]:
    paid = with_todays_names(facts.payments(log), facts.spellings(log).player)
    return {f"{first.id} {second.id}": (first, second) for first, second in noted_twice(paid)}


class ImportStatus(Enum):
    NEW = auto()
    CHANGED = auto()
    DELETED = auto()
    JOINED = auto()
    KNOWN = auto()
    STAYS_DELETED = auto()
    COMES_DELETED = auto()


@dataclass(slots=True)
class ImportedMatch:
    """One match of the file."""

    match_id: str
    status: ImportStatus = ImportStatus.KNOWN
    hands: int = 0
    """How many the file has."""
    new_hands: int = 0
    is_disputed: bool = False
    twin_id: str | None = None
    """A match here that is surely the same one, kept separately."""
    place: Location | None = None
    notes: tuple[Note, ...] = ()
    kept: tuple[Difference, ...] = ()
    """Where a sheet has an old value."""

    @property
    def needs_a_look(self) -> bool:
        is_plain = self.status in (ImportStatus.NEW, ImportStatus.KNOWN) and not self.is_disputed
        return not is_plain or bool(self.twin_id or self.notes or self.kept)


class MatchPreview(NamedTuple):
    item: ImportedMatch
    before: Match | None
    after: Match
    differences: list[Difference]
    twin: Match | None


class Write(NamedTuple):
    seen: str | None
    """The match's version tag when the rows were worked out; None if it was not here."""
    rows: Rows


@dataclass
class Plan:
    is_of_sheet: bool = False
    imported: list[ImportedMatch] = dataclasses.field(default_factory=list)
    previews: list[MatchPreview] = dataclasses.field(default_factory=list)
    """The first of them in full, and first of all those that need a look."""
    notes: list[Note] = dataclasses.field(default_factory=list)
    """Those that belong to none that is shown."""
    notes_left_out: int = 0
    assumptions: Counter[str] = dataclasses.field(default_factory=Counter)
    """For each thing that a sheet left unsaid, in how many new matches."""
    writes: dict[str, Write] = dataclasses.field(default_factory=dict)
    deletions: dict[str, Deletion] = dataclasses.field(default_factory=dict)
    """Of matches that are not here."""
    club: NewFacts = dataclasses.field(default_factory=NewFacts)

    @property
    def has_news(self) -> bool:
        return bool(self.writes or self.deletions or self.club.versions)

    @property
    def statuses(self) -> Counter[ImportStatus]:
        return Counter(each.status for each in self.imported)

    @property
    def only_match(self) -> str | None:
        """The id of the match to open afterwards, if there is just one."""
        there = [
            each
            for each in self.imported
            if each.status in (ImportStatus.NEW, ImportStatus.CHANGED, ImportStatus.KNOWN)
        ]
        return there[0].match_id if len(there) == 1 else None
