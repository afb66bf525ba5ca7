"""An endless supply of small scenes to learn from."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from . import surfaces
from .camera import photographed
from .chance import Array, Chance
from .faces import RANKS, Face, Style, any_style, face
from .laying import Index, Laid, fanned, indices_of, moved, paint, placed
from .pips import SUITS

READABLE = 0.6
HIDDEN = 0.25
"""An index of which less shows is none. Up to READABLE, no answer is wrong."""

_SCENES_KEPT = 1500
_FACES_KEPT = 600


class Scene(NamedTuple):
    picture: Array
    indices: list[Index]
    large_pips: Array


class Scenes:
    """Keeps the latest scenes and faces, since drawing costs more than learning."""

    def __init__(
        self, chance: Chance, side: int, index_sizes: tuple[float, float], blur: float
    ) -> None:
        """`blur` is the most that a scene gets, as a share of its index size."""
        self.chance, self.side, self.index_sizes, self.blur = chance, side, index_sizes, blur
        self.faces: deque[tuple[Style, Face]] = deque(maxlen=_FACES_KEPT)
        self.kept: deque[Scene] = deque(maxlen=_SCENES_KEPT)
        for _ in range(_SCENES_KEPT // 10):
            self.draw_another()

    def any(self) -> Scene:
        return self.chance.choice(self.kept)

    def draw_another(self) -> None:
        chance, side = self.chance, self.side
        for _ in range(4):
            style = any_style(chance)
            self.faces.append(
                (style, face(chance.choice(RANKS), chance.choice(SUITS), style, chance))
            )
        size = chance.size(*self.index_sizes)
        cards = [card for _ in range(chance.randint(2, 3)) for card in self._heap(size)]
        surface = surfaces.for_training(side, side, chance)
        paint(surface, cards, chance)
        blur = 0.25 + size * self.blur * chance.random() ** 2
        large_pips = [moved(np.array(card.face.large_pips), card.place) for card in cards]
        self.kept.append(
            Scene(
                photographed(surface, chance, blur=blur, harsh=True),
                [each for each in indices_of(cards, side, side) if each.seen > HIDDEN],
                np.vstack(large_pips),
            )
        )

    def _heap(self, size: float) -> list[Laid]:
        """A fan, a column or loose cards, seen at a slant, with indices of about `size` pixels."""
        chance = self.chance
        style, first = chance.choice(self.faces)
        alike = [
            each
            for other, each in chance.sample(self.faces, min(60, len(self.faces)))
            if abs(math.log(other.rank_size[1] / style.rank_size[1])) < 0.2
        ]
        faces = [first, *alike[: chance.randint(2, 9)]]
        if (kind := chance.random()) < 0.7:
            step = style.margin[0] + style.index_width * chance.size(0.95, 2.2)
            steps = [step * chance.size(0.75, 1.35) for _ in faces]
            places = list(fanned(steps, chance.uniform(0, 0.006), style, chance))
        elif kind < 0.8:
            step = style.rank_size[1] * chance.uniform(2.4, 3.5)
            places = [placed(chance.gauss(0, 9), at * step) for at in range(len(faces))]
        else:
            places = [
                placed(chance.gauss(0, 90), chance.gauss(0, 90), chance.uniform(0, math.tau))
                for _ in faces[:4]
            ]
        scale = size / math.dist(first.corners[0].rank_at, first.corners[0].pip_at)
        squash = chance.size(1, 1.7) ** (0.5 * chance.random())
        x, y = (self.side * chance.uniform(0.2, 0.8) for _ in "xy")
        view = (
            placed(x, y, chance.uniform(0, math.tau), scale)
            @ np.diag([squash, 1 / squash, 1])
            @ placed(0, 0, chance.uniform(0, math.tau))
            @ placed(*-places[len(places) // 2][:2, 2])
        )
        return [Laid(each, view @ place) for each, place in zip(faces, places, strict=False)]
