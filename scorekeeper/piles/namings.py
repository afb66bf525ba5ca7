"""The ways to name the indices so that no card of the pack is named twice, each with a cost."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..jazz.cards import PACK_INDEX, Card
from .fans import Fan, other_corners
from .sightings import Sighting

DOUBT = 4.2
"""What costs less than this beyond the best, about 1 chance in 70, is still possible."""

_MAX_NAMINGS = 300
_MIN_ODDS = 0.002
_ALWAYS_HELD_BACK = 0.012
"""The reader never gives all its odds to one card."""


class Unnamed(Enum):
    SOME_CARD = auto()
    NO_CARD = auto()


class Naming(NamedTuple):
    cost: float
    cards: dict[Card, Sighting]
    unread: tuple[Sighting, ...] = ()
    """Indices of cards that could be any."""


def namings(fans: Sequence[Fan]) -> list[Naming]:
    """The likeliest first."""
    choices = {each: _choices(each, fan) for fan in fans for each in fan.sightings}
    claims = Counter(name for names in choices.values() for name in names)

    def is_contested(sighting: Sighting) -> bool:
        return any(claims[name] > 1 for name in choices[sighting] if isinstance(name, Card))

    found = [Naming(0, {})]
    # The surest first, so that the list stays short for as long as it can.
    for sighting in sorted(choices, key=lambda each: (is_contested(each), -each.sureness)):
        reach = math.inf if is_contested(sighting) else DOUBT
        grown = (
            _with(naming, sighting, name, cost)
            for naming in found
            for name, cost in choices[sighting].items()
            if cost < reach and name not in naming.cards
        )
        found = sorted(grown, key=lambda each: each.cost)[:_MAX_NAMINGS]
        found = [each for each in found if each.cost < found[0].cost + 3 * DOUBT]
    return found


def _choices(sighting: Sighting, fan: Fan) -> dict[Card | Unnamed, float]:
    """What each name costs beyond the likeliest."""
    odds: dict[Card | Unnamed, float] = {
        card: share for card, share in sighting.odds.items() if card in PACK_INDEX
    }
    left = max(0, 1 - sum(odds.values()) - _ALWAYS_HELD_BACK)
    is_repeat = bool(other_corners(sighting, fan.picture.sightings))
    odds[Unnamed.SOME_CARD] = _MIN_ODDS + left / 10
    odds[Unnamed.NO_CARD] = _MIN_ODDS + left + 0.01 * is_repeat
    best = max(odds.values())
    return {name: math.log(best / share) for name, share in odds.items()}


def _with(naming: Naming, sighting: Sighting, name: Card | Unnamed, cost: float) -> Naming:
    cards = naming.cards | {name: sighting} if isinstance(name, Card) else naming.cards
    unread = (*naming.unread, sighting) if name is Unnamed.SOME_CARD else naming.unread
    return Naming(naming.cost + cost, cards, unread)
