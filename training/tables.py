"""Drawn photographs of a Jazz table, for the tests and the benchmarks. Nothing trains on them."""

import itertools
import math
from collections.abc import Collection, Sequence
from typing import Any

import cv2
import numpy as np

from . import surfaces
from .camera import photographed
from .chance import Array, Chance
from .faces import HEIGHT, Face, Style, face
from .laying import Laid, moved, paint, placed
from .spreads import SPREADS

_CLOSEST = 45
_CELL = 15
"""Piles are kept apart on a grid of this many pixels."""


def photograph(
    piles: Sequence[Sequence[str]],
    chance: Chance,
    style: Style,
    size: tuple[int, int] = (1920, 1440),
    **options: Any,
) -> Array:
    """The options are those of `laid_out`."""
    faces = [[face(card[:-1], card[-1], style, chance) for card in pile] for pile in piles]
    laid = laid_out(faces, chance, style, size, **options)
    surface = surfaces.for_measuring(*size, chance)
    paint(surface, laid, chance)
    return photographed(surface, chance, blur=chance.size(0.5, 1.8) * max(size) / 1920)


def laid_out(
    piles: Sequence[Sequence[Face]],
    chance: Chance,
    style: Style,
    size: tuple[int, int],
    *,
    hidden: Collection[str] = (),
    directions: Sequence[float] | None = None,
    spreads: Sequence[str] = ("fan",) * 3,
    is_crowded: bool = False,
) -> list[Laid]:
    """Each pile is spread from its first card up, and lies in its direction from the middle.

    Piles lie further apart than the parts of one pile do, unless the table is crowded.
    """
    turns = [0.0] if directions else [at * math.pi / 6 for at in range(6)]
    if not directions:
        first = chance.uniform(0, math.tau)
        directions = [first + at * math.tau / 3 + chance.gauss(0, 0.2) for at in range(len(piles))]
    faces_its_player = chance.happens(0.4)
    spread_out, widest_gap = [], 0.0
    for pile, spread, direction in zip(piles, spreads, directions, strict=False):
        if shown := [each for each in pile if each.rank + each.suit not in hidden]:
            places, gap = SPREADS[spread](len(shown), style, chance)
            turn = (direction - math.pi / 2 if faces_its_player else 0) + chance.gauss(0, 0.2)
            cards = _placed(list(map(Laid, shown, places)), placed(0, 0, turn))
            spread_out.append((_placed(cards, placed(*-_outlines(cards).mean((0, 1)))), direction))
            widest_gap = max(widest_gap, gap)
    clearance = _CLOSEST if is_crowded else 2 * widest_gap + chance.uniform(80, 220)
    laid: list[Laid] = []
    for cards, direction in spread_out:
        laid += _pushed_clear(cards, laid, direction, clearance)
    # The phone is turned so that the cards fill its picture.
    points = _outlines(laid).reshape(-1, 2)
    turn = min(turns, key=lambda each: max(np.ptp(moved(points, placed(0, 0, each)), 0) / size))
    laid = _placed(laid, placed(0, 0, turn))
    return _placed(laid, _view(_outlines(laid), size, chance))


def _outlines(cards: Sequence[Laid]) -> Array:
    def outline(card: Laid) -> Array:
        width = card.face.pixels.shape[1]
        return moved(np.array([[0.0, 0], [width, 0], [width, HEIGHT], [0, HEIGHT]]), card.place)

    return np.array(list(map(outline, cards)))


def _placed(cards: Sequence[Laid], place: Array) -> list[Laid]:
    return [Laid(card.face, place @ card.place) for card in cards]


def _pushed_clear(
    pile: list[Laid], others: list[Laid], direction: float, clearance: float
) -> list[Laid]:
    """Moved out from the middle of the table until it is `clearance` from the other piles."""
    taken, (rows, columns) = _covered(others, clearance), _covered(pile, 0).nonzero()
    for distance in itertools.count(200, _CELL):
        x, y = distance * math.cos(direction), distance * math.sin(direction)
        if not taken[rows + round(y / _CELL), columns + round(x / _CELL)].any():
            break
    return _placed(pile, placed(x, y))


def _covered(cards: Sequence[Laid], margin: float) -> Array:
    grid = np.zeros((600, 600), np.uint8)
    for outline in (_outlines(cards) / _CELL + 300).astype(np.int32):
        cv2.fillPoly(grid, [outline], 1)
        cv2.polylines(grid, [outline], True, 1, max(1, round(2 * margin / _CELL)))
    return grid


def _view(outlines: Array, size: tuple[int, int], chance: Chance) -> Array:
    """The phone is held at a slant, and takes in every card."""
    points = outlines.reshape(-1, 2)
    reach, tilt = np.ptp(points, axis=0).max(), chance.uniform(0, math.radians(35))
    slant = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / reach / 1.3, 1]])
    view: Array = slant @ placed(*-points.mean(0))
    seen = moved(points, view)
    scale = min(size / np.ptp(seen, axis=0)) * chance.uniform(0.78, 0.97)
    middle = (seen.min(0) + seen.max(0)) / 2
    return (
        placed(size[0] / 2, size[1] / 2, 0, min(scale, max(size) / 800)) @ placed(*-middle) @ view
    )
