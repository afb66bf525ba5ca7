"""Players' names: tidied once, and told apart whatever their case or keyboard."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from .errors import RuleError
from .seats import MAX_PLAYERS, TABLE_SIZES

MAX_NAME_LENGTH = 30
_MIN_LENGTH_FOR_TYPO = 3

# Controls that would turn the text around a name; right-to-left letters need none of them.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF])

# Letters that are no plain letter with a mark on it.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "đ": "d", "ł": "l", "þ": "th"})
# One key gives any of these, as the phone and its language see fit.
_KEYBOARD_SIGNS = str.maketrans(
    dict.fromkeys("’‘‛ʼʻ`´′", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐–—", "-")
)

# Letters and signs that are drawn as nothing: the Hangul fillers and the empty Braille cell.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# Normalising takes time in the square of a run of marks, so length is checked before it too.
_MAX_CODE_POINTS = 8 * MAX_NAME_LENGTH


def clean_name(typed: str) -> str:
    name = " ".join(typed.translate(_DIRECTION_CONTROLS).split())
    if len(name) <= _MAX_CODE_POINTS:
        name = unicodedata.normalize("NFC", name)
    if len(name) > MAX_NAME_LENGTH:
        raise RuleError("name_too_long", length=len(name), limit=MAX_NAME_LENGTH)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RuleError("name_unprintable")
    if not any(map(_is_visible, name)):
        raise RuleError("name_empty")
    return name


def _is_visible(letter: str) -> bool:
    return (
        unicodedata.category(letter)[0] not in "MZ"
        and letter not in _BLANKS
        and bool(spelling_key(letter))
    )


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing, invisible marks, or the signs
    that a keyboard chooses."""
    # Turkish has two letters i, and each one's capital is the other's in other languages.
    plain = spelling_key(name.translate(_KEYBOARD_SIGNS)).replace("i\u0307", "i").replace("ı", "i")
    return plain.translate(_KEYBOARD_SIGNS)


def spelling_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or invisible marks.

    The ids of matches from sheets are made from it, so it must never change.
    """
    visible = "".join(
        letter for letter in name[:_MAX_CODE_POINTS] if unicodedata.category(letter) != "Cf"
    )
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def without_accents(small_letters: str) -> str:
    parts = unicodedata.normalize("NFD", small_letters)
    return "".join(each for each in parts if not unicodedata.combining(each)).translate(_PLAIN)


def clean_players(typed: Sequence[str], key: Callable[[str], str] = name_key) -> tuple[str, ...]:
    if len(typed) not in TABLE_SIZES:
        raise RuleError("table_size", given=len(typed), least=TABLE_SIZES[0], most=MAX_PLAYERS)
    return require_different(list(map(clean_name, typed)), key)


def require_different(
    names: Sequence[str], key: Callable[[str], str] = name_key
) -> tuple[str, ...]:
    counts = Counter(map(key, names))
    for name in names:
        if counts[key(name)] > 1:
            raise RuleError("name_repeated", name=name)
    return tuple(names)


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Where two at one table have one name, the spelling that sorts last gets a number."""
    apart, taken = list(names), set()
    for seat in sorted(range(len(names)), key=names.__getitem__):
        count = 1
        while name_key(apart[seat]) in taken:
            count += 1
            apart[seat] = f"{names[seat][: MAX_NAME_LENGTH - 2].strip()} {count}"
        taken.add(name_key(apart[seat]))
    return tuple(apart)


def seat_named(players: Sequence[str], name: str) -> int:
    keys = [name_key(player) for player in players]
    if name_key(name) not in keys:
        raise RuleError("unknown_player", name=name[: MAX_NAME_LENGTH + 1])
    return keys.index(name_key(name))


def differ_by_a_letter(first: str, second: str) -> bool:
    """One letter is added, dropped or changed, or two have changed places."""
    if first == second or min(len(first), len(second)) < _MIN_LENGTH_FOR_TYPO:
        return False
    at = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if at is None:
        return abs(len(first) - len(second)) == 1
    one, other = first[at:], second[at:]
    if one[0].isdigit() and other[0].isdigit():
        return False
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]
