"""Giving a match's players the names that merged spellings lead to.

A name that a merge wrote is marked as such. What was entered is behind it, so any copy can undo it.
"""

from collections import Counter
from collections.abc import Collection, Mapping

from ..jazz.names import name_key
from .fields import name_field, origins_in
from .versions import Log, Source, Version


def follow_merges(
    log: Log, new_names: Mapping[str, str], known: Collection[str], at: int
) -> list[Version]:
    """Gives the versions that it adds. `known` are the keys that have ever been merged here."""
    if not known:
        return []
    entered = {field: _entered(log, field, known) for field in map(name_field, origins_in(log))}
    merged = {
        field: {new_names.get(name_key(name), name) for name in names}
        for field, names in entered.items()
    }
    seats = Counter(key for names in merged.values() for key in set(map(name_key, names)))
    added = []
    for field, names in merged.items():
        # Two who sat together are two players, whatever has been merged.
        wanted = entered[field] if any(seats[name_key(name)] > 1 for name in names) else names
        if len(wanted) == 1 and wanted != {each.value for each in log.heads(field)}:
            added.append(log.write(field, min(wanted), Source.MERGE, at))
    return added


def _entered(log: Log, field: str, known: Collection[str]) -> set[str]:
    """A merge that this copy has not heard of is left as it is."""
    reached, replaced = {each.id for each in log.heads(field)}, set[str]()
    names = set()
    for version in reversed(log.of_field(field)):
        if version.source is Source.MERGE and version.id not in replaced:
            if version.id in reached:
                reached.update(version.parents)
            continue
        if version.id in reached and version.id not in replaced:
            names.add(version.value)
        replaced.update(version.parents)
    is_known = names and all(name_key(name) in known for name in names)
    live = log.heads(field)
    # A name that was entered beside a merge's outranks it.
    typed = {each.value for each in live if each.source is not Source.MERGE}
    return names if is_known or names == typed != set() else {each.value for each in live}
