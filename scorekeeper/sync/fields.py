"""The fields of a match, and the versions that a change to it makes."""

from functools import lru_cache

from ..jazz.lineups import MAX_ORIGIN
from ..jazz.match import Match
from ..jazz.rules import JAZZ, MAX_HANDS
from ..jazz.seats import MAX_PLAYERS, SEATS, Lineup, Origin
from .hand_text import TAKEN_BACK, hand_to_text, origins_of, rules_to_text
from .versions import Log, Source, Version

KIND, DATE, SEATING, DEALER, RULES = "kind", "date", "seats", "dealer", "rules"
ENDED, DELETED, FRIENDLY = "ended", "deleted", "friendly"
TURN = "turn"
"""The match's place among those of its date, where the ids do not give it."""
JOINED = "joined"
"""The id of the match that this one has become a part of."""
_NAME, _LEFT = "name", "-"
HAND_NUMBERS = {f"hand{number}": number for number in range(1, MAX_HANDS + 1)}

# A field that has no version has this value.
UNWRITTEN = {RULES: rules_to_text(JAZZ), ENDED: "", DELETED: "", FRIENDLY: "", TURN: "", JOINED: ""}


def hand_field(number: int) -> str:
    return f"hand{number}"


def name_field(origin: Origin) -> str:
    return f"{_NAME}{origin}"


def is_name(field: str) -> bool:
    return field.startswith(_NAME)


def origin_named(field: str) -> Origin:
    return int(field.removeprefix(_NAME))


def names_in(log: Log) -> dict[Origin, str]:
    """A name for everyone whom the log has ever had."""
    return {origin_named(each): log.heads(each)[-1].value for each in log.by_field if is_name(each)}


def origins_in(log: Log) -> list[Origin]:
    """In order, and without a latecomer whom an Undo has removed."""
    origins = sorted(map(origin_named, filter(is_name, log.by_field)))
    if origins[-1] < MAX_PLAYERS:
        return origins
    seatings = [lineup_from_text(each.value).seating for each in log.heads(SEATING)]
    seatings += [origins_of(e.value) for field in HAND_NUMBERS for e in log.heads(field) if e.value]
    there = set[Origin]().union(*seatings)
    return [origin for origin in origins if origin < MAX_PLAYERS or origin in there]


def lineup_to_text(lineup: Lineup) -> str:
    """`102`; or `0 4711 -1 2` once people have come or gone, with a minus for one who has left."""
    is_plain = not lineup.left and max(lineup.seating) < MAX_PLAYERS
    words = (f"{_LEFT * (origin in lineup.left)}{origin}" for origin in lineup.seating)
    return ("" if is_plain else " ").join(words)


@lru_cache(maxsize=256)
def lineup_from_text(text: str) -> Lineup:
    """Raises `ValueError` for any text that `lineup_to_text` would not give."""
    words = text.split(" ") if " " in text else list(text)
    seating = tuple(abs(int(word)) for word in words)
    lineup = Lineup(seating, frozenset(abs(int(word)) for word in words if word.startswith(_LEFT)))
    is_a_table = (
        len(SEATS) <= len(lineup.present) and len(set(seating)) == len(seating) <= MAX_PLAYERS
    )
    if not (is_a_table and max(seating) <= MAX_ORIGIN and lineup_to_text(lineup) == text):
        raise ValueError(text)
    return lineup


def turns_for(ids: list[str]) -> list[str]:
    """The turns that put the matches of one date in the order given. Ids that are made in the
    app sort as they were made, and then none is needed."""
    return [f"{at:05}" if ids != sorted(ids) else "" for at in range(len(ids))]


def values_of(match: Match) -> dict[str, str]:
    """All but the hands, and whether the match is deleted."""
    return {
        KIND: f"{match.kind} {sum(origin < MAX_PLAYERS for origin in match.seating)}",
        DATE: match.date.isoformat(),
        SEATING: lineup_to_text(match.lineup),
        DEALER: str(match.seating[match.first_dealer]),
        **dict(zip(map(name_field, match.seating), match.players, strict=True)),
        RULES: rules_to_text(match.rules),
        ENDED: "1" if match.ended else "",
        FRIENDLY: "1" if match.friendly else "",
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
