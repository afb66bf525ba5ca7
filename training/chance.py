"""The one source of randomness, so that a seed gives the same pictures again."""

import math
import random
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Colour: TypeAlias = tuple[float, float, float]


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def happens(self, share: float) -> bool:
        return self.random() < share

    def size(self, least: float, most: float) -> float:
        """Each doubling is as likely as the next."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def colour(self, least: float = 0, most: float = 255) -> Colour:
        return self.uniform(least, most), self.uniform(least, most), self.uniform(least, most)

    def clouds(self, shape: tuple[int, ...], across: int, down: int) -> Array:
        """Smooth noise of about unit strength, with so many blobs each way."""
        coarse = self.arrays.standard_normal((down, across), dtype=np.float32)
        return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)
