"""Reading JSON strictly: a value of the wrong kind is refused, never coerced."""

import json
import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from ..jazz.cards import Card
from ..jazz.entries import Captured, Entry, Plays, Scores, Totals
from ..jazz.errors import MalformedError, RuleError
from ..jazz.match import Match
from ..jazz.names import seat_named
from ..jazz.rules import JAZZ, RULE_NAMES, Rules
from ..jazz.seats import SEATS, Trio, picked, trio
from ..jazz.tally import UNKNOWN_TRICKS
from .notation import MAX_DIGITS, excerpt, parse_cards, parse_trump

MAX_JSON_DEPTH = 8

_LARGEST = 10**MAX_DIGITS
_NAMING_FIELDS = ("dealer", "last_trick")
_LISTS_BY_SEAT = ("points", "tricks", "captured", "scores")
_ENTRY_FIELDS = {
    "points": ("points", "tricks", "trump"),
    "captured": ("captured", "tricks", "trump"),
    "plays": ("plays", "from_piles"),
    "scores": ("scores",),
}


def parse_object(text: str | bytes) -> dict[str, Any]:
    too_deep = MalformedError("json_too_deep", limit=MAX_JSON_DEPTH)
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise MalformedError("not_json") from None
    if _is_deeper(value, MAX_JSON_DEPTH):
        raise too_deep
    if not isinstance(value, dict):
        raise MalformedError("not_json")
    return value


def entry_from_json(body: Mapping[str, Any]) -> Entry:
    """An entry without its dealer, whose name only a match can turn into a seat."""
    kinds = [kind for kind in _ENTRY_FIELDS if kind in body]
    if len(kinds) != 1:
        raise MalformedError("not_one_entry")
    refuse_other_fields(body, _ENTRY_FIELDS[kinds[0]])
    if "plays" in body:
        from_piles = flag(body.get("from_piles"), "from_piles")
        return Plays(_cards(body["plays"], "plays"), from_piles=from_piles)
    if "scores" in body:
        return Scores(trio(whole(each, "scores") for each in three(body["scores"], "scores")))
    trump, tricks = parse_trump(body.get("trump")), UNKNOWN_TRICKS
    if body.get("tricks") is not None:
        counts = three(body["tricks"], "tricks")
        tricks = trio(None if count is None else whole(count, "tricks") for count in counts)
    if "points" in body:
        points = trio(whole(each, "points") for each in three(body["points"], "points"))
        return Totals(points, tricks, trump)
    piles = trio(_cards(pile, "captured") for pile in three(body["captured"], "captured"))
    if trump is None:
        raise RuleError("trump_needed")
    return Captured(piles, trump, tricks)


def entry_at_table(body: Mapping[str, Any], match: Match, number: int) -> Entry:
    """An entry whose lists have one item a player, and which names players by name."""
    stated = dict(body)
    dealer, last = (_seat(stated.pop(field, None), match, field) for field in _NAMING_FIELDS)
    seats = match.playing(number, dealer)
    if match.size > len(SEATS):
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


def rules_from_json(value: object) -> Rules:
    if value is None:
        return JAZZ
    if not isinstance(value, dict):
        raise MalformedError("field_not_object", field="rules")
    for rule in value.keys() - RULE_NAMES:
        raise MalformedError("unknown_rule", text=excerpt(rule), rules=", ".join(RULE_NAMES))
    return Rules(**value)


def _seat(name: object, match: Match, field: str) -> int | None:
    return None if name is None else seat_named(match.players, text(name, field))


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


def refuse_other_fields(body: Mapping[str, Any], known: Collection[str]) -> None:
    for field in body:
        if field not in known:
            raise MalformedError("unknown_field", field=excerpt(field))


def three(value: object, field: str) -> Trio[Any]:
    if not isinstance(value, list | tuple) or len(value) != len(SEATS):
        raise MalformedError("not_three", field=field)
    return trio(value)


def whole(value: object, field: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < _LARGEST:
        raise MalformedError("field_not_number", field=field)
    if value != math.floor(value):
        raise RuleError("fraction", text=str(value))
    return int(value)


def flag(value: object, field: str) -> bool:
    if not isinstance(value, bool | None):
        raise MalformedError("field_not_flag", field=field)
    return bool(value)


def text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise MalformedError("field_not_text", field=field)
    return value


def _cards(value: object, field: str) -> tuple[Card, ...]:
    if not isinstance(value, list | tuple | str):
        raise MalformedError("field_not_cards", field=field)
    return parse_cards(value)


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inner)
