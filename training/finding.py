"""What the finder learns from, and how it is marked."""

import math

import numpy as np
import torch
from torch.nn import functional

from .chance import Array, Chance
from .scenes import READABLE, Scene, Scenes

_SIDE = 112
_BATCH = 24
_USUAL_SIZE = 13
_SIZES = (6.5, 24)
"""In pixels from rank to pip. The browser halves the picture to find larger ones."""
_SPOT_Y, _SPOT_X = np.mgrid[: _SIDE // 4, : _SIDE // 4] * 4 - 2
# In logarithms an edge looks the same in shadow as in light.
_BRIGHTNESS = (np.log(np.arange(256) + 12) - 4.5).astype(np.float32)


class Finding:
    def __init__(self, chance: Chance) -> None:
        self.chance, self.scenes = chance, Scenes(chance, 192, (7, 22), blur=0.075)

    def loss(self, network: torch.nn.Module) -> torch.Tensor:
        self.scenes.draw_another()
        crops, targets = zip(
            *(self._example(self.scenes.any()) for _ in range(_BATCH)), strict=True
        )
        pictures = torch.from_numpy(_BRIGHTNESS[np.stack(crops)]).permute(0, 3, 1, 2)
        answers = functional.pixel_shuffle(network(pictures).float(), 2)
        wanted = torch.from_numpy(np.stack(targets))
        heat, counts = wanted[:, 0], wanted[:, 4]
        missed = functional.binary_cross_entropy_with_logits(answers[:, 0], heat, reduction="none")
        # Most spots are easy, and would drown the few that are not.
        missed = missed * (answers[:, 0].sigmoid() - heat).abs() * counts
        astray = (answers[:, 1:] - wanted[:, 1:4]).abs().sum(1) * heat
        return (2 * missed.sum() + astray.sum()) / (heat.sum() + 1)

    def _example(self, scene: Scene) -> tuple[Array, Array]:
        """A crop, and for each spot: heat, direction, size, and whether the spot counts."""
        left, top = (self.chance.randint(0, self.scenes.side - _SIDE) for _ in "xy")
        target = np.zeros((5, *_SPOT_X.shape), np.float32)
        target[4] = 1
        for index in scene.indices:
            x, y, size = index.middle[0] - left, index.middle[1] - top, index.size
            if not (-size < x < _SIDE + size and -size < y < _SIDE + size):
                continue
            apart = (_SPOT_X - x) ** 2 + (_SPOT_Y - y) ** 2
            is_inside = size / 2 < min(x, y) and max(x, y) < _SIDE - size / 2
            if is_inside and index.seen >= READABLE and _SIZES[0] < size < _SIZES[1]:
                heat = np.exp(-apart / (2 * (1.6 + size * 0.09) ** 2))
                nearest = heat > np.maximum(target[0], 0.05)
                target[0, nearest] = heat[nearest]
                target[1:4, nearest] = np.c_[[*index.down / size, math.log(size / _USUAL_SIZE)]]
            else:
                target[4, apart < (size * 0.6) ** 2] = 0
        return scene.picture[top : top + _SIDE, left : left + _SIDE], target
