"""Laying cards on a surface, and working out which of their indices can still be seen."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from .chance import Array, Chance
from .faces import HEIGHT, Face, Style

_BORDER = 6
_SAMPLES = np.array([(x, y) for x in np.linspace(-0.42, 0.42, 5) for y in (-0.36, 0, 0.36)])


class Laid(NamedTuple):
    face: Face
    place: Array
    """The 3 × 3 matrix from the card's pixels to the picture's."""


class Index(NamedTuple):
    """A corner index, in the picture's pixels."""

    rank: str
    suit: str
    middle: Array
    down: Array
    """From the middle of the rank to the middle of the pip."""
    seen: float
    """The share that shows of the rank or of the pip, whichever is less."""

    @property
    def size(self) -> float:
        return math.hypot(*self.down)


def placed(x: float, y: float, turn: float = 0, scale: float = 1) -> Array:
    cos, sin = math.cos(turn) * scale, math.sin(turn) * scale
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def moved(points: Array, place: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2), place).reshape(-1, 2)


def fanned(steps: list[float], bend: float, style: Style, chance: Chance) -> Iterator[Array]:
    """Places for cards from the bottom up, `steps` apart, turning by `bend` for each pixel."""
    # A pack with four indices can be spread to the left as well.
    way = -1 if style.has_four_indices and chance.happens(0.3) else 1
    corner, turn = np.zeros(2), -way * bend * sum(steps) / 2
    for step in steps:
        askew, raised = chance.gauss(0, 0.02), chance.gauss(0, 2.5)
        yield placed(*corner, turn + askew) @ placed(-style.width * (way < 0), raised)
        corner = corner + way * step * np.array([math.cos(turn), math.sin(turn)])
        turn += way * bend * step


def paint(surface: Array, cards: list[Laid], chance: Chance) -> None:
    """From the bottom card up. Each casts a thin shadow, which is all that shows its edge."""
    shadow = chance.uniform(0.1, 0.9)
    for card in cards:
        _paint_card(surface, card, round(shadow * chance.uniform(0.5, 1.1), 1))


@cache
def _outline(width: int, shadow: float) -> tuple[Array, Array]:
    """How much of each pixel is card, and how much is card or shadow."""
    card = np.zeros((HEIGHT + 2 * _BORDER, width + 2 * _BORDER), np.uint8)
    card[_BORDER + 9 : -_BORDER - 9, _BORDER + 9 : -_BORDER - 9] = 255
    card = np.asarray(cv2.dilate(card, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (19, 19))))
    shade = (cv2.GaussianBlur(card, (0, 0), 1.6) * shadow).astype(np.uint8)
    return cv2.merge([card] * 3), cv2.max(card, shade)


def _paint_card(surface: Array, card: Laid, shadow: float) -> None:
    shape, cover = _outline(card.face.pixels.shape[1], shadow)
    framed = cv2.copyMakeBorder(card.face.pixels, *[_BORDER] * 4, cv2.BORDER_REPLICATE)
    sprite = cv2.merge([cv2.bitwise_and(framed, shape), cover])
    place = card.place @ placed(-_BORDER, -_BORDER)
    height, width = cover.shape
    bounds = moved(np.array([[0.0, 0], [width, 0], [width, height], [0, height]]), place)
    left, top = bounds.min(0).astype(int).clip(0)
    right, bottom = np.minimum(bounds.max(0).astype(int) + 1, surface.shape[1::-1])
    if left >= right or top >= bottom:
        return
    if (scale := math.dist(bounds[0], bounds[2]) / math.hypot(width, height)) < 0.9:
        sprite = cv2.GaussianBlur(sprite, (0, 0), 0.35 / scale)
    warped = cv2.warpPerspective(sprite, placed(-left, -top) @ place, (right - left, bottom - top))
    under = surface[top:bottom, left:right]
    left_bare = cv2.cvtColor(255 - cv2.extractChannel(warped, 3), cv2.COLOR_GRAY2RGB)
    shaded = cv2.multiply(under, left_bare, scale=1 / 255)
    under[:] = cv2.add(shaded, cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB))


def indices_of(cards: list[Laid], width: int, height: int) -> list[Index]:
    corners = [(at, card, each) for at, card in enumerate(cards) for each in card.face.corners]
    layers = np.array([at for at, _, _ in corners])
    points = np.array(
        [
            moved(
                np.vstack(
                    [
                        _SAMPLES * each.rank_size + each.rank_at,
                        _SAMPLES * each.pip_size + each.pip_at,
                    ]
                ),
                card.place,
            )
            for _, card, each in corners
        ]
    ).reshape(len(corners), 2, len(_SAMPLES), 2)
    shows = ((points >= 0) & (points < (width, height))).all(-1)
    for at, card in enumerate(cards):
        on_card = moved(points, np.linalg.inv(card.place)).reshape(points.shape)
        is_under = ((on_card > 0) & (on_card < card.face.pixels.shape[1::-1])).all(-1)
        shows &= ~(is_under & (layers < at)[:, None, None])
    middles, seen = points.mean(2), shows.mean(2).min(1)
    return [
        Index(card.face.rank, card.face.suit, (rank + pip) / 2, pip - rank, float(share))
        for (_, card, _), (rank, pip), share in zip(corners, middles, seen, strict=True)
    ]
