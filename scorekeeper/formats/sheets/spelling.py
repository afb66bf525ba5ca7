"""Names that may be one name, mistyped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

_SHORTEST_WITH_TYPO = 3


def differ_by_a_letter(first: str, second: str) -> bool:
    """One letter is added, dropped or changed, or two have changed places."""
    if first == second or min(len(first), len(second)) < _SHORTEST_WITH_TYPO:
        return False
    at = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if at is None:
        return abs(len(first) - len(second)) == 1
    one, other = first[at:], second[at:]
    if one[0].isdigit() and other[0].isdigit():
        return False
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]


def mistyped_seat(first: Sequence[str], second: Sequence[str]) -> int | None:
    """The seat of the one name that differs between two tables, if it differs by a letter."""
    if len(first) != len(second):
        return None
    seats = [seat for seat, key in enumerate(first) if key != second[seat]]
    is_typo = len(seats) == 1 and differ_by_a_letter(first[seats[0]], second[seats[0]])
    return seats[0] if is_typo else None


class Spellings:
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
