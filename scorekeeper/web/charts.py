"""The geometry of a line chart. `templates/parts/chart.html` draws it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 320, 160
LEFT, RIGHT, TOP, BOTTOM = 36, 308, 10, 136
_STEPS = (0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000)
_MAX_GRID_LINES = 6


class Tick(NamedTuple):
    at: float
    label: str


class Chart(NamedTuple):
    lines: list[list[tuple[float, float]]]
    levels: list[tuple[float, float]]
    """Each grid line's height on the page, and its value."""
    ticks: list[Tick]
    has_fractions: bool
    base: int
    """What the levels are counted from."""
    size: tuple[int, int] = (WIDTH, HEIGHT)
    edges: tuple[int, int] = (LEFT, RIGHT)


def line_chart(series: Sequence[Sequence[float]], labels: dict[int, str], base: int = 0) -> Chart:
    """Lines over evenly spaced points, on a scale that takes in `base`. `labels` is by point."""
    series = [[value - base for value in line] for line in series]
    values = [0, *(value for line in series for value in line)]
    step = next(s for s in _STEPS if (max(values) - min(values)) / s < _MAX_GRID_LINES - 1)
    low, high = math.floor(min(values) / step), math.ceil(max(values) / step)
    high = max(high, low + 1)
    last = len(series[0]) - 1

    def across(point: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (point / last if last else 0.5), 1)

    def down(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value / step - low) / (high - low), 1)

    return Chart(
        lines=[[(across(at), down(value)) for at, value in enumerate(line)] for line in series],
        levels=[(down(level * step), level * step) for level in range(low, high + 1)],
        ticks=[Tick(across(point), label) for point, label in labels.items()],
        has_fractions=step < 1,
        base=base,
    )
