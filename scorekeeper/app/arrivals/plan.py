"""What a file will do, as the player is told and as it is written."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...formats.problems import Note, Place
from ...jazz.match import Match
from ...store.saving import Rows
from ...sync.deletions import Deletion
from ...sync.differences import Difference
from .club_facts import ClubNews


class Fate(Enum):
    NEW = auto()
    CHANGED = auto()
    DELETED = auto()
    JOINED = auto()
    KNOWN = auto()
    STAYS_DELETED = auto()
    COMES_DELETED = auto()


@dataclass(slots=True)
class Arrival:
    """One match of the file."""

    match_id: str
    fate: Fate = Fate.KNOWN
    hands: int = 0
    """How many the file has."""
    new_hands: int = 0
    is_disputed: bool = False
    twin_id: str | None = None
    """A match here that is surely the same one, kept separately."""
    place: Place | None = None
    notes: tuple[Note, ...] = ()
    kept: tuple[Difference, ...] = ()
    """Where a sheet has an old value."""

    @property
    def needs_a_look(self) -> bool:
        is_plain = self.fate in (Fate.NEW, Fate.KNOWN) and not self.is_disputed
        return not is_plain or bool(self.twin_id or self.notes or self.kept)


class Shown(NamedTuple):
    arrival: Arrival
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
    arrivals: list[Arrival] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    """The first of them in full, and first of all those that need a look."""
    notes: list[Note] = field(default_factory=list)
    """Those that belong to none that is shown."""
    notes_left_out: int = 0
    assumptions: Counter[str] = field(default_factory=Counter)
    """For each thing that a sheet left unsaid, in how many new matches."""
    writes: dict[str, Write] = field(default_factory=dict)
    deletions: dict[str, Deletion] = field(default_factory=dict)
    """Of matches that are not here."""
    club: ClubNews = field(default_factory=ClubNews)

    @property
    def has_news(self) -> bool:
        return bool(self.writes or self.deletions or self.club.versions)

    @property
    def fates(self) -> Counter[Fate]:
        return Counter(each.fate for each in self.arrivals)

    @property
    def only_match(self) -> str | None:
        """The id of the match to open afterwards, if there is just one."""
        there = [
            each for each in self.arrivals if each.fate in (Fate.NEW, Fate.CHANGED, Fate.KNOWN)
        ]
        return there[0].match_id if len(there) == 1 else None
