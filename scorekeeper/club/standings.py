"""Each player's figures over a period, their order, and their records."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from ..jazz.match import Match, Row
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
    evenings: int
    is_member: bool = True
    place: int = 0
    """0 for someone who is not a member."""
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
    "rating": lambda each: (each.rating.is_provisional, -each.rating.value),
    "wins": lambda each: -each.wins,
    "hands": lambda each: -each.hands,
    "evenings": lambda each: -each.evenings,
    "name": lambda each: 0,
}
"""Players who are level in one of these stand in the reader's alphabetical order."""


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """From the highest total, and then those who are not members. Equal totals share a place."""
    ordered = sorted(standings, key=lambda e: (not e.is_member, -e.total, name_key(e.name)))
    places: dict[int, int] = {}
    return [
        each._replace(place=places.setdefault(each.total, place) if each.is_member else 0)
        for place, each in enumerate(ordered, start=1)
    ]


class Appearance(NamedTuple):
    """One player's part in one match."""

    match_id: str
    date: datetime.date
    hands: int
    total: int
    place: int | None
    is_friendly: bool


class Records(NamedTuple):
    best: Appearance
    worst: Appearance
    best_evening: tuple[datetime.date, int]


def records(outings: Sequence[Appearance]) -> Records | None:
    """From the matches that are over, oldest first."""
    outings = [each for each in outings if not each.is_friendly]
    over = [each for each in outings if each.place]
    if not over:
        return None
    evenings: Counter[datetime.date] = Counter()
    for each in outings:
        evenings[each.date] += each.total
    return Records(
        best=max(over, key=lambda each: each.total),
        worst=min(over, key=lambda each: each.total),
        best_evening=evenings.most_common(1)[0],
    )


def turning_hand(match: Match) -> Row | None:
    """The hand after which the winners, and only they, were ahead to the end."""

    def winners_lead(row: Row) -> bool:
        best = max(row.totals)
        ahead = (seat for seat in match.contenders if row.totals[seat] == best)
        return tuple(ahead) == match.winners

    settled = list(takewhile(winners_lead, reversed(match.rows)))
    return settled[-1] if settled else None
