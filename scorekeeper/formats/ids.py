"""Ids that a spreadsheet takes for neither a number nor a date."""

import hashlib
import re
import secrets
import time

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_BITS_IN_DIGIT = 5
_LENGTH = 14
_RANDOM_BITS = 15
_PREFIX = "jz"
_ID = re.compile(f"{_PREFIX}[{_DIGITS}]{{{_LENGTH}}}")


def new_id() -> str:
    """Ids sort as they were made, so a CSV with its rows shuffled still imports in order."""
    return _spelled(time.time_ns() // 1000 << _RANDOM_BITS | secrets.randbits(_RANDOM_BITS))


def id_from_content(*content: str) -> str:
    return _spelled(int.from_bytes(hashlib.sha256("\n".join(content).encode()).digest()))


def made_at(match_id: str) -> float:
    """In seconds since 1970, if it is no id from content."""
    number = 0
    for digit in match_id.removeprefix(_PREFIX):
        number = number << _BITS_IN_DIGIT | _DIGITS.index(digit)
    return (number >> _RANDOM_BITS) / 1_000_000


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def _spelled(number: int) -> str:
    places = reversed(range(_LENGTH))
    return _PREFIX + "".join(
        _DIGITS[(number >> _BITS_IN_DIGIT * at) % len(_DIGITS)] for at in places
    )
