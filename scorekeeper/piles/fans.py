"""Which indices lie side by side in a fan, and which are only another corner of the same card."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from .sightings import SURE, Picture, Sighting

SIDE_BY_SIDE = 0.55
"""Up to this gap, in card widths, two indices are in one fan."""
WIDEST_STEP = 0.8
"""The same for jumbo indices, which are spread wider. A top card is wider still."""

_ALIGNED = math.radians(35)
_USUAL_BEND = math.radians(20)
_INDICES_TO_A_CARD = 7
_SIZE_SPREAD = 1.7


@dataclass(frozen=True, eq=False)
class Fan:
    """An unbroken run of cards, with one index for each. A pile may lie in several."""

    picture: Picture
    card_width: float
    sightings: tuple[Sighting, ...]

    def gap_to(self, other: "Fan") -> float:
        pairs = ((one, two) for one in self.sightings for two in other.sightings)
        return min(gap(one, two, self.card_width) for one, two in pairs)

    def distance_to(self, other: "Fan") -> float:
        nearest = min(abs(one.at - two.at) for one in self.sightings for two in other.sightings)
        return nearest / self.card_width


def gap(first: Sighting, second: Sighting, card_width: float) -> float:
    """In card widths. Indices that point different ways count as further apart."""
    bend = max(0, abs(cmath.phase(second.down / first.down)) - _USUAL_BEND)
    return abs(second.at - first.at) / card_width + bend / (math.pi / 2)


def could_share_a_card(first: Sighting, second: Sighting) -> bool:
    """Whether the two lie as the corners of one card do."""
    offset, turn = (second.at - first.at) / first.down, abs(cmath.phase(second.down / first.down))
    along, across = offset.real, abs(offset.imag)
    if turn < _ALIGNED:
        return 2 < across < 12 and abs(along) < across / 2
    return turn > math.pi - _ALIGNED and 2 < along < 17 and across < 1.4 * along


def other_corners(sighting: Sighting, among: Iterable[Sighting]) -> list[Sighting]:
    return [
        other
        for other in among
        if other.card in sighting.odds and other is not sighting
        if could_share_a_card(other, sighting)
    ]


def fans_in(picture: Picture) -> list[Fan]:
    """The longest first."""
    size = median(abs(each.down) for each in picture.sightings if each.sureness >= SURE)
    sightings = [
        each
        for each in picture.sightings
        if 1 / _SIZE_SPREAD < abs(each.down) / size < _SIZE_SPREAD
    ]
    card_width = _card_width(sightings) or size * _INDICES_TO_A_CARD
    rows = sorted(_rows(sightings, card_width), key=lambda row: -sum(each.sureness for each in row))
    kept: list[Sighting] = []
    fans = []
    for row in map(_without_repeats, rows):
        new = [each for each in row if not other_corners(each, kept)]
        # A row of mostly other corners is the far edge of a fan that we have.
        parts = [[each] for each in new] if 2 * len(new) <= len(row) else [row]
        for part in parts:
            if any(each.sureness >= SURE for each in part):
                kept += part
                fans.append(Fan(picture, card_width, tuple(part)))
    return fans


def _card_width(sightings: Sequence[Sighting]) -> float | None:
    """It is about the way from a card's upper indices to its lower ones. A top card shows both."""
    sure = [each for each in sightings if each.sureness >= SURE]
    lengths = [
        ((second.at - first.at) / first.down).real * abs(first.down)
        for first, second in combinations(sure, 2)
        if first.card == second.card and (second.down / first.down).real < 0
        if could_share_a_card(first, second)
    ]
    return median(lengths) if lengths else None


def _rows(sightings: Sequence[Sighting], card_width: float) -> list[list[Sighting]]:
    steps = [
        min((gap(one, other, card_width) for other in sightings if other is not one), default=0)
        for one in sightings
    ]
    reach = min(max(SIDE_BY_SIDE, 1.7 * median(steps)), WIDEST_STEP)
    rows, left = [], list(sightings)
    while left:
        row = [left.pop(0)]
        for sighting in row:
            beside = [each for each in left if gap(sighting, each, card_width) <= reach]
            left = [each for each in left if each not in beside]
            row += beside
        rows.append(row)
    return rows


def _without_repeats(row: list[Sighting]) -> list[Sighting]:
    """Both upper corners of a top card may be in the row."""
    kept: list[Sighting] = []
    for sighting in sorted(row, key=lambda each: -each.sureness):
        if not any(other.card == sighting.card for other in other_corners(sighting, kept)):
            kept.append(sighting)
    return kept
