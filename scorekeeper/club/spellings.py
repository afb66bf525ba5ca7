"""Which spellings are one player, and what that player is called.

Copies that are apart may merge in a circle, or merge one spelling two ways. All that is linked is
then one player, with a name that every copy picks alike.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..jazz.names import name_key


class Spellings:
    def __init__(self, merged: Mapping[str, Sequence[str]]) -> None:
        """For each spelling, those that it is merged into: none, if that has been undone."""
        self._merged = merged
        self.known = set(map(name_key, merged))
        self._into: dict[str, set[str]] = defaultdict(set)
        self._linked: dict[str, set[str]] = defaultdict(set)
        for name, others in merged.items():
            for other in others:
                self._into[name_key(name)].add(other)
                self._linked[name_key(name)].add(name_key(other))
                self._linked[name_key(other)].add(name_key(name))
        self.new_names: dict[str, str] = {}
        """By key, the name that a spelling leads to."""
        seen: set[str] = set()
        for key in self._linked:
            if key not in seen:
                seen |= (group := self._group(key))
                name = self._ends(group)[0]
                is_respelt = name in self._into.get(name_key(name), ())
                self.new_names |= {
                    each: name for each in group if each != name_key(name) or is_respelt
                }

    def player(self, name: str) -> str:
        return self.new_names.get(name_key(name), name)

    def others_of(self, name: str) -> list[str]:
        """The spellings that lead to this player."""
        targets = (other for others in self._merged.values() for other in others)
        spelt = {name_key(each): each for each in (*targets, *self._merged)}
        return [spelt[key] for key in self._group(name_key(name)) - {name_key(name)}]

    def to_merge(self, name: str, into: str) -> dict[str, str]:
        """The spellings to write, each with what it now leads to; "" for nothing."""
        ends = self._ends(self._group(name_key(name)))
        changes = dict.fromkeys(self._spelt_as(into, name), "")
        for each in sorted({name, *ends}):
            if each != into:
                changes |= dict.fromkeys([each, *self._spelt_as(each)], into)
        return changes

    def to_part(self, name: str) -> dict[str, str]:
        """Those that were merged only into `name` go with it."""
        key, kept = name_key(name), name_key(self.player(name))
        if key == kept:
            return {}
        changes = dict.fromkeys(self._spelt_as(name), "")
        for spelling, others in self._merged.items():
            left = [each for each in others if name_key(each) != key]
            if len(left) < len(others) and (left or name_key(spelling) == kept):
                changes.setdefault(spelling, min(left, default=""))
        return changes

    def _spelt_as(self, *names: str) -> list[str]:
        return [each for each in self._merged if name_key(each) in map(name_key, names)]

    def _group(self, key: str) -> set[str]:
        group, waiting = {key}, [key]
        while waiting:
            found = self._linked.get(waiting.pop(), set()) - group
            group |= found
            waiting += found
        return group

    def _ends(self, group: set[str]) -> list[str]:
        """The names that lead no further, or in a circle all. The first is the player's."""
        names = {name for key in group for name in self._into.get(key, ())}

        def leads_on(name: str) -> bool:
            return bool(self._into.get(name_key(name), set()) - {name})

        return sorted({name for name in names if not leads_on(name)} or names)
