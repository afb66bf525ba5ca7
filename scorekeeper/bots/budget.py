"""How long a search may go on."""

from collections.abc import Iterator
from time import perf_counter


def rounds(seconds: float, iterations: int | None) -> Iterator[int]:
    end = perf_counter() + seconds
    done = 0
    while perf_counter() < end if iterations is None else done < iterations:
        yield done
        done += 1
