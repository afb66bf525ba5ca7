"""Which old encoding a file that is not Unicode was saved in, judged by the words that it gives."""

import re
from itertools import islice
from typing import NamedTuple

WINDOWS = "windows-1252"
OLD_ENCODINGS = (WINDOWS, "mac-roman", "cp850")

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")
_MOST_SAMPLED, _REACH = 2000, 20
_NORDIC, _COMMON, _RARE = "æøåäöé", "üèêëáàâíïóòôúñçß", "ãõìîùûýÿðþšžœ"
_PUNCTUATION = "–—‘’“”«»…·°½€£§´\xa0"
_IMPOSSIBLE = -3
# What UTF-8 looks like when it has been read as Windows-1252, and what stands for a lost letter.
_SPOILT = re.compile(r"\ufffd|\w\?|\?\w|[ÃÂ][^\x00-\x7f]|â€")


class Guess(NamedTuple):
    encodings: tuple[str, ...]
    """The likeliest first."""
    samples: tuple[str, ...]
    """One word, as each of them reads it."""
    is_plain: bool
    """Windows-1252 gives ordinary words, and nothing gives better."""
    is_open: bool
    """Another gives better words, but those of Windows-1252 are possible too."""
    line: int


def guess_encoding(data: bytes) -> Guess:
    offsets = [found.start() for found in islice(_BEYOND_ASCII.finditer(data), _MOST_SAMPLED)]
    weights: dict[str, list[int]] = {encoding: [] for encoding in OLD_ENCODINGS}
    for at in offsets:
        around = data[max(at - 1, 0) : at].rjust(1) + data[at : at + 2].ljust(2)
        for encoding, found in weights.items():
            found.append(_weight(*around.decode(encoding, "replace")))
    ranked = tuple(sorted(OLD_ENCODINGS, key=lambda encoding: -sum(weights[encoding])))
    worst = min(weights[WINDOWS])
    at = offsets[weights[WINDOWS].index(worst)]
    is_possible, is_best = worst > 0, ranked[0] == WINDOWS
    line = 1 + max(data.count(b"\n", 0, at), data.count(b"\r", 0, at))
    samples = tuple(_word_at(data, at, encoding) for encoding in ranked)
    return Guess(ranked, samples, is_possible and is_best, is_possible and not is_best, line)


def looks_spoilt(name: str) -> bool:
    return bool(_SPOILT.search(name))


def _weight(before: str, letter: str, after: str) -> int:
    """How well a character that is not ASCII sits between its neighbours."""
    if letter in _PUNCTUATION:
        return (
            _IMPOSSIBLE if before.isalpha() and after.isalpha() and letter not in "’–´\xa0" else 2
        )
    if letter.isupper() and before.islower():
        return _IMPOSSIBLE
    for weight, letters in ((3, _NORDIC), (2, _COMMON), (1, _RARE)):
        if letter.lower() in letters:
            # Most words in a score sheet are names, which start with a capital.
            return 1 if letter.islower() and not before.isalpha() else weight
    return _IMPOSSIBLE


def _word_at(data: bytes, at: int, encoding: str) -> str:
    text = data[max(at - _REACH, 0) : at + _REACH].decode(encoding, "replace")
    return next(word[0] for word in _WORD.finditer(text) if word.end() > min(at, _REACH))
