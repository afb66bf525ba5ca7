"""Settling what two copies of a match disagree about."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz.entries import Entry, tally_of
from ..jazz.match import Match
from ..jazz.rules import Rules
from ..jazz.seats import Origin
from ..jazz.tally import Outcome
from ..store import matches, versions
from ..store.connection import write_transaction
from ..store.saving import save
from ..sync.fields import HAND_NUMBERS, RULES, UNWRITTEN, keep_standing, names_in
from ..sync.hand_text import TAKEN_BACK, hand_from_text, rules_from_text
from ..sync.reading import read, under_rules
from ..sync.versions import Log, Source, Version
from .changing import now


class Alternative(NamedTuple):
    value: str
    entry: Entry | None = None
    tally: Outcome | None = None
    names: Mapping[Origin, str] = {}
    """A rival's seats may hold someone whom the match as it is shown lacks."""


def choices(db: Database, match: Match) -> dict[str, list[Alternative]]:
    """For each field in dispute, the ways to settle it. The first is the one that is shown."""
    if not match.disputes:
        return {}
    log = versions.load(db, match.id)
    names = names_in(log)
    return {
        field: [_choice(match, field, each)._replace(names=names) for each in values]
        for field, values in _offered(match, log).items()
    }


def settle(db: Database, match_id: str, field: str, value: str) -> tuple[Match, list[str]]:
    """With the ids of the versions written: none if it has been settled, here or elsewhere."""
    with write_transaction(db):
        match, log = matches.load(db, match_id, even_deleted=True), versions.load(db, match_id)
        if value not in _offered(match, log).get(field, ()):
            return match, []
        added = [log.write(field, value, Source.PLAYER, now())]
        if field == RULES:
            added += _fit_hands(log, match, rules_from_text(value))
        elif field in HAND_NUMBERS and value == TAKEN_BACK:
            added += keep_standing(log, match, HAND_NUMBERS[field] - 1, Source.PLAYER, now())
        return save(db, match_id, match, log, added), [each.id for each in added]


def unsettle(db: Database, match_id: str, written: Collection[str]) -> Match:
    """Put the rival values back, unless what `settle` wrote has been replaced since."""
    with write_transaction(db):
        match, log = matches.load(db, match_id, even_deleted=True), versions.load(db, match_id)
        settled = [each for each in log if each.id in written]
        if not settled or any(each not in log.heads(each.field) for each in settled):
            return match
        added = [
            log.write(each.field, value, source, now(), replacing=[each])
            for each in settled
            for value, source in _rivals_behind(each, log)
        ]
        return save(db, match_id, match, log, list(dict.fromkeys(added)))


def _rivals_behind(settled: Version, log: Log) -> list[tuple[str, Source]]:
    if not settled.parents and settled.field in UNWRITTEN:
        return [(UNWRITTEN[settled.field], Source.PLAYER)]
    return [(log.by_id[each].value, log.by_id[each].source) for each in settled.parents]


def _fit_hands(log: Log, match: Match, rules: Rules) -> list[Version]:
    """A hand that the chosen rules refuse keeps the scores that its table saw."""
    entries = [each for field in HAND_NUMBERS for each in log.heads(field) if each.value]
    return [
        log.write(each.field, fitting, Source.PLAYER, now(), replacing=[each])
        for each in entries
        if (fitting := under_rules(each.value, match.seating, rules)) != each.value
    ]


def _offered(match: Match, log: Log) -> dict[str, list[str]]:
    """Only the last hand can be taken back."""
    return {
        field: [each for each in values if each != TAKEN_BACK or not _has_later_hands(match, field)]
        for field, values in read(match.id, log).disputes.items()
    }


def _has_later_hands(match: Match, field: str) -> bool:
    return HAND_NUMBERS.get(field, len(match.hands)) < len(match.hands)


def _choice(match: Match, field: str, value: str) -> Alternative:
    if field not in HAND_NUMBERS or value == TAKEN_BACK:
        return Alternative(value)
    entry, _ = hand_from_text(value, match.seating)
    return Alternative(value, entry, tally_of(entry, rules=match.rules))
