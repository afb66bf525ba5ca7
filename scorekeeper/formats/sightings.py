"""What the browser saw in pictures, as `static/js/photo/detection.js` writes it.

Pictures are parted by `*` and their lines by `_`. The first line is the width, height, light and
sharpness. Each other is an index: its place, the way to its pip, and cards with odds of 1,000.
"""

import re

from ..jazz.cards import Card, Suit
from ..jazz.errors import MalformedError
from ..piles.sightings import Picture, Sighting

MAX_PICTURES = 4
MAX_SIGHTINGS = 120

_SIZE, _NUMBER = r"([1-9][0-9]{0,3})", r"(-?[0-9]{1,4})"
_HEAD = re.compile(f"{_SIZE} {_SIZE} {_NUMBER} {_NUMBER}")
_ODDS = r" ([2-9JQKA]|10)([SHDC])\.(1000|[1-9][0-9]{0,2})"
_INDEX = re.compile(f"{' '.join([_NUMBER] * 4)}((?:{_ODDS}){{1,4}})")


def parse_pictures(text: str) -> tuple[Picture, ...]:
    pictures = text.split("*") if text else []
    if len(pictures) > MAX_PICTURES:
        raise MalformedError("bad_form")
    return tuple(map(_picture, pictures))


def _picture(text: str) -> Picture:
    first, *lines = text.split("_")
    if not (head := _HEAD.fullmatch(first)) or len(lines) > MAX_SIGHTINGS:
        raise MalformedError("bad_form")
    width, height, light, sharpness = map(int, head.groups())
    return Picture(width, height, light, sharpness, tuple(map(_sighting, lines)))


def _sighting(line: str) -> Sighting:
    if not (found := _INDEX.fullmatch(line)) or not (down := complex(int(found[3]), int(found[4]))):
        raise MalformedError("bad_form")
    odds = {
        Card(rank, Suit(suit)): int(share) / 1000
        for rank, suit, share in re.findall(_ODDS, found[5])
    }
    return Sighting(complex(int(found[1]), int(found[2])), down, odds)
