"""Reading JSON strictly: a value of the wrong kind is refused, never coerced."""

import json
import math
from collections.abc import Collection, Mapping
from typing import Any

from ..jazz.errors import MalformedError, RuleError
from ..jazz.rules import JAZZ, RULE_NAMES, Rules
from ..jazz.seats import SEATS, Trio, trio
from .notation import MAX_DIGITS, excerpt

MAX_JSON_DEPTH = 8

_NUMBER_LIMIT = 10**MAX_DIGITS
_NESTING = (dict, list)


def parse_object(text: str | bytes) -> dict[str, Any]:
    too_deep = MalformedError("json_too_deep", limit=MAX_JSON_DEPTH)
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise MalformedError("not_json") from None
    if isinstance(value, _NESTING) and _is_deeper(value, MAX_JSON_DEPTH):
        raise too_deep
    if not isinstance(value, dict):
        raise MalformedError("not_json")
    return value


def rules_from_json(value: object) -> Rules:
    if value is None:
        return JAZZ
    if not isinstance(value, dict):
        raise MalformedError("field_not_object", field="rules")
    for rule in value.keys() - RULE_NAMES:
        raise MalformedError("unknown_rule", text=excerpt(rule), rules=", ".join(RULE_NAMES))
    return Rules(**value)


def refuse_other_fields(body: Mapping[str, Any], known: Collection[str]) -> None:
    for field in body:
        if field not in known:
            raise MalformedError("unknown_field", field=excerpt(field))


def three(value: object, field: str) -> Trio[Any]:
    if not isinstance(value, list | tuple) or len(value) != len(SEATS):
        raise MalformedError("not_three", field=field)
    return trio(value)


def integer(value: object, field: str) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not abs(value) < _NUMBER_LIMIT
    ):
        raise MalformedError("field_not_number", field=field)
    if value != math.floor(value):
        raise RuleError("fraction", text=str(value))
    return int(value)


def boolean(value: object, field: str) -> bool:
    if not isinstance(value, bool | None):
        raise MalformedError("field_not_flag", field=field)
    return bool(value)


def string(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise MalformedError("field_not_text", field=field)
    return value


def _is_deeper(value: dict[str, Any] | list[Any], levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(e, levels - 1) for e in inner if isinstance(e, _NESTING))
