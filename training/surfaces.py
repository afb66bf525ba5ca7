"""What the cards lie on. The tables for measuring are never trained on."""

import string

import cv2
import numpy as np

from .chance import Array, Chance


def for_training(width: int, height: int, chance: Chance) -> Array:
    """Mottled, woven or littered, in any colour."""
    grey = chance.uniform(10, 230)
    base = np.array(chance.colour(-60, 60), np.float32) * chance.random() + grey
    pattern = np.zeros((height, width), np.float32)
    for blobs in (3, 12, 45, 130):
        down = max(2, blobs // chance.choice([1, 1, 1, 8]))
        pattern += chance.clouds(pattern.shape, blobs, down) * 45 * chance.random() ** 3
    if chance.happens(0.3):
        pattern += _weave(width, height, chance) * chance.uniform(10, 90)
    surface: Array = (pattern[..., None] + base).clip(0, 255).astype(np.uint8)
    for _ in range(chance.choice([0, 0, 5, 25])):
        _litter(surface, chance)
    return surface


def _weave(width: int, height: int, chance: Chance) -> Array:
    y, x = np.mgrid[:height, :width].astype(np.float32) / chance.size(0.8, 5)
    slope, wobble = (
        chance.uniform(-1, 1),
        chance.clouds((height, width), *[chance.randint(4, 24)] * 2),
    )
    weave: Array = np.sin(x + slope * y + wobble) * np.sin(y - slope * x + wobble)
    return weave


def _litter(surface: Array, chance: Chance) -> None:
    """A line, a patch or some print: letters off a card are no index."""
    points = chance.arrays.integers(0, surface.shape[1::-1], (3, 2)).astype(np.int32)
    colour = chance.choice([chance.colour(), chance.colour(0, 40), chance.colour(220, 255)])
    if (kind := chance.random()) < 0.3:
        cv2.polylines(surface, [points], False, colour, chance.randint(1, 14), cv2.LINE_AA)
    elif kind < 0.45:
        cv2.fillPoly(surface, [points], colour, cv2.LINE_AA)
    else:
        (x, y), size, font = points[0].tolist(), chance.uniform(0.3, 1.1), chance.randrange(5)
        for line in range(chance.randint(1, 4)):
            text = "".join(chance.choices(string.ascii_letters + string.digits * 2 + " .*", k=9))
            at = (x - 40, y + round(line * size * 32))
            cv2.putText(surface, text, at, font, size, colour, chance.randint(1, 2), cv2.LINE_AA)


def for_measuring(width: int, height: int, chance: Chance) -> Array:
    """Planks, a checked cloth or a dotted one."""
    y, x = np.mgrid[:height, :width].astype(np.float32) / width
    if (kind := chance.randrange(3)) == 0:
        rings = np.sin(y * chance.uniform(150, 400) + chance.clouds(x.shape, 3, 9) * 6) ** 2
        share = np.maximum(rings * 0.6, y * chance.uniform(3, 7) % 1 < 0.02)
        light = np.array([200, 150, 95]) * chance.uniform(0.5, 1.15)
        dark = light * 0.55
    elif kind == 1:
        checks = chance.uniform(10, 40)
        share = ((x * checks % 1 < 0.5) * 1.0 + (y * checks % 1 < 0.5)) / 2
        light, dark = np.array(chance.colour(205, 240)), np.array(chance.colour(20, 190))
    else:
        dots = chance.uniform(15, 45)
        share = np.hypot(x * dots % 1 - 0.5, y * dots % 1 - 0.5) < chance.uniform(0.1, 0.3)
        light, dark = np.array(chance.colour(20, 220)), np.array(chance.colour())
    surface: Array = (light + (dark - light) * share[..., None]).astype(np.uint8)
    return surface
