"""From corner indices to whole cards, and the rectangle of the table that each card covers."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median
from typing import NamedTuple

from ..jazz.cards import Card
from .sightings import SURE, Picture, Sighting

_ALIGNED = math.radians(35)
_SIZE_SPREAD = 1.7
_MIN_ODDS = 0.01

# In index heights: from the middle of an index to the card's end and side, and the usual distances
# between indices, for a picture in which no card shows two.
_END_MARGIN, _SIDE_MARGIN = 1.2, 0.6
_USUAL_ALONG, _ACROSS_TO_ALONG = 8.5, 0.72


class Rectangle(NamedTuple):
    middle: complex
    down: complex
    """Of length 1."""
    length: float
    width: float

    @property
    def outline(self) -> list[complex]:
        signs = (-1, -1), (-1, 1), (1, 1), (1, -1)
        return [
            self.middle + self.down * complex(along * self.length, across * self.width) / 2
            for along, across in signs
        ]

    def distance_to(self, point: complex) -> float:
        """Negative inside."""
        local = (point - self.middle) / self.down
        return max(abs(local.real) - self.length / 2, abs(local.imag) - self.width / 2)

    def gap_to(self, other: "Rectangle") -> float:
        """The widest gap along any side of the two (separating axes). Negative if they overlap."""
        return max(self._gap_along_own_sides(other), other._gap_along_own_sides(self))

    def _gap_along_own_sides(self, other: "Rectangle") -> float:
        offset, turn = (other.middle - self.middle) / self.down, other.down / self.down
        cos, sin = abs(turn.real), abs(turn.imag)
        return max(
            abs(offset.real) - (self.length + other.length * cos + other.width * sin) / 2,
            abs(offset.imag) - (self.width + other.length * sin + other.width * cos) / 2,
        )


@dataclass(frozen=True, eq=False)
class Footprint:
    """One card as it lies, or a mark that may be a card."""

    picture: Picture
    corners: tuple[Sighting, ...]
    """The surest first."""
    odds: dict[Card, float]
    """From all its corners together."""
    area: Rectangle
    card_width: float

    @property
    def card(self) -> Card:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def sureness(self) -> float:
        return self.odds[self.card]

    def odds_of_rank(self, card: Card) -> float:
        return sum(odds for each, odds in self.odds.items() if each.rank == card.rank)

    def gap_to(self, other: "Footprint") -> float:
        """In card widths."""
        return 2 * self.area.gap_to(other.area) / (self.card_width + other.card_width)


class _Pack(NamedTuple):
    index_height: float
    along: float
    """From a card's upper indices to its lower ones, in index heights."""
    across: float
    has_four_indices: bool


def footprints(picture: Picture) -> list[Footprint]:
    height = median(abs(each.down) for each in picture.sightings if each.sureness >= SURE)
    sightings = sorted(
        (s for s in picture.sightings if 1 / _SIZE_SPREAD < abs(s.down) / height < _SIZE_SPREAD),
        key=lambda each: -each.sureness,
    )
    pack = _measure_pack([each for each in sightings if each.sureness >= SURE], height)
    cards: list[list[Sighting]] = []
    for sighting in sightings:
        if same := next((each for each in cards if _is_corner_of(each, sighting, pack)), None):
            same.append(sighting)
        else:
            cards.append([sighting])
    return _with_sides([_footprint(picture, each, pack) for each in cards])


def _offset(first: Sighting, second: Sighting, index_height: float) -> complex:
    """From one index to another, in index heights: down the card, and then to its right."""
    local = (second.at - first.at) / first.down * abs(first.down)
    return local.conjugate() / _local_height(first, index_height)


def _local_height(sighting: Sighting, index_height: float) -> float:
    """Nearer cards look larger, but one index is too small to measure that well."""
    return math.sqrt(abs(sighting.down) * index_height)


def _turn(first: Sighting, second: Sighting) -> float:
    return abs(cmath.phase(second.down / first.down))


def _measure_pack(sure: Sequence[Sighting], index_height: float) -> _Pack:
    """From the cards that show both ends, as the top card of each pile does."""
    offsets = [
        offset
        for first, second in combinations(sure, 2)
        if first.card == second.card and _turn(first, second) > math.pi - _ALIGNED
        if 2 < (offset := _offset(first, second, index_height)).real < 24
        if abs(offset.imag) < 1.4 * offset.real
    ]
    along = median(each.real for each in offsets) if offsets else _USUAL_ALONG
    diagonals = [abs(each.imag) for each in offsets if abs(each.imag) > 0.35 * along]
    across = median(diagonals) if diagonals else along * _ACROSS_TO_ALONG
    # With two indices, the far one is always to the right.
    not_to_the_right = sum(each.imag < 0.25 * along for each in offsets)
    return _Pack(index_height, along, across, 4 * not_to_the_right > len(offsets))


def _is_corner_of(corners: Sequence[Sighting], sighting: Sighting, pack: _Pack) -> bool:
    first = corners[0]
    if first.card not in sighting.odds and sighting.card not in first.odds:
        return False
    turn, offset = _turn(first, sighting), _offset(first, sighting, pack.index_height)
    # A neighbour that only resembles the card must lie just right to pass for its corner.
    is_alike = sighting.card == first.card
    reach = (0.8 if is_alike else 0.25) * pack.across
    sides = (1, 0, -1) if is_alike or pack.has_four_indices else (1,)
    if turn > math.pi - _ALIGNED:
        places = [complex(pack.along, pack.across * side) for side in sides]
    elif turn < _ALIGNED and -1 in sides:
        places = [complex(0, pack.across * side) for side in (1, -1)]
    else:
        return False
    is_taken = any(abs(sighting.at - each.at) < 2 * abs(each.down) for each in corners)
    return not is_taken and any(abs(offset - place) < reach for place in places)


def _footprint(picture: Picture, corners: Sequence[Sighting], pack: _Pack) -> Footprint:
    """If it is not known to which side of its indices the card lies, only their strip."""
    first = corners[0]
    unit = _local_height(first, pack.index_height)
    down = sum(each.down * (1 if _turn(first, each) < 1 else -1) for each in corners)
    down /= abs(down)
    offsets = {each: _offset(first, each, pack.index_height) for each in corners}
    far = max(corners, key=lambda each: abs(offsets[each]))
    sideways = max((each.imag for each in offsets.values()), key=abs)
    if abs(sideways) > pack.across / 2:
        across = math.copysign(pack.across, sideways)
    else:
        across = 0 if pack.has_four_indices else pack.across
    is_diagonal = offsets[far].real > pack.along / 2 and abs(offsets[far].imag) > pack.across / 2
    way_in = down * unit * complex(pack.along, -across) / 2
    area = Rectangle(
        (first.at + far.at) / 2 if is_diagonal else first.at + way_in,
        down,
        unit * (pack.along + 2 * _END_MARGIN),
        unit * (abs(across) + 2 * _SIDE_MARGIN),
    )
    width = unit * (pack.across + 2 * _SIDE_MARGIN)
    return Footprint(picture, tuple(corners), _joint_odds(corners), area, width)


def _joint_odds(corners: Sequence[Sighting]) -> dict[Card, float]:
    """The corners share their light and their ink, so two readings are no surer than the better."""
    if all(each.card == corners[0].card for each in corners):
        return corners[0].odds
    names = dict.fromkeys(card for each in corners for card in each.odds)
    odds = {card: math.prod(c.odds.get(card, _MIN_ODDS) for c in corners) for card in names}
    evened = {card: share ** (1 / len(corners)) for card, share in odds.items()}
    scale = max(sum(each.odds.values()) for each in corners) / sum(evened.values())
    return {card: share * scale for card, share in evened.items()}


def _with_sides(found: list[Footprint]) -> list[Footprint]:
    """Widen the strips. A card's unseen corners lie under another card, so work down from the top.

    Each step takes the strip that lies most neatly beside a card that is known.
    """
    strips = {at for at, each in enumerate(found) if each.area.width < each.card_width / 2}
    options = [
        option
        for at, each in enumerate(found)
        if at not in strips and each.sureness >= SURE
        for option in _lying_under(each.area, found, strips)
    ]
    while options := [each for each in options if each[1] in strips]:
        _, at, area = min(options, key=lambda each: each[0])
        found[at] = replace(found[at], area=area)
        strips.remove(at)
        options += _lying_under(area, found, strips) if found[at].sureness >= SURE else []
    return found


def _lying_under(
    top: Rectangle, found: Sequence[Footprint], strips: set[int]
) -> list[tuple[float, int, Rectangle]]:
    """For each strip whose far corner `top` may cover: how ill it fits, and its whole card."""
    options = []
    for at in strips:
        strip, index, width = found[at].area, found[at].corners[0].at, found[at].card_width
        for across in (strip.down * side * (width - strip.width) for side in (1j, -1j)):
            if top.distance_to(index + across) < 0.2 * width:
                whole = strip._replace(middle=strip.middle + across / 2, width=width)
                askew = abs((strip.down / top.down).imag)
                out_of_line = abs(((strip.middle - top.middle) / top.down).real)
                misfit = (abs(top.distance_to(index)) + 2 * out_of_line) / width + 3 * askew
                options.append((misfit, at, whole))
    return options
