"""A copy that comes from elsewhere must pass the same rules as what is typed here."""

import datetime
import re
from collections.abc import Sequence, Set

from ..jazz.entries import Plays, tally_of
from ..jazz.errors import ConflictError
from ..jazz.lineups import MAX_ORIGIN
from ..jazz.match import Match, MatchKind
from ..jazz.names import MAX_NAME_LENGTH, clean_name
from ..jazz.seats import MAX_PLAYERS, SEATS, TABLE_SIZES, Origin
from . import fields
from .hand_text import hand_from_text, hand_to_text, origins_of, rules_from_text, rules_to_text
from .versions import Log, Version

MAX_VERSIONS = 20_000
"""Of one match, whether it is changed here or received."""
_MAX_VALUE_LENGTH = 200
_KINDS = {f"{MatchKind.TABLE} {size}" for size in TABLE_SIZES} | {
    f"{MatchKind.DIGITAL} {len(SEATS)}"
}
_PATTERNS = {
    fields.ENDED: "1?",
    fields.FRIENDLY: "1?",
    fields.DELETED: "[0-9]{0,6}",
    fields.TURN: "[0-9]{0,9}",
    fields.JOINED: "[0-9a-z]+",
}


def size_at_start(log: Log) -> int:
    return int(log.of_field(fields.KIND)[0].value[-1])


def require_room(log: Log, match: Match) -> None:
    """A match that is full can still be deleted."""
    if len(log) > MAX_VERSIONS + match.deleted:
        names = ", ".join(match.players)
        raise ConflictError("history_full", date=match.date, names=names, limit=MAX_VERSIONS)


def check(log: Log) -> None:
    """Raises a `RuleError` for what the rules refuse, and otherwise any `ValueError`."""
    kinds = {version.value for version in log.of_field(fields.KIND)}
    _require(len(kinds) == 1 and kinds <= _KINDS)
    named = fields.names_in(log)
    came_later = [origin for origin in named if MAX_PLAYERS <= origin <= MAX_ORIGIN]
    _require(sorted(named) == [*range(size_at_start(log)), *sorted(came_later)])
    _require(not (came_later and min(kinds).startswith(MatchKind.DIGITAL)))
    last = max((fields.HAND_NUMBERS.get(field, 0) for field in log.by_field), default=0)
    hands = map(fields.hand_field, range(1, last + 1))
    for field in (fields.DATE, fields.SEATING, fields.DEALER, *hands):
        _require(bool(log.of_field(field)))
    for version in log:
        _require(len(version.value) <= _MAX_VALUE_LENGTH)
        _require(all(log.by_id[parent].field == version.field for parent in version.parents))
        try:
            _require(_is_well_formed(version, named.keys()))
        except LookupError:
            raise ValueError(version.field) from None
    for field in map(fields.name_field, named):
        _require(all(clean_name(each.value) == each.value for each in log.heads(field)))


def check_deletion(versions: Sequence[Version]) -> None:
    _require(
        all(each.field == fields.DELETED and _is_well_formed(each, set()) for each in versions)
    )
    _require(bool(versions) and all(each.value for each in Log(versions).heads(fields.DELETED)))


def _is_well_formed(version: Version, origins: Set[Origin]) -> bool:
    field, value = version.field, version.value
    if field in fields.HAND_NUMBERS:
        return _is_a_hand(value, origins) if value else bool(version.parents)
    if fields.is_name(field) and field == fields.name_field(fields.origin_named(field)):
        return 0 < len(value) <= MAX_NAME_LENGTH and not re.search("[\0-\x1f\x7f-\x9f]", value)
    match field:
        case fields.DATE:
            return datetime.date.fromisoformat(value).isoformat() == value
        case fields.SEATING:
            return set(fields.lineup_from_text(value).seating) <= origins
        case fields.DEALER:
            return value == str(int(value)) and int(value) in origins
        case fields.RULES:
            return rules_to_text(rules_from_text(value)) == value
    return field == fields.KIND or bool(re.fullmatch(_PATTERNS[field], value))


def _is_a_hand(text: str, origins: Set[Origin]) -> bool:
    seating = origins_of(text)
    if len(origins & set(seating)) < len(seating):
        return False
    entry, rules = hand_from_text(text, seating)
    tally_of(entry, rules=rules)
    is_undealt_record = isinstance(entry, Plays) and entry.dealer is None
    return not is_undealt_record and hand_to_text(entry, seating, rules) == text


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("not a sound copy")
