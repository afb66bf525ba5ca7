"""The ways in which people spread a pile. Each gives its cards' places, from the bottom up."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .chance import Array, Chance
from .faces import HEIGHT, Style
from .laying import fanned, moved, placed


class Spread(NamedTuple):
    places: list[Array]
    gap: float = 0
    """The bare table between its rows, columns or tricks."""


def fan(count: int, style: Style, chance: Chance) -> Spread:
    step = _index_step(style, chance)
    steps = [step * chance.size(0.8, 1.4) for _ in range(count)]
    bend = chance.uniform(0, min(0.005, 2.2 / sum(steps)))
    return Spread(list(fanned(steps, bend, style, chance)))


def sloppy(count: int, style: Style, chance: Chance) -> Spread:
    least = _index_step(style, chance)
    steps = [chance.size(least, max(least, 0.8 * style.width)) for _ in range(count)]
    places = fanned(steps, chance.uniform(0, min(0.002, 2.2 / sum(steps))), style, chance)
    return Spread([each @ placed(0, chance.gauss(0, 6), chance.gauss(0, 0.04)) for each in places])


def rows(count: int, style: Style, chance: Chance) -> Spread:
    step, gap = _index_step(style, chance) * chance.uniform(1, 1.4), chance.uniform(-10, 45)
    length, shifts = chance.randint(5, 10), [chance.gauss(0, 25) for _ in range(count)]
    cells = (divmod(at, length) for at in range(count))
    spots = [(shifts[row] + at * step, row * (HEIGHT + gap)) for row, at in cells]
    return Spread([_askew(x, y, chance) for x, y in spots], gap)


def columns(count: int, style: Style, chance: Chance) -> Spread:
    index_end = style.margin[1] + style.rank_size[1] + style.gap + style.pip_size[1]
    step, gap = index_end * chance.uniform(1.1, 1.4), chance.uniform(5, 55)
    length = chance.randint(4, 8)
    cells = (divmod(at, length) for at in range(count))
    spots = [(column * (style.width + gap), at * step) for column, at in cells]
    return Spread([_askew(x, y, chance) for x, y in spots], gap)


def tricks(count: int, style: Style, chance: Chance) -> Spread:
    step, gap = _index_step(style, chance), chance.uniform(20, 70)
    across, places = chance.randint(2, 4), []
    for first in range(0, count, 3):
        row, column = divmod(first // 3, across)
        x, y = column * (style.width + 2 * step + gap), row * (HEIGHT + gap)
        trick = placed(x + chance.gauss(0, 6), y + chance.gauss(0, 6), chance.gauss(0, 0.06))
        places += [trick @ _askew(at * step, 0, chance) for at in range(min(3, count - first))]
    return Spread(places, gap)


def loose(count: int, style: Style, chance: Chance) -> Spread:
    """Each card is dropped near another, wherever it leaves every card a corner that shows."""
    width, index = style.width, np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    size = style.index_width, style.rank_size[1] + style.gap + style.pip_size[1]
    corner = index * size + np.array(style.margin)
    corners = np.array([corner, (width, HEIGHT) - corner])
    places: list[Array] = []
    points, shows = np.empty((0, 2, 4, 2)), np.empty((0, 2), bool)
    while len(places) < count:
        beside = chance.choice(places) if places else placed(0, 0)
        x, y = moved(np.array([width / 2, HEIGHT / 2]), beside)[0]
        place = (
            placed(x, y, chance.uniform(0, math.tau))
            @ placed(chance.uniform(0.4, 1.25) * width, 0, chance.uniform(0, math.tau))
            @ placed(-width / 2, -HEIGHT / 2)
        )
        if places:
            under = moved(points, np.linalg.inv(place)).reshape(points.shape)
            left = shows & ~((under > -8) & (under < (width + 8, HEIGHT + 8))).all(-1).any(-1)
            if not left.any(1).all():
                continue
            shows = left
        places.append(place)
        points = np.vstack([points, moved(corners, place).reshape(1, 2, 4, 2)])
        shows = np.vstack([shows, [True, True]])
    return Spread(places)


SPREADS: dict[str, Callable[[int, Style, Chance], Spread]] = {
    each.__name__: each for each in (fan, sloppy, rows, columns, tricks, loose)
}


def _index_step(style: Style, chance: Chance) -> float:
    return (style.margin[0] + style.index_width) * chance.uniform(1.15, 1.6)


def _askew(x: float, y: float, chance: Chance) -> Array:
    return placed(x + chance.gauss(0, 2), y + chance.gauss(0, 2), chance.gauss(0, 0.02))
