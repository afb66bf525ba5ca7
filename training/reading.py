"""What the reader learns from, and how it is marked.

Places and directions are complex numbers here, so that turning and scaling is one product.
"""

import cmath
import math
from collections import deque

import cv2
import numpy as np
import torch
from torch.nn import functional

from .chance import Array, Chance
from .faces import RANKS
from .networks import CORRECTION, CROP, INDEX_IN_CROP, IS_INDEX, RANK, SUIT
from .pips import SUITS
from .scenes import READABLE, Scene, Scenes

_BATCH = 96
_RETRIES = 8
_NO_INDEX: tuple[float, ...] = (0.0,) * 7


class Reading:
    def __init__(self, chance: Chance) -> None:
        self.chance, self.scenes = chance, Scenes(chance, 224, (9, 27), blur=0.125)
        self.fooled_by: deque[Array] = deque(maxlen=2000)

    def loss(self, network: torch.nn.Module) -> torch.Tensor:
        self.scenes.draw_another()
        retries = self.chance.sample(self.fooled_by, min(_RETRIES, len(self.fooled_by)))
        examples = [(crop, _NO_INDEX) for crop in retries]
        while len(examples) < _BATCH:
            draw = self._decoy if self.chance.happens(0.25) else self._index
            if (scene := self.scenes.any()).indices and (example := draw(scene)):
                examples.append(example)
        crops = torch.from_numpy(np.stack([crop for crop, _ in examples])).float()
        spread, mean = torch.std_mean(crops, (1, 2, 3), correction=0, keepdim=True)
        answers = network(((crops - mean) / (spread + 4)).permute(0, 3, 1, 2)).flatten(1).float()
        wanted = torch.tensor([target for _, target in examples])
        is_index = wanted[:, 0]
        fooled = ((answers[:, IS_INDEX] > -3) & (is_index == 0)).nonzero().flatten().tolist()
        self.fooled_by.extend(examples[at][0] for at in fooled if at >= len(retries))
        told = functional.binary_cross_entropy_with_logits(answers[:, IS_INDEX], is_index)
        answers, wanted = answers[is_index > 0], wanted[is_index > 0]
        return (
            told
            + functional.cross_entropy(answers[:, RANK], wanted[:, 1].long(), label_smoothing=0.005)
            + functional.cross_entropy(answers[:, SUIT], wanted[:, 2].long(), label_smoothing=0.005)
            + 3 * functional.l1_loss(answers[:, CORRECTION], wanted[:, 3:])
        )

    def _index(self, scene: Scene) -> tuple[Array, tuple[float, ...]] | None:
        """An index, cropped about as badly as the finder would, or as well as a second look."""
        chance = self.chance
        if (index := chance.choice(scene.indices)).seen < READABLE:
            return None
        error = chance.choice([0.05, 0.09, 0.16])
        shift = complex(chance.gauss(0, error), chance.gauss(0, error))
        twist = complex(chance.gauss(0, error), chance.gauss(0, error * 1.3))
        down = complex(*index.down) / cmath.exp(twist)
        crop = upright(scene.picture, complex(*index.middle) - shift * down, down)
        names = (RANKS.index(index.rank), SUITS.index(index.suit))
        return crop, (1.0, *names, shift.real, shift.imag, twist.real, twist.imag)

    def _decoy(self, scene: Scene) -> tuple[Array, tuple[float, ...]] | None:
        """What the finder may take for an index."""
        chance = self.chance
        near = chance.choice(scene.indices)
        middle, down = complex(*near.middle), complex(*near.down)
        any_way = cmath.rect(chance.size(0.7, 1.5), chance.uniform(0, math.tau))
        if (kind := chance.random()) < 0.18:  # Upside down, or swung about its rank or its pip.
            turned = down * cmath.rect(chance.size(0.8, 1.3), chance.uniform(1, math.tau - 1))
            middle, down = middle + chance.choice([-0.5, 0, 0.5]) * (down - turned), turned
        elif kind < 0.45:
            down *= chance.choice([any_way, chance.size(1, 2.5), -chance.size(1, 2.5)])
            middle = complex(*chance.choice(scene.large_pips.tolist())) - down / 2
        elif kind < 0.7:
            middle += down * complex(chance.gauss(0, 1.2), chance.gauss(0, 1.2))
            down *= chance.choice([any_way, 1, -1])
        else:  # Any dark speck, taken for a pip.
            down *= any_way
            middle = self._speck(scene.picture) - down / 2
        is_inside = all(0 < each < self.scenes.side for each in (middle.real, middle.imag))
        if not is_inside or any(
            abs(complex(*each.middle) - middle) < 0.6 * each.size
            and abs(cmath.phase(complex(*each.down) / down)) < 0.9
            for each in scene.indices
        ):
            return None
        return upright(scene.picture, middle, down), _NO_INDEX

    def _speck(self, picture: Array) -> complex:
        reach = self.chance.randint(4, 9)
        y, x = self.chance.arrays.integers(reach, self.scenes.side - reach, (2, 40))
        green = picture[..., 1]
        around = green[y, x - reach], green[y, x + reach], green[y - reach, x], green[y + reach, x]
        darkest = np.argmax(np.min(around, axis=0).astype(int) - green[y, x])
        return complex(x[darkest], y[darkest])


def upright(picture: Array, middle: complex, down: complex) -> Array:
    step = down / INDEX_IN_CROP
    across = step * -1j
    corner = middle - across * (CROP[0] - 1) / 2 - step * (CROP[1] - 1) / 2
    place = np.array([[across.real, step.real, corner.real], [across.imag, step.imag, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, place, CROP, flags=flags, borderMode=cv2.BORDER_REPLICATE)
