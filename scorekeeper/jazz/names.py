"""Players' names: tidied once, and told apart whatever their case."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from .errors import RuleError
from .seats import Trio, trio

MAX_NAME_LENGTH = 30

# Controls that would turn the text around a name; right-to-left letters need none of them.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF])


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.translate(_DIRECTION_CONTROLS).split()))
    if len(name) > MAX_NAME_LENGTH:
        raise RuleError("name_too_long", length=len(name), limit=MAX_NAME_LENGTH)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RuleError("name_unprintable")
    if not name_key(name):
        raise RuleError("name_empty")
    return name


@lru_cache(maxsize=128)
def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or invisible marks."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def clean_players(typed: Sequence[str]) -> Trio[str]:
    players = trio(clean_name(name) for name in typed)
    keys = [name_key(name) for name in players]
    for name, key in zip(players, keys, strict=True):
        if keys.count(key) > 1:
            raise RuleError("name_repeated", name=name)
    return players


def seat_named(players: Trio[str], name: str) -> int:
    keys = [name_key(player) for player in players]
    if name_key(name) not in keys:
        raise RuleError("unknown_player", name=name[:MAX_NAME_LENGTH])
    return keys.index(name_key(name))
