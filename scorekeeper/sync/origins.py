"""Giving the players of one copy the origins that they have in another."""

from collections.abc import Iterable

from ..jazz.seats import Seating
from . import fields
from .hand_text import hand_from_text, hand_to_text, seating_of
from .versions import Version


def relabelled(versions: Iterable[Version], origins: Seating) -> list[Version]:
    """The same history, with the player of origin `n` given the origin `origins[n]`."""
    if origins == tuple(sorted(origins)):
        return list(versions)
    made: dict[str, Version] = {}
    for version in versions:
        field, value = _relabelled(version.field, version.value, origins)
        parents = (made[parent].id for parent in version.parents)
        made[version.id] = Version.of(field, value, parents, version.salt, version.at)
    return list(made.values())


def _relabelled(field: str, value: str, origins: Seating) -> tuple[str, str]:
    if field in fields.NAMES:
        return fields.NAMES[origins[fields.NAMES.index(field)]], value
    if field in (fields.SEATING, fields.DEALER):
        return field, fields.seating_to_text(tuple(origins[int(each)] for each in value))
    if field in fields.HAND_NUMBERS and value:
        seating = seating_of(value, len(origins))
        entry, rules = hand_from_text(value, seating)
        return field, hand_to_text(entry, tuple(origins[each] for each in seating), rules)
    return field, value
