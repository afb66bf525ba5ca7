"""How a match differs after new versions have come."""

from enum import Enum, auto
from typing import NamedTuple

from ..jazz.match import Match
from ..jazz.rules import JAZZ
from . import fields
from .hand_text import TAKEN_BACK, hand_to_text
from .reading import Reading


class Outcome(Enum):
    CHANGES = auto()
    STAYS = auto()
    DISPUTED = auto()


class Difference(NamedTuple):
    """The values are those of versions."""

    field: str
    stored: str
    offered: str
    outcome: Outcome


def differences(before: Match, after: Reading) -> list[Difference]:
    """In what `before` had. A hand that is new is no difference."""
    old, new = _values(before), _values(after.match)
    found = []
    for field, stored in old.items():
        rivals = [each for each in after.disputes.get(field, ()) if each != stored]
        offered, number = new.get(field, TAKEN_BACK), fields.HAND_NUMBERS.get(field)
        if rivals:
            found.append(Difference(field, stored, rivals[0], Outcome.DISPUTED))
        elif offered != stored and not (number and _is_as_it_was(before, after.match, number)):
            found.append(Difference(field, stored, offered, Outcome.CHANGES))
    return found


def _values(match: Match) -> dict[str, str]:
    numbers = range(1, len(match.hands) + 1)
    hands = {fields.hand_field(number): fields.hand_value(match, number) for number in numbers}
    return fields.values_of(match) | hands


def _is_as_it_was(before: Match, after: Match, number: int) -> bool:
    """A hand's value names the rules too, which may have changed with no effect on it."""

    def count(match: Match) -> tuple[str, dict[int, int]]:
        row = match.row(number)
        scores = dict(zip(match.seating, row.scores, strict=True))
        return hand_to_text(row.entry, match.seating, JAZZ), scores

    return after.has_hand(number) and count(before) == count(after)
