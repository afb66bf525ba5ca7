"""The ways to name what was seen so that no card of the pack is named twice: a beam search."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..jazz.cards import PACK_INDEX, Card
from ..jazz.errors import RuleError
from .footprints import Footprint

DOUBT = 4.2
"""What costs less than this beyond the best, about 1 chance in 70, is still possible."""
HIDDEN = 2.5
"""The cost of a card that lies in a pile in view, and was not read."""

_BEAM_WIDTH = 300
_MIN_ODDS = 0.002
_ALWAYS_HELD_BACK = 0.012
"""The reader never gives all its odds to one card."""


class Naming(NamedTuple):
    cost: float
    cards: dict[Card, Footprint]

    @property
    def rank(self) -> float:
        """Each card that is named is one fewer that must be hidden."""
        return self.cost - HIDDEN * len(self.cards)


def namings(found: Sequence[Footprint]) -> list[Naming]:
    """The likeliest first. Refuses if there are more likely ones than the beam holds."""
    choices = {each: _choices(each) for each in found}
    claims = Counter(name for names in choices.values() for name in names)

    def is_contested(footprint: Footprint) -> bool:
        return any(claims[name] > 1 for name in choices[footprint] if name)

    beam = [Naming(0, {})]
    # The surest first, so that the beam stays narrow for as long as it can.
    for footprint in sorted(choices, key=lambda each: (is_contested(each), -each.sureness)):
        reach = math.inf if is_contested(footprint) else DOUBT
        grown = [
            (naming.rank + cost - HIDDEN * bool(name), naming, name, cost)
            for naming in beam
            for name, cost in choices[footprint].items()
            if cost < reach and name not in naming.cards
        ]
        grown.sort(key=lambda each: each[0])
        best = grown[0][0]
        if len(grown) > _BEAM_WIDTH and grown[_BEAM_WIDTH][0] < best + DOUBT:
            raise RuleError("many_in_doubt")
        beam = [
            Naming(naming.cost + cost, naming.cards | {name: footprint} if name else naming.cards)
            for rank, naming, name, cost in grown[:_BEAM_WIDTH]
            if rank < best + 3 * DOUBT
        ]
    return beam


def _choices(footprint: Footprint) -> dict[Card | None, float]:
    """What each name costs beyond the likeliest. None is no card, or one that was misread."""
    odds: dict[Card | None, float] = {
        card: share for card, share in footprint.odds.items() if card in PACK_INDEX
    }
    odds[None] = _MIN_ODDS + max(0, 1 - sum(odds.values()) - _ALWAYS_HELD_BACK)
    best = max(odds.values())
    return {name: math.log(best / share) for name, share in odds.items()}
