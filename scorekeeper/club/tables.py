"""Seating those who are here, so that people meet whom they have met least."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from random import Random

from ..jazz.errors import RuleError
from ..jazz.names import name_key
from ..jazz.seats import SEATS

MAX_PRESENT = 30
# Having met tonight outweighs all earlier evenings, which only break ties.
_WEIGHT_OF_TONIGHT = 1000
# And taking turns at the larger tables, where each plays fewer hands, outweighs that.
_WEIGHT_OF_LARGE_TABLE = 10**9
_ATTEMPTS = 12

Tables = list[list[str]]


def table_sizes(present: int) -> list[int]:
    """As many tables as there can be, so that the fewest sit out."""
    if not len(SEATS) <= present <= MAX_PRESENT:
        raise RuleError("party_size", given=present, least=len(SEATS), most=MAX_PRESENT)
    tables = present // len(SEATS)
    return [len(range(table, present, tables)) for table in range(tables)]


def seat(
    present: Sequence[str],
    tonight: Sequence[Sequence[str]],
    earlier: Iterable[Sequence[str]],
    random: Random,
) -> Tables:
    sizes, met_tonight, met_earlier = table_sizes(len(present)), _pairs(tonight), _pairs(earlier)
    meeting = {
        (first, second): _WEIGHT_OF_TONIGHT * met_tonight[pair] ** 2 + met_earlier[pair]
        for first, second in product(present, repeat=2)
        for pair in [frozenset((name_key(first), name_key(second)))]
    }
    turns = Counter(
        name_key(name) for table in tonight if len(table) > len(SEATS) for name in table
    )
    crowding = {name: _WEIGHT_OF_LARGE_TABLE * turns[name_key(name)] for name in present}

    def cost(name: str, table: list[str], in_place_of: str) -> int:
        meetings = sum(meeting[name, other] for other in table if other != in_place_of)
        return meetings + crowding[name] * (len(table) - len(SEATS))

    def total(tables: Tables) -> int:
        return sum(cost(name, table, name) for table in tables for name in table)

    def attempt() -> Tables:
        waiting = random.sample(present, len(present))
        tables = [[waiting.pop() for _ in range(size)] for size in sizes]
        while _swap_for_the_better(tables, cost):
            pass
        return tables

    return min((attempt() for _ in range(_ATTEMPTS)), key=total)


def _swap_for_the_better(tables: Tables, cost: Callable[[str, list[str], str], int]) -> bool:
    has_swapped = False
    for ours, theirs in combinations(tables, 2):
        for here, there in product(range(len(ours)), range(len(theirs))):
            a, b = ours[here], theirs[there]
            if cost(b, ours, a) + cost(a, theirs, b) < cost(a, ours, a) + cost(b, theirs, b):
                ours[here], theirs[there], has_swapped = b, a, True
    return has_swapped


def _pairs(tables: Iterable[Sequence[str]]) -> Counter[frozenset[str]]:
    return Counter(
        frozenset(pair) for table in tables for pair in combinations(map(name_key, table), 2)
    )
