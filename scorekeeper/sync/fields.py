"""The fields of a match, and the versions that a change to it makes."""

from ..jazz.match import Match
from ..jazz.rules import JAZZ, MAX_HANDS
from ..jazz.seats import MAX_PLAYERS, Seating
from .hand_text import TAKEN_BACK, hand_to_text, rules_to_text
from .versions import Log, Source, Version

KIND, DATE, SEATING, DEALER, RULES = "kind", "date", "seats", "dealer", "rules"
ENDED, DELETED = "ended", "deleted"
TURN = "turn"
"""The match's place among those of its date, where the ids do not give it."""
JOINED = "joined"
"""The id of the match that this one has become a part of."""
NAMES = tuple(f"name{origin}" for origin in range(MAX_PLAYERS))
HAND_NUMBERS = {f"hand{number}": number for number in range(1, MAX_HANDS + 1)}

# A field that has no version has this value.
UNWRITTEN = {RULES: rules_to_text(JAZZ), ENDED: "", DELETED: "", TURN: "", JOINED: ""}


def hand_field(number: int) -> str:
    return f"hand{number}"


def seating_to_text(seating: Seating) -> str:
    return "".join(map(str, seating))


def turns_for(ids: list[str]) -> list[str]:
    """The turns that put the matches of one date in the order given. Ids that are made in the
    app sort as they were made, and then none is needed."""
    return [f"{at:05}" if ids != sorted(ids) else "" for at in range(len(ids))]


def values_of(match: Match) -> dict[str, str]:
    """All but the hands, and whether the match is deleted."""
    return {
        KIND: f"{match.kind} {match.size}",
        DATE: match.date.isoformat(),
        SEATING: seating_to_text(match.seating),
        DEALER: str(match.seating[match.first_dealer]),
        **{NAMES[origin]: name for origin, name in zip(match.seating, match.players, strict=True)},
        RULES: rules_to_text(match.rules),
        ENDED: "1" if match.ended else "",
    }


def hand_value(match: Match, number: int) -> str:
    if not match.has_hand(number):
        return TAKEN_BACK
    return hand_to_text(match.hands[number - 1].entry, match.seating, match.rules)


def entries_in(log: Log) -> int:
    """A deletion notes this, so that a hand which it never saw can be noticed."""
    return sum(version.field in HAND_NUMBERS and version.value != TAKEN_BACK for version in log)


def append_versions(
    log: Log, before: Match | None, after: Match, source: Source, at: int
) -> list[Version]:
    """Add to `log` the versions that turn `before` into `after`, and give them."""
    old = values_of(before) if before else UNWRITTEN
    # How a match began is the same on every copy of it, also on one made from an export.
    written = [
        log.write(field, value, source if before else Source.DERIVED, at)
        for field, value in values_of(after).items()
        if value != old.get(field)
    ]
    old_hands = before.hands if before else ()
    settled = before.disputes - after.disputes if before else frozenset()
    for number in range(1, max(len(old_hands), len(after.hands)) + 1):
        if old_hands[number - 1 : number] != after.hands[number - 1 : number]:
            value = hand_value(after, number)
            if number in settled or value != (hand_value(before, number) if before else TAKEN_BACK):
                written.append(log.write(hand_field(number), value, source, at))
    if before and len(after.hands) < len(old_hands):
        written += keep_standing(log, before, len(after.hands), source, at)
    if after.deleted != bool(before and before.deleted):
        seen = str(entries_in(log)) if after.deleted else ""
        written.append(log.write(DELETED, seen, source, at))
    return written


def keep_standing(log: Log, match: Match, number: int, source: Source, at: int) -> list[Version]:
    """A hand that was taken back elsewhere stays in the ledger while a later hand follows it.

    When the later one is taken back too, this enters it again, so that it is still in dispute.
    """
    field = hand_field(number)
    if not number or any(each.value for each in log.heads(field)):
        return []
    return [log.write(field, hand_value(match, number), source, at, replacing=())]
