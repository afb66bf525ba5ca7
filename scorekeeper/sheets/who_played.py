"""Which of the people whom a sheet names sat at the table in one of its matches."""

from collections.abc import Collection, Sequence

from ..formats.notation import excerpt
from ..formats.problems import Place
from ..jazz.errors import MalformedError
from ..jazz.seats import MOST_PLAYERS, SEATS
from .findings import Findings


def at_the_table(
    named: Sequence[str], active: Collection[str], hands: int, place: Place, findings: Findings
) -> tuple[str, ...]:
    """`active` are those who have figures. Nobody, if the match is refused."""
    idle, playing = ([name for name in named if (name in active) is has] for has in (False, True))
    names = ", ".join(map(excerpt, idle))
    if len(playing) > MOST_PLAYERS:
        name = excerpt(playing[MOST_PLAYERS])
        findings.refuse(place, MalformedError("too_many_players", name=name, most=MOST_PLAYERS))
        return ()
    if len(playing) < len(SEATS):  # The third's figures may be left as the rest.
        if len(named) <= len(SEATS):
            return tuple(named)
        findings.refuse(place, MalformedError("third_player_unknown", names=names))
        return ()
    # Everyone is dealt in within a few hands, so only the shortest matches leave a doubt.
    may_have_sat_out = len(named) <= MOST_PLAYERS and 0 < len(idle) <= len(named) - len(SEATS) - (
        hands - 1
    )
    if (
        may_have_sat_out
        and findings.choose(place, "no-figures", "no_figures", name=names) == "sat-out"
    ):
        return tuple(named)
    return tuple(playing)
