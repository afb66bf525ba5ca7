"""Seating those who are here, so that people meet whom they have met least."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from random import Random

from ..jazz.errors import RuleError
from ..jazz.names import name_key
from ..jazz.seats import SEATS

MOST_PRESENT = 30
# Having met tonight outweighs all earlier evenings, which only break ties.
_WEIGHT_OF_TONIGHT = 1000
_ATTEMPTS = 12

Tables = list[list[str]]


def table_sizes(present: int) -> list[int]:
    """As many tables as there can be, so that the fewest sit out."""
    if not len(SEATS) <= present <= MOST_PRESENT:
        raise RuleError("party_size", given=present, least=len(SEATS), most=MOST_PRESENT)
    tables = present // len(SEATS)
    return [len(range(table, present, tables)) for table in range(tables)]


def seat(
    present: Sequence[str],
    tonight: Iterable[Sequence[str]],
    earlier: Iterable[Sequence[str]],
    random: Random,
) -> Tables:
    sizes, met_tonight, met_earlier = table_sizes(len(present)), _pairs(tonight), _pairs(earlier)
    cost = {
        (first, second): _WEIGHT_OF_TONIGHT * met_tonight[pair] ** 2 + met_earlier[pair]
        for first, second in product(present, repeat=2)
        for pair in [frozenset((name_key(first), name_key(second)))]
    }

    def total(tables: Tables) -> int:
        return sum(cost[pair] for table in tables for pair in combinations(table, 2))

    def attempt() -> Tables:
        waiting = random.sample(present, len(present))
        tables = [[waiting.pop() for _ in range(size)] for size in sizes]
        while _swap_for_the_better(tables, cost):
            pass
        return tables

    return min((attempt() for _ in range(_ATTEMPTS)), key=total)


def _swap_for_the_better(tables: Tables, cost: dict[tuple[str, str], int]) -> bool:
    def with_table(name: str, table: list[str], leaving: str) -> int:
        return sum(cost[name, other] for other in table if other != leaving)

    has_swapped = False
    for ours, theirs in combinations(tables, 2):
        for here, there in product(range(len(ours)), range(len(theirs))):
            a, b = ours[here], theirs[there]
            now = with_table(a, ours, a) + with_table(b, theirs, b)
            if with_table(b, ours, a) + with_table(a, theirs, b) < now:
                ours[here], theirs[there], has_swapped = b, a, True
    return has_swapped


def _pairs(tables: Iterable[Sequence[str]]) -> Counter[frozenset[str]]:
    return Counter(
        frozenset(pair) for table in tables for pair in combinations(map(name_key, table), 2)
    )
