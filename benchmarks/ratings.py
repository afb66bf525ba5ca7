"""How soon ratings put players of known strength in order: `python -m benchmarks.ratings`."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from scorekeeper.club import ratings
from scorekeeper.jazz.rules import JAZZ

# Each player's share of the losses at a table is in proportion to this.
WEAKNESS = {"A": 1.0, "B": 1.25, "C": 1.56, "D": 1.95, "E": 2.44, "F": 3.05}
CLUBS = 200
MATCHES_EACH = (5, 10, 25, 50, 100, 200)


def season(random: Random) -> Iterator[ratings.MatchResult]:
    """Rounds of two tables, so that each round gives everyone one match."""
    for number in range(max(MATCHES_EACH)):
        drawn = random.sample(list(WEAKNESS), len(WEAKNESS))
        for table in (drawn[:3], drawn[3:]):
            losers = random.choices(table, [WEAKNESS[name] for name in table], k=JAZZ.hands)
            losses = [losers.count(name) for name in table]
            places = tuple(1 + sum(other < own for other in losses) for own in losses)
            yield ratings.MatchResult(f"{number + 1:04}", tuple(table), places)


folds = [ratings.fold(list(season(Random(seed)))) for seed in range(CLUBS)]
print("matches each   pairs in order   clubs wholly in order")
for count in MATCHES_EACH:
    clubs = [
        [then[a].skill > then[b].skill for a, b in combinations(WEAKNESS, 2)]
        for then in (ratings.as_of(steps, f"{count:04}") for steps in folds)
    ]
    pairs = sum(map(sum, clubs)) / sum(map(len, clubs))
    print(f"{count:12}{pairs:17.0%}{sum(map(all, clubs)) / CLUBS:24.0%}")
