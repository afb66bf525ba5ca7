"""An entry as JSON: in the API, and as the database and our own forms keep it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..jazz.cards import Card
from ..jazz.entries import FLAGS, Captured, Entry, Plays, Scores, Totals, flags_of, with_flags
from ..jazz.errors import MalformedError, RuleError
from ..jazz.match import Match
from ..jazz.names import seat_named
from ..jazz.seats import MAX_PLAYERS, SEATS, Trio, picked, trio
from ..jazz.tally import UNKNOWN_TRICKS
from .json_input import boolean, integer, parse_object, refuse_other_fields, string, three
from .notation import parse_cards, parse_trump

_NAMING_FIELDS = ("dealer", "last_trick")
_LISTS_BY_SEAT = ("points", "tricks", "captured", "scores")
# Each kind is told by its first field.
_FIELDS: dict[type[Entry], tuple[str, ...]] = {
    Totals: ("points", "tricks", "trump"),
    Captured: ("captured", "tricks", "trump"),
    Plays: ("plays",),
    Scores: ("scores",),
}
ENTRY_FIELDS = sorted({*_NAMING_FIELDS, *FLAGS}.union(*_FIELDS.values()))

Spread = Callable[[Trio[Any]], Sequence[Any]]
"""Lays a hand's three values out round the table."""


def entry_to_json(entry: Entry, spread: Spread = tuple) -> dict[str, Any]:
    """What the entry states, but for the players that it names."""
    return _count_to_json(entry, spread) | dict.fromkeys(flags_of(entry), True)


def _count_to_json(entry: Entry, spread: Spread) -> dict[str, Any]:
    if isinstance(entry, Plays):
        return {"plays": [str(card) for card in entry.cards]}
    if isinstance(entry, Scores):
        return {"scores": list(spread(entry.scores))}
    body: dict[str, Any]
    if isinstance(entry, Captured):
        piles = spread(entry.piles)
        body = {"captured": [None if pile is None else list(map(str, pile)) for pile in piles]}
    else:
        body = {"points": list(spread(entry.points))}
    if entry.tricks != UNKNOWN_TRICKS:
        body["tricks"] = list(spread(entry.tricks))
    if entry.trump is not None:
        body["trump"] = str(entry.trump)
    return body


def entry_from_json(body: Mapping[str, Any]) -> Entry:
    """An entry without its dealer, whose name only a match can turn into a seat."""
    kinds = [kind for kind, fields in _FIELDS.items() if fields[0] in body]
    if len(kinds) != 1:
        raise MalformedError("not_one_entry")
    flags = [name for name in FLAGS if name in body and kinds[0] in FLAGS[name]]
    refuse_other_fields(body, [*_FIELDS[kinds[0]], *flags])
    entry = _count_from_json(body)
    return with_flags(entry, [e for e in flags if boolean(body[e], e)]) if flags else entry


def _count_from_json(body: Mapping[str, Any]) -> Entry:
    if "plays" in body:
        return Plays(_cards(body["plays"], "plays"))
    if "scores" in body:
        return Scores(trio(integer(each, "scores") for each in three(body["scores"], "scores")))
    trump, tricks = parse_trump(body.get("trump")), UNKNOWN_TRICKS
    if body.get("tricks") is not None:
        counts = three(body["tricks"], "tricks")
        tricks = trio(None if count is None else integer(count, "tricks") for count in counts)
    if "points" in body:
        points = trio(integer(each, "points") for each in three(body["points"], "points"))
        return Totals(points, tricks, trump)
    piles = trio(_cards(pile, "captured") for pile in three(body["captured"], "captured"))
    if trump is None:
        raise RuleError("trump_needed")
    return Captured(piles, trump, tricks)


def entry_to_text(entry: Entry) -> str:
    """Three-handed, and without the dealer."""
    body = entry_to_json(entry)
    if entry.seats != SEATS:
        body["seats"] = entry.seats
    if isinstance(entry, Captured) and entry.last_trick is not None:
        body["last_trick"] = entry.last_trick
    return json.dumps(body, separators=(",", ":"))


def entry_from_text(stored: str) -> Entry:
    body = parse_object(stored)
    seats, last = SEATS, body.pop("last_trick", None)
    if "seats" in body:
        seats = trio(integer(seat, "seats") for seat in three(body.pop("seats"), "seats"))
    if not 0 <= seats[0] < seats[1] < seats[2] < MAX_PLAYERS or last not in (None, *SEATS):
        raise MalformedError("bad_form")
    entry = entry_from_json(body)
    if last is not None and isinstance(entry, Captured):
        entry = replace(entry, last_trick=int(last))
    return entry if seats == SEATS else replace(entry, seats=seats)


def entry_at_table(body: Mapping[str, Any], match: Match, number: int) -> Entry:
    """An entry whose lists have one item a player, and which names players by name."""
    stated = dict(body)
    dealer, last = (_seat(stated.pop(field, None), match, field) for field in _NAMING_FIELDS)
    seats = match.playing(number, dealer)
    if match.size > len(SEATS):
        dealer = match.dealer_of(number) if dealer is None else dealer
        for field in _LISTS_BY_SEAT:
            if stated.get(field) is not None:
                stated[field] = _of_those_playing(stated[field], field, match, seats)
    entry = replace(entry_from_json(stated), dealer=dealer, seats=seats)
    if last is None:
        return entry
    if not isinstance(entry, Captured):
        raise MalformedError("unknown_field", field="last_trick")
    if last not in seats:
        raise RuleError("sat_out", name=match.players[last], field="last_trick")
    return replace(entry, last_trick=seats.index(last))


def _seat(name: object, match: Match, field: str) -> int | None:
    return None if name is None else seat_named(match.players, string(name, field))


def _of_those_playing(values: object, field: str, match: Match, seats: Trio[int]) -> Trio[Any]:
    if not isinstance(values, list) or len(values) != match.size:
        raise MalformedError("not_one_each", field=field, size=match.size)
    for seat, value in enumerate(values):
        if seat not in seats and value is not None and (field, value) != ("scores", 0):
            raise RuleError("sat_out", name=match.players[seat], field=field)
    for seat in seats:
        if values[seat] is None and field != "tricks":
            raise RuleError("played_but_blank", name=match.players[seat], field=field)
    return picked(values, seats)


def _cards(value: object, field: str) -> tuple[Card, ...]:
    if not isinstance(value, list | tuple | str):
        raise MalformedError("field_not_cards", field=field)
    return parse_cards(value)
