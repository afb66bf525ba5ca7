"""A hand as the value of a version: short, and by player rather than by today's seat.

A player is named by their origin. The format is in docs/formats.md.
"""

from functools import lru_cache
from string import ascii_lowercase, digits

from ..jazz.cards import NO_TRUMP, PACK, Card, Suit, Trump
from ..jazz.entries import (
    SEAT_0_LEADS,
    Captured,
    Entry,
    Plays,
    Scores,
    Totals,
    flags_of,
    leader_in,
    moved_to,
    with_flags,
)
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import SEATS, Origin, Seat, Seating, Trio, left_of, picked, trio
from ..jazz.tally import UNKNOWN_TRICKS

TAKEN_BACK = ""

_FLAG_LETTERS = {"revoked": "r", "from_piles": "f"}
_LETTER_OF = dict(zip(PACK, digits + ascii_lowercase, strict=True))
_CARD_OF = {letter: card for card, letter in _LETTER_OF.items()}
_TRUMPS: dict[str, Trump] = {suit.value: suit for suit in Suit} | {NO_TRUMP: NO_TRUMP}


def rules_to_text(rules: Rules) -> str:
    return _joined((rules.hands, int(rules.hundred_loses), rules.last_trick, rules.eights))


@lru_cache(maxsize=64)
def rules_from_text(text: str) -> Rules:
    hands, hundred_loses, last_trick, eights = map(int, text.split(","))
    return Rules(hands, bool(hundred_loses), last_trick, eights)


def hand_to_text(entry: Entry, seating: Seating, rules: Rules) -> str:
    origins = picked(seating, entry.seats)
    dealer = None if entry.dealer is None else seating[entry.dealer]
    if isinstance(entry, Plays):
        leader = leader_in(entry)
        origins = trio(origins[left_of(leader, turn)] for turn in SEATS)
        parts = {"y": _letters(entry.cards)}
    else:
        entry = moved_to(entry, origins, dealer)
        origins, parts = entry.seats, _count_parts(entry)
    if origins != SEATS:
        parts["s"] = _joined(origins)
    if dealer is not None:
        parts["d"] = str(dealer)
    parts |= {_FLAG_LETTERS[flag]: "" for flag in flags_of(entry)}
    if rules != JAZZ and rules.counting != JAZZ:
        parts["g"] = rules_to_text(rules.counting)
    return " ".join(key + part for key, part in parts.items())


@lru_cache(maxsize=1024)
def hand_from_text(text: str, seating: Seating) -> tuple[Entry, Rules]:
    """The entry by the seats of `seating`, and the rules that it was counted under."""
    parts = _parts(text)
    seats = _seats_in(seating, origins_of(text))
    dealer = seats.get(int(parts["d"])) if "d" in parts else None
    entry = with_flags(_entry(parts), (flag for flag, key in _FLAG_LETTERS.items() if key in parts))
    rules = rules_from_text(parts["g"]) if "g" in parts else JAZZ
    return moved_to(entry, trio(map(seats.__getitem__, _origins(parts))), dealer), rules


def origins_of(text: str) -> Seating:
    """Those who played the hand and then its dealer, as they could have sat."""
    parts = _parts(text)
    playing = _origins(parts)
    return (
        (*playing, int(parts["d"])) if "d" in parts and int(parts["d"]) not in playing else playing
    )


def _seats_in(seating: Seating, origins: Seating) -> dict[Origin, Seat]:
    """Someone who is not in `seating` gets a stand-in, and first of all one who came later.

    That is so in an old entry, after an Undo has removed its player. It is also so where two
    copies have added more people than a match holds, and the hand is then in dispute.
    """
    spare = sorted(set(seating).difference(origins))
    return {
        origin: seating.index(origin if origin in seating else spare.pop())
        for origin in origins
        if origin in seating or spare
    }


def _parts(text: str) -> dict[str, str]:
    return {part[0]: part[1:] for part in text.split(" ")}


def _origins(parts: dict[str, str]) -> Trio[Origin]:
    return trio(map(int, parts["s"].split(","))) if "s" in parts else SEATS


def _count_parts(entry: Entry) -> dict[str, str]:
    if isinstance(entry, Scores):
        return {"z": _joined(entry.scores)}
    assert not isinstance(entry, Plays)
    if isinstance(entry, Totals):
        parts = {"p": _joined(entry.points)}
    else:
        parts = {"c": ",".join(map(_letters, entry.piles))}
        if entry.last_trick is not None:
            parts["l"] = str(entry.last_trick)
    if entry.tricks != UNKNOWN_TRICKS:
        parts["t"] = _joined(entry.tricks)
    return parts | ({"u": str(entry.trump)} if entry.trump else {})


def _entry(parts: dict[str, str]) -> Entry:
    if "y" in parts:
        return Plays(_cards(parts["y"]), dealer=SEAT_0_LEADS)
    if "z" in parts:
        return Scores(trio(map(int, parts["z"].split(","))))
    tricks = trio(int(count) if count else None for count in parts.get("t", ",,").split(","))
    if "p" in parts:
        trump = _TRUMPS[parts["u"]] if "u" in parts else None
        return Totals(trio(map(int, parts["p"].split(","))), tricks, trump)
    last = SEATS.index(int(parts["l"])) if "l" in parts else None
    piles = trio(map(_cards, parts["c"].split(",")))
    return Captured(piles, _TRUMPS[parts["u"]], tricks, last_trick=last)


def _joined(numbers: tuple[int | None, ...]) -> str:
    return ",".join("" if number is None else str(number) for number in numbers)


def _letters(cards: tuple[Card, ...]) -> str:
    return "".join(map(_LETTER_OF.__getitem__, cards))


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARD_OF.__getitem__, letters))
