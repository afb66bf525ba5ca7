"""What light and a phone's camera do to a scene."""

import cv2
import numpy as np

from .chance import Array, Chance


def photographed(scene: Array, chance: Chance, *, blur: float, harsh: bool = False) -> Array:
    """`blur` is in pixels. A `harsh` picture may also be dim, burnt out, shaken or speckled."""
    picture = scene.astype(np.float32) * _light(scene.shape, chance, harsh)[..., None]
    glare = np.maximum(chance.clouds(scene.shape, 4, 4), 0) * 50 * chance.random() ** 3
    picture += (glare + 20 * chance.random() ** 2)[..., None]
    warmth = chance.uniform(-0.12, 0.16)
    cast = np.diag([1 + warmth, chance.uniform(0.96, 1.04), 1 - warmth])
    faded = 0.55 * chance.random() ** 2
    picture = cv2.transform(picture, cast @ (np.eye(3) * (1 - faded) + faded / 3))
    picture = cv2.GaussianBlur(picture, (0, 0), blur)
    if harsh and chance.happens(0.15):
        picture = cv2.filter2D(picture, -1, _shake(chance, blur))
    if chance.happens(0.4):  # Phones sharpen what they see.
        amount = chance.uniform(0.2, 1.2)
        soft = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    grain = chance.arrays.standard_normal((*scene.shape[:2], 1), dtype=np.float32)
    picture += grain * (7 * chance.random() ** 2)
    if harsh and chance.happens(0.15):
        count = int(scene.size * chance.uniform(0, 0.005))
        rows, columns = (chance.arrays.integers(0, side, count) for side in scene.shape[:2])
        picture[rows, columns] = chance.arrays.choice([0, 255], (count, 1))
    packed = as_jpeg(picture.clip(0, 255).astype(np.uint8), chance.randint(40 if harsh else 70, 95))
    return np.asarray(cv2.imdecode(np.frombuffer(packed, np.uint8), cv2.IMREAD_COLOR_RGB))


def as_jpeg(picture: Array, quality: int = 90) -> bytes:
    as_stored = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", as_stored, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _light(shape: tuple[int, ...], chance: Chance, harsh: bool) -> Array:
    level = chance.size(0.2, 1.6) if harsh and chance.happens(0.3) else chance.uniform(0.55, 1.05)
    light = level * (1 + chance.clouds(shape, 3, 3) * chance.uniform(0, 0.12))
    if chance.happens(0.4):  # The shadow of a hand or of the phone.
        edge = chance.clouds(shape, 4, 4) * chance.size(1.5, 12)
        light *= 1 - chance.uniform(0.15, 0.6) * edge.clip(0, 1)
    return light


def _shake(chance: Chance, blur: float) -> Array:
    trail = np.zeros((7, 7), np.float32)
    x, y = (round(chance.uniform(-1, 1) * min(3, 1 + blur * 1.5)) for _ in "xy")
    cv2.line(trail, (3 - x, 3 - y), (3 + x, 3 + y), 1)
    trail /= trail.sum()
    return trail
