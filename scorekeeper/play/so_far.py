"""How a hand stands while it is being played."""

from ..jazz.cards import TRUMP_POINTS
from ..jazz.rules import Rules
from ..jazz.scoring import Verdict, judge
from ..jazz.seats import SEATS, Seat, trio
from ..jazz.table import Table


def verdict_so_far(table: Table) -> Verdict:
    """As if the hand ended after the last whole trick."""
    return judge(table.points, trio(map(bool, table.tricks_taken)), table.rules)


def would_lose(table: Table) -> tuple[Seat, ...]:
    scores = verdict_so_far(table).scores
    return tuple(seat for seat in SEATS if scores[seat] < 0)


def is_near_limit(points: int, rules: Rules) -> bool:
    """So near that the best card alone would pass it, or past it already."""
    return points + max(TRUMP_POINTS.values()) > rules.most_points
