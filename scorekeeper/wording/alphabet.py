"""Names in the order that the reader's language gives them.

The libraries that do this for every language are not pure Python, or lack Norwegian.
"""

import unicodedata

from flask_babel import get_locale

from ..jazz.names import name_key

# Letters that are no plain letter with a mark on it.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "đ": "d", "ł": "l", "þ": "th"})
# Norwegian ends its alphabet with æ, ø and å. Here they are the three characters after z.
_OWN_LETTERS = {
    "nb": {"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}", "aa": "}", "ü": "y"},
}


def alphabetical(name: str) -> tuple[str, str]:
    """A key to sort by. Accents only part names that are otherwise the same."""
    key = letters = name_key(name)
    locale = get_locale()
    for letter, place in _OWN_LETTERS.get(locale.language if locale else "", {}).items():
        letters = letters.replace(letter, place)
    decomposed = unicodedata.normalize("NFD", letters)
    return "".join(each for each in decomposed if not unicodedata.combining(each)).translate(
        _PLAIN
    ), key
