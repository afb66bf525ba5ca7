"""Names that may be one name, mistyped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..jazz.names import differ_by_a_letter


def mistyped_seat(first: Sequence[str], second: Sequence[str]) -> int | None:
    """The seat of the one name that differs between two tables, if it differs by a letter."""
    if len(first) != len(second):
        return None
    seats = [seat for seat, key in enumerate(first) if key != second[seat]]
    is_typo = len(seats) == 1 and differ_by_a_letter(first[seats[0]], second[seats[0]])
    return seats[0] if is_typo else None


class TypoIndex:
    """Finds the names that lie a letter from another, without comparing every pair."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for key in keys:
            self.add(key)

    def add(self, key: str) -> None:
        for stem in _stems(key):
            self._by_stem[stem].append(key)

    def near(self, key: str) -> list[str]:
        found = {other for stem in _stems(key) for other in self._by_stem.get(stem, ())}
        return sorted(other for other in found if differ_by_a_letter(key, other))


def _stems(key: str) -> set[str]:
    return {key[:at] + key[at + 1 :] for at in range(len(key) + 1)}
