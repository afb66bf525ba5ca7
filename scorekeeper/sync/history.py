"""What was done to a match, and how it differs after new versions have come."""

from collections import Counter
from dataclasses import replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ..jazz.entries import Entry, tally_of
from ..jazz.match import Match
from ..jazz.rules import JAZZ
from ..jazz.tally import Outcome
from . import fields
from .hand_text import TAKEN_BACK, hand_from_text, hand_to_text
from .reading import ResolvedMatch
from .versions import Log, Version


class Action(StrEnum):
    ENTERED = auto()
    CORRECTED = auto()
    DEALER_CHANGED = auto()
    SETTLED = auto()
    TAKEN_BACK = auto()


class HandEvent(NamedTuple):
    at: int
    number: int
    action: Action
    entry: Entry
    """By the match's present seats. Of a take-back, the entry that was taken back."""
    tally: Outcome


class MatchEvent(NamedTuple):
    at: int
    field: str
    value: str
    earlier: str


def events(match: Match, log: Log) -> list[HandEvent | MatchEvent]:
    """Newest first. How the match began is no event, unless copies differ about it."""
    found: list[HandEvent | MatchEvent] = []
    beginnings = Counter(version.field for version in log if not version.parents)
    for version in log:
        earlier = [log.by_id[parent].value for parent in version.parents]
        if version.field in fields.HAND_NUMBERS:
            if version.value or any(earlier):
                found.append(_hand_event(match, version, [text for text in earlier if text]))
        elif _is_news(version, beginnings[version.field]):
            found.append(MatchEvent(version.at, version.field, version.value, (*earlier, "")[0]))
    return found[::-1]


def _hand_event(match: Match, version: Version, earlier: list[str]) -> HandEvent:
    entry, rules = hand_from_text(version.value or earlier[0], match.seating)
    before = [hand_from_text(text, match.seating)[0] for text in earlier]
    if not version.value:
        action = Action.TAKEN_BACK
    elif not before:
        action = Action.ENTERED
    elif entry in before:
        action = Action.SETTLED
    elif replace(before[0], dealer=entry.dealer) == entry:
        action = Action.DEALER_CHANGED
    else:
        action = Action.CORRECTED
    number = fields.HAND_NUMBERS[version.field]
    return HandEvent(version.at, number, action, entry, tally_of(entry, rules=rules))


def _is_news(version: Version, beginnings: int) -> bool:
    if version.field in (fields.KIND, fields.TURN, fields.JOINED):
        return False
    if fields.is_name(version.field) and not version.parents:
        return beginnings > 1 and version.is_a_beginning  # The seats tell of a latecomer.
    if not version.is_a_beginning or version.field in (fields.ENDED, fields.DELETED):
        return True
    return beginnings > 1


class Resolution(Enum):
    CHANGES = auto()
    STAYS = auto()
    DISPUTED = auto()


class Difference(NamedTuple):
    """The values are those of versions."""

    field: str
    stored: str
    offered: str
    outcome: Resolution


def differences(before: Match, after: ResolvedMatch) -> list[Difference]:
    """In what `before` had. A hand that is new is no difference."""
    old, new = _values(before), _values(after.match)
    new = {field: old[field] for field in old if fields.is_name(field)} | new
    found = []
    for field, stored in old.items():
        rivals = [each for each in after.disputes.get(field, ()) if each != stored]
        offered, number = new.get(field, TAKEN_BACK), fields.HAND_NUMBERS.get(field)
        if rivals:
            found.append(Difference(field, stored, rivals[0], Resolution.DISPUTED))
        elif offered != stored and not (number and _is_as_it_was(before, after.match, number)):
            found.append(Difference(field, stored, offered, Resolution.CHANGES))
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
