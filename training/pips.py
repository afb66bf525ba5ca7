"""The four suit signs, in the many shapes that card makers give them."""

import cv2
import numpy as np

from . import fonts
from .chance import Array, Chance

SUITS = "SHDC"
_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_SIDE = 80


def any_pip(suit: str, chance: Chance) -> Array:
    if chance.happens(0.25):
        return fonts.set_in(fonts.files_of(chance.choice(fonts.WITH_PIPS))[0], _SIGNS[suit])
    return drawn_pip(suit, chance)


def drawn_pip(suit: str, chance: Chance) -> Array:
    """The ink, from 0 to 255, cut to its bounds."""
    halves = {"S": _spade, "H": _heart, "D": _diamond, "C": _club}[suit](chance)
    ink = np.zeros((_SIDE + 20, _SIDE + 20), np.uint8)
    for half in halves:
        for side in (1, -1):
            outline = (half * [side, 1] + [0.5, 0]) * _SIDE + 10
            cv2.fillPoly(ink, [outline.round().astype(np.int32)], 255, cv2.LINE_AA)
    if chance.happens(0.5):  # Ink spreads, and fills the narrow gaps.
        spread = cv2.GaussianBlur(ink, (0, 0), chance.uniform(1, 3.5))
        ink = (spread > chance.uniform(70, 125)).astype(np.uint8) * 255
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + height, left : left + width]


# Each shape is its right half: x runs from the axis to 0.5, and y from 0 down to 1.


def _curve(*points: tuple[float, float]) -> Array:
    """A cubic Bézier curve."""
    along = np.linspace(0, 1, 16)[:, None]
    back = 1 - along
    weights = np.hstack([back**3, 3 * back**2 * along, 3 * back * along**2, along**3])
    curve: Array = weights @ np.array(points)
    return curve


def _heart(chance: Chance) -> list[Array]:
    notch, widest = chance.uniform(0.16, 0.3), chance.uniform(0.24, 0.34)
    lobe = _curve((0, notch), (0.06, -0.1), (0.5, -0.08), (0.5, widest))
    flank = (chance.uniform(0.06, 0.25), chance.uniform(0.68, 0.8))
    return [np.vstack([lobe, _curve((0.5, widest), (0.5, widest + 0.22), flank, (0, 1))])]


def _stem(chance: Chance) -> Array:
    neck, foot = chance.uniform(0.005, 0.05), chance.uniform(0.07, 0.24)
    edge = _curve((neck, 0.45), (neck, 0.8), (chance.uniform(neck, foot), 0.95), (foot, 1))
    return np.vstack([[0, 0.45], edge, [0, 1]])


def _spade(chance: Chance) -> list[Array]:
    [heart] = _heart(chance)
    depth = chance.uniform(0.74, 0.88)
    return [heart * [1, -depth] + [0, depth], _stem(chance)]


def _diamond(chance: Chance) -> list[Array]:
    along = np.linspace(-1, 1, 33)
    width = (1 - np.abs(along) ** (hollow := chance.uniform(0.72, 1.03))) ** (1 / hollow)
    return [np.column_stack([width / 2, (along + 1) / 2])]


def _club(chance: Chance) -> list[Array]:
    radius, level = chance.uniform(0.19, 0.285), chance.uniform(0.5, 0.63)
    angles = np.linspace(0, 2 * np.pi, 28)
    leaf = np.column_stack([np.cos(angles), np.sin(angles)]) * radius
    joint = chance.uniform(0.03, 0.12)
    middle = np.array(
        [[0, radius], [joint, radius], [joint, level - joint], [0.3, level], [0, 0.63]]
    )
    top, side = np.array([0, radius]), np.array([0.5 - radius, level])
    return [leaf + top, leaf + side, middle, _stem(chance)]
