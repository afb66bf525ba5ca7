"""Each player's figures over a period, and their order."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..jazz.names import name_key
from .ratings import UNRATED, Rating


class Standing(NamedTuple):
    name: str
    matches: int
    """Only those in which the player has played a hand."""
    wins: int
    hands: int
    """Only those that the player was in."""
    total: int
    middle: int
    over_100: int
    no_trick: int
    all_tricks: int
    uncounted: int
    """Hands of which only the scores are known."""
    open_matches: int
    disputed_matches: int
    place: int = 0
    rating: Rating = UNRATED

    @property
    def average(self) -> float:
        return self.total / self.hands if self.hands else 0.0

    @property
    def per_hand(self) -> float:
        """The average as it is shown. Adding zero takes the sign off −0.00."""
        return round(self.average, 2) + 0.0

    @property
    def is_final(self) -> bool:
        return not (self.open_matches or self.disputed_matches)


ORDERS: dict[str, Callable[[Standing], Any]] = {
    "total": lambda each: -each.total,
    "average": lambda each: -each.average,
    "rating": lambda each: -each.rating.value,
    "wins": lambda each: -each.wins,
    "hands": lambda each: -each.hands,
    "name": lambda each: 0,
}
"""Players who are level in one of these stand in the reader's alphabetical order."""


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """From the highest total. Equal totals share a place."""
    ordered = sorted(standings, key=lambda each: (-each.total, name_key(each.name)))
    places: dict[int, int] = {}
    return [
        each._replace(place=places.setdefault(each.total, place))
        for place, each in enumerate(ordered, start=1)
    ]
