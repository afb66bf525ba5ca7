"""Following joins from the matches that were joined to those that they have become."""

from collections import defaultdict
from collections.abc import Callable, Collection

from ...jazz.errors import MalformedError
from ...sync.fields import JOINED
from ...sync.versions import Log

# Phones that are apart may each join one match with a different other.
_MOST_WHOLES = 4


def parts_by_whole(parts: Collection[str], log_of: Callable[[str], Log]) -> dict[str, list[str]]:
    """Each part goes straight to the end of its chain, so that a long chain costs no more."""
    joins: dict[str, set[str]] = {}
    wholes: dict[str, list[str]] = {}
    waiting = list(parts)
    while waiting:
        if (match_id := waiting.pop()) not in joins:
            log = log_of(match_id)
            joins[match_id] = {version.value for version in log.live(JOINED)}
            wholes[match_id] = [match_id] if log else []
            waiting += joins[match_id]
    # A match only joins one whose id sorts before its own.
    for match_id in sorted(filter(joins.get, joins)):
        reached = {whole for into in joins[match_id] for whole in wholes[into]}
        wholes[match_id] = sorted(reached)[:_MOST_WHOLES]
    found = defaultdict(list)
    for part in sorted(parts, reverse=True):
        if not wholes[part]:
            raise MalformedError("handover_damaged")
        for whole in wholes[part]:
            found[whole].append(part)
    return found
