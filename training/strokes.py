"""Ranks drawn with a pen of even width, as card makers draw them. No font has their Q or 10."""

import math
from typing import TypeAlias

import cv2
import numpy as np

from .chance import Array, Chance

Line: TypeAlias = list[tuple[float, float]]
_HEIGHT = 72


class _Pen:
    """Gives the lines of each sign, within a unit square with y downward."""

    def __init__(self, chance: Chance) -> None:
        self.chance, self.any = chance, chance.uniform
        self.roundness = chance.uniform(0.55, 1.0)
        self.serif = chance.uniform(0.12, 0.24) if chance.happens(0.75) else 0

    def arc(self, box: tuple[float, float, float, float], start: float, end: float) -> Line:
        """Part of the oval in `box`, clockwise in degrees from three o'clock."""
        left, top, right, bottom = box

        def squared(value: float) -> float:
            return (1 + math.copysign(abs(value) ** self.roundness, value)) / 2

        return [
            (
                left + (right - left) * squared(math.cos(angle)),
                top + (bottom - top) * squared(math.sin(angle)),
            )
            for angle in np.radians(np.linspace(start, end, 28))
        ]

    def feet(self, *ends: tuple[float, float]) -> list[Line]:
        return [[(x - self.serif, y), (x + self.serif, y)] for x, y in ends]

    def two(self) -> list[Line]:
        bow = self.arc((0, 0, 1, self.any(0.5, 0.65)), self.any(160, 200), 395)
        return [
            [*bow, (self.any(0, 0.2), self.any(0.8, 0.95)), (0, 1), (1, 1), (1, 1 - self.serif)]
        ]

    def three(self) -> list[Line]:
        waist = self.any(0.36, 0.48)
        belly = self.arc((0, waist, 1, 1), 255, self.any(505, 535))
        if self.chance.happens(0.65):
            return [[(0.05, self.serif), (0.05, 0), (0.95, 0), *belly]]
        return [self.arc((0.05, 0, 0.95, waist), 190, 455), belly]

    def four(self) -> list[Line]:
        stem, bar = self.any(0.68, 0.8), self.any(0.62, 0.76)
        return [[(stem, 1), (stem, 0), (0, bar), (1, bar)], *self.feet((stem, 1))]

    def five(self) -> list[Line]:
        belly = self.arc((0, self.any(0.3, 0.42), 1, 1), 220, self.any(505, 535))
        return [[(0.92, 0), (self.any(0.08, 0.2), 0), *belly]]

    def six(self) -> list[Line]:
        waist = self.any(0.33, 0.46)
        back = self.arc((0, 0, 1, self.any(0.5, 0.8)), self.any(300, 345), 180)
        if self.chance.happens(0.3):
            back = self.arc((0, 0, self.any(1.4, 1.8), 1.2), 270, 180)
        return [[*back, (0, (1 + waist) / 2)], self.arc((0, waist, 1, 1), 0, 360)]

    def seven(self) -> list[Line]:
        foot = self.any(0.25, 0.5)
        bend = ((1 + foot) / 2 - self.any(0, 0.14), 0.5)
        return [[(0, self.serif), (0, 0), (1, 0), bend, (foot, 1)]]

    def eight(self) -> list[Line]:
        waist, inset = self.any(0.42, 0.5), self.any(0, 0.12)
        return [self.arc((inset, 0, 1 - inset, waist), 0, 360), self.arc((0, waist, 1, 1), 0, 360)]

    def nine(self) -> list[Line]:
        return [[(1 - x, 1 - y) for x, y in line] for line in self.six()]

    def ten(self) -> list[Line]:
        return [[(0, 0), (0, 1)], self.arc((self.any(0.3, 0.45), 0, 1, 1), 0, 360)]

    def ace(self) -> list[Line]:
        foot, bar = self.serif * 0.7, self.any(0.6, 0.75)
        half = (0.5 - foot) * bar
        legs = [(foot, 1), (0.5, 0), (1 - foot, 1)]
        return [legs, [(0.5 - half, bar), (0.5 + half, bar)], *self.feet(legs[0], legs[2])]

    def king(self) -> list[Line]:
        stem, tip, joint = self.serif, 1 - self.serif, self.any(0.52, 0.7)
        fork = self.any(0.1, 0.4)
        leg = [(stem + (tip - stem) * fork, joint * (1 - fork)), (tip, 1)]
        feet = self.feet((stem, 0), (stem, 1), (tip, 0), (tip, 1))
        return [[(stem, 0), (stem, 1)], [(stem, joint), (tip, 0)], leg, *feet]

    def queen(self) -> list[Line]:
        right, bottom, level = self.any(0.8, 1), self.any(0.85, 1), self.any(0.55, 0.78)
        wave = [(self.any(-0.2, 0.15), level + 0.04), (0.25, level), (0.5, level + 0.07)]
        tail = self.chance.choice(
            [
                [*wave, (0.7, 0.92), (0.85, 1), (1.05, self.any(0.9, 1))],
                [*wave, (0.75, 0.88), (1, 1)],
                [(self.any(0.3, 0.55), level), (1, self.any(0.95, 1.08))],
                [(0.4, bottom), (0.6, bottom + 0.12), (1, bottom + 0.12)],
            ]
        )
        return [self.arc((0, 0, right, bottom), 0, 360), tail]

    def jack(self) -> list[Line]:
        stem = 1 - self.serif
        hook = self.arc((0, self.any(0.5, 0.7), stem, 1), 0, self.any(160, 205))
        return [[(stem, 0), *hook], [(stem - self.serif * self.any(1, 2), 0), (1, 0)]]

    def dame(self) -> list[Line]:
        stem = self.serif
        return [[(0, 0), *self.arc((-0.1, 0, 1, 1), 270, 450), (0, 1)], [(stem, 0), (stem, 1)]]


_SIGNS = {
    "2": _Pen.two,
    "3": _Pen.three,
    "4": _Pen.four,
    "5": _Pen.five,
    "6": _Pen.six,
    "7": _Pen.seven,
    "8": _Pen.eight,
    "9": _Pen.nine,
    "10": _Pen.ten,
    "A": _Pen.ace,
    "K": _Pen.king,
    "Q": _Pen.queen,
    "J": _Pen.jack,
    "D": _Pen.dame,
}


def can_draw(sign: str) -> bool:
    return sign in _SIGNS


def drawn(sign: str, chance: Chance) -> Array:
    """The ink, from 0 to 255, cut to its bounds."""
    size = np.array([_HEIGHT * chance.uniform(0.45, 0.7) * (1.25 if sign == "10" else 1), _HEIGHT])
    lines = [(np.array(line) * size + 24).astype(np.int32) for line in _SIGNS[sign](_Pen(chance))]
    ink = np.zeros((_HEIGHT * 2, _HEIGHT * 2), np.uint8)
    cv2.polylines(ink, lines, False, 255, round(chance.size(5, 14)), cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + height, left : left + width]
