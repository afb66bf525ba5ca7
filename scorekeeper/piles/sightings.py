"""What the reader saw. Places and directions are complex numbers, in a picture's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..jazz.cards import CARDS_IN_TRICK, PACK_INDEX, Card
from ..jazz.errors import RuleError

SURE = 0.8
"""The odds from which a reading is used as it stands."""

_DIM_LIGHT = 60
_SOFT_EDGES, _BLURRED_EDGES = 55, 40


@dataclass(frozen=True, eq=False)
class Sighting:
    """One corner index."""

    at: complex
    down: complex
    """From its rank to its pip."""
    odds: dict[Card, float]
    """What it may be, also the ranks that Jazz does not use."""

    @cached_property
    def card(self) -> Card:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def sureness(self) -> float:
        return self.odds[self.card]


@dataclass(frozen=True, eq=False)
class Picture:
    width: int
    height: int
    light: int
    """Of its brightest parts, from 0 to 255."""
    sharpness: int
    """Near 100 when edges are sharp."""
    sightings: tuple[Sighting, ...]

    @cached_property
    def sure_cards(self) -> set[Card]:
        return {each.card for each in self.sightings if each.sureness >= SURE}

    @property
    def flaw(self) -> RuleError | None:
        """What is wrong with the picture itself. It matters only if the cards cannot be read."""
        if self.light < _DIM_LIGHT:
            return RuleError("picture_dark")
        return RuleError("picture_blurred") if self.sharpness < _SOFT_EDGES else None

    @property
    def may_miss_a_pile(self) -> bool:
        """So much of it is hard to read that more cards may lie unread beside those that were."""
        unsure = sum(each.sureness < SURE for each in self.sightings)
        return unsure > max(6, len(self.sightings) / 3) or self.sharpness < _BLURRED_EDGES

    @property
    def refusal(self) -> RuleError | None:
        """Why nothing can be made of it."""
        if len(self.sure_cards - PACK_INDEX.keys()) >= CARDS_IN_TRICK:
            return RuleError("wrong_pack")
        if len(self.sure_cards) < CARDS_IN_TRICK - 1:
            return self.flaw or RuleError("no_cards_seen")
        return None


def in_use(pictures: Sequence[Picture]) -> list[Picture]:
    """A picture gives way to a later one of the same cards."""
    kept: list[Picture] = []
    for picture in pictures:
        if not picture.refusal:
            kept = [*(each for each in kept if not _are_of_one_pile(each, picture)), picture]
    return kept


def _are_of_one_pile(first: Picture, second: Picture) -> bool:
    fewest = min(len(first.sure_cards), len(second.sure_cards))
    return 2 * len(first.sure_cards & second.sure_cards) > fewest
