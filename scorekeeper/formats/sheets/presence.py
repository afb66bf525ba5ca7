"""Whether someone who is named in a sheet, but has no figures in a match, sat at its table."""

from collections.abc import Collection, Sequence

from ...jazz.seats import MOST_PLAYERS, SEATS
from ..notation import excerpt
from ..problems import Place
from .findings import Findings


def at_the_table(
    named: Sequence[str], active: Collection[str], hands: int, place: Place, findings: Findings
) -> list[str]:
    """Everyone is dealt in within a few hands, so only the shortest matches leave a doubt."""
    idle = [name for name in named if name not in active]
    most_idle = len(named) - len(SEATS) - (hands - 1)
    if len(named) <= MOST_PLAYERS and 0 < len(idle) <= most_idle:
        names = ", ".join(map(excerpt, idle))
        if findings.choose(place, "no-figures", "no_figures", name=names) == "sat-out":
            return list(named)
    return [name for name in named if name in active]
