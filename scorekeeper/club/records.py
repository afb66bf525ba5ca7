"""What stands out: in a player's matches, and within one match."""

import datetime
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from ..jazz.match import Match, Row


class Outing(NamedTuple):
    """One player's part in one match."""

    match_id: str
    date: datetime.date
    hands: int
    total: int
    place: int | None


class Records(NamedTuple):
    wins_in_a_row: int
    most_wins_in_a_row: int
    best: Outing
    worst: Outing
    best_evening: tuple[datetime.date, int]


def records(outings: Sequence[Outing]) -> Records | None:
    """From the matches that are over, oldest first."""
    over = [each for each in outings if each.place]
    if not over:
        return None
    wins = [each.place == 1 for each in over]
    evenings: Counter[datetime.date] = Counter()
    for each in outings:
        evenings[each.date] += each.total
    return Records(
        wins_in_a_row=sum(takewhile(bool, reversed(wins))),
        most_wins_in_a_row=max(sum(run) for _, run in groupby(wins)),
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
