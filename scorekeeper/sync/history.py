"""What was done to a match, read from its versions."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from ..jazz.entries import Entry, tally_of
from ..jazz.match import Match
from ..jazz.tally import Outcome
from . import fields
from .hand_text import hand_from_text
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
    if not version.is_a_beginning or version.field in (fields.ENDED, fields.DELETED):
        return True
    return beginnings > 1
