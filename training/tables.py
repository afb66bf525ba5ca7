"""Drawn photographs of a Jazz table, for the tests and the benchmarks. Nothing trains on them."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from . import fonts, surfaces
from .camera import photographed
from .chance import Array, Chance
from .faces import HEIGHT, Style, any_style, face
from .laying import Laid, fanned, moved, paint, placed

_BETWEEN_PILES = 45
_CELL = 15
"""Piles are kept apart on a grid of this many pixels."""


class Table(NamedTuple):
    picture: Array
    places: list[complex | None]
    """The middle of each pile, in shares of the picture."""


def photograph(
    piles: Sequence[Sequence[str]],
    chance: Chance,
    *,
    font: str = fonts.BUILT_IN,
    style: Style | None = None,
    hidden: Collection[str] = (),
    size: tuple[int, int] = (1920, 1440),
    directions: Sequence[float] | None = None,
) -> Table:
    """Each pile is fanned from its first card up, and lies in its direction from the middle."""
    style = style or any_style(chance, font)
    if directions is None:
        first = chance.uniform(0, math.tau)
        directions = [first + at * math.tau / 3 + chance.gauss(0, 0.2) for at in range(len(piles))]
    is_fanned_by_each = chance.happens(0.4)
    fans: list[list[Laid]] = []
    for pile, direction in zip(piles, directions, strict=False):
        turn = direction - math.pi / 2 if is_fanned_by_each else 0
        fan = _fan(pile, hidden, style, turn + chance.gauss(0, 0.2), chance)
        fans.append(_pushed_clear(fan, [card for each in fans for card in each], direction))
    view = _view(_outlines([card for fan in fans for card in fan]), size, chance)
    fans = [[Laid(card.face, view @ card.place) for card in fan] for fan in fans]
    surface = surfaces.for_measuring(*size, chance)
    paint(surface, [card for fan in fans for card in fan], chance)
    picture = photographed(surface, chance, blur=chance.size(0.5, 1.8) * max(size) / 1920)
    places = [complex(*_outlines(fan).mean((0, 1)) / size) if fan else None for fan in fans]
    return Table(picture, places)


def _fan(
    pile: Sequence[str], hidden: Collection[str], style: Style, turn: float, chance: Chance
) -> list[Laid]:
    """With its middle at the origin."""
    shown = [card for card in pile if card not in hidden]
    if not shown:
        return []
    step = (style.margin[0] + style.index_width) * chance.uniform(1.15, 1.6)
    steps = [step * chance.size(0.8, 1.4) for _ in shown]
    bend = chance.uniform(0, min(0.005, 2.2 / sum(steps)))
    cards = [
        Laid(face(card[:-1], card[-1], style, chance), placed(0, 0, turn) @ place)
        for card, place in zip(shown, fanned(steps, bend, style, chance), strict=True)
    ]
    return _shifted(cards, *-_outlines(cards).mean((0, 1)))


def _outlines(cards: Sequence[Laid]) -> Array:
    def outline(card: Laid) -> Array:
        width = card.face.pixels.shape[1]
        return moved(np.array([[0.0, 0], [width, 0], [width, HEIGHT], [0, HEIGHT]]), card.place)

    return np.array(list(map(outline, cards)))


def _shifted(cards: Sequence[Laid], x: float, y: float) -> list[Laid]:
    return [Laid(card.face, placed(x, y) @ card.place) for card in cards]


def _pushed_clear(fan: list[Laid], others: list[Laid], direction: float) -> list[Laid]:
    """Moved out from the middle of the table until it touches no other pile."""
    taken, distance = _footprint(others), 200
    while True:
        moved_out = _shifted(fan, distance * math.cos(direction), distance * math.sin(direction))
        if not (_footprint(moved_out) & taken).any():
            return moved_out
        distance += _CELL


def _footprint(cards: Sequence[Laid]) -> Array:
    grid = np.zeros((400, 400), np.uint8)
    for outline in (_outlines(cards) / _CELL + 200).astype(np.int32):
        cv2.fillPoly(grid, [outline], 1)
        cv2.polylines(grid, [outline], True, 1, _BETWEEN_PILES // _CELL)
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
