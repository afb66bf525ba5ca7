"""Names in the order that the reader's language gives them.

The libraries that do this for every language are not pure Python, or lack Norwegian.
"""

from ..jazz.names import name_key, without_accents
from .language import current_language

# Norwegian ends its alphabet with æ, ø and å. Here they are the three characters after z.
_OWN_LETTERS = {
    "nb": {"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}", "aa": "}", "ü": "y"},
}


def alphabetical(name: str) -> tuple[str, str]:
    """A key to sort by. Accents only part names that are otherwise the same."""
    key = letters = name_key(name)
    for letter, place in _OWN_LETTERS.get(current_language(), {}).items():
        letters = letters.replace(letter, place)
    return without_accents(letters), key
