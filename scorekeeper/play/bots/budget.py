"""How long a search may go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, takewhile
from time import perf_counter

# Part of the time is kept for the last playout and for summing up.
_SHARE_FOR_PLAYOUTS = 0.96


@dataclass(frozen=True)
class Budget:
    """Playouts until a deadline or up to a number, whichever comes first. None is no limit."""

    deadline: float | None
    playouts: int | None

    @classmethod
    def of(cls, seconds: float, iterations: int | None) -> "Budget":
        """Starting now. With `iterations` the clock plays no part, so a search can be repeated."""
        if iterations is not None:
            return cls(None, iterations)
        return cls(perf_counter() + seconds * _SHARE_FOR_PLAYOUTS, None)

    def at_most(self, playouts: int) -> "Budget":
        if self.playouts is not None and self.playouts <= playouts:
            return self
        return replace(self, playouts=playouts)

    def rounds(self, *, done: int) -> Iterator[int]:
        """Count on from the playouts that are `done`, while the budget lasts."""
        return takewhile(self._allows, count(done))

    def _allows(self, done: int) -> bool:
        if self.playouts is not None and done >= self.playouts:
            return False
        return self.deadline is None or perf_counter() < self.deadline
