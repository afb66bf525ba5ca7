"""What an import will do, as the player is told and as it is written."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...formats.problems import Note, Place
from ...jazz.match import Match
from ...sync.versions import Version


class Assumption(Enum):
    TODAY = auto()
    FIRST_SEAT_DEALS = auto()
    ENDED_EARLY = auto()
    LEFT_OPEN = auto()


class Fate(Enum):
    NEW = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    STAYS_DELETED = auto()


class Winner(Enum):
    FILE = auto()
    APP = auto()
    NEITHER = auto()
    """It becomes a dispute."""


class Difference(NamedTuple):
    """A field in which the file and the stored match differ. The values are those of versions."""

    field: str
    stored: str
    offered: str
    winner: Winner


class Item(NamedTuple):
    """One match of the file."""

    match: Match
    """As the file was understood."""
    places: tuple[Place, ...]
    fate: Fate
    new_hands: int
    notes: list[Note]
    stored: Match | None = None
    differences: tuple[Difference, ...] = ()

    @property
    def needs_a_look(self) -> bool:
        return bool(self.notes or self.differences) or self.fate is Fate.STAYS_DELETED


@dataclass
class Plan:
    items: list[Item] = field(default_factory=list)
    """Of a long file, only the first of those that need a look, and the first of the others."""
    notes: list[Note] = field(default_factory=list)
    """Those that belong to none of the items."""
    notes_left_out: int = 0
    fates: Counter[Fate] = field(default_factory=Counter)
    new_hands: int = 0
    assumptions: Counter[Assumption] = field(default_factory=Counter)
    """For each thing that the file left unsaid, in how many new matches."""
    disputes: int = 0
    pieces: list[Match] = field(default_factory=list)
    """Stored matches that are deleted, because their hands are in other matches of the file."""

    packed: list[bytes] = field(default_factory=list)
    additions: dict[str, list[Version]] = field(default_factory=dict)
    """By the id of a stored match."""
    with_merged_names: list[str] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.packed or self.additions)
