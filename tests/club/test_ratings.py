from itertools import combinations, product

import pytest

from scorekeeper.club.ratings import MatchResult, fold

PATTERNS = sorted(
    {
        tuple(1 + sum(other > total for other in totals) for total in totals)
        for size in (3, 4, 5)
        for totals in product(range(size), repeat=size)
    }
)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_among_equals_a_better_place_gives_a_higher_rating_and_equal_places_equal_ones(size):
    for places in (each for each in PATTERNS if len(each) == size):
        [(_, ratings)] = fold([MatchResult("2026-01-01", tuple("ABCDE"[:size]), places)])
        for (place, own), (later, other) in combinations(
            sorted(zip(places, ratings, strict=True)), 2
        ):
            assert own.value == other.value if place == later else own.value > other.value, places
