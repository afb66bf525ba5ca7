"""Finding a play for given piles: `python -m benchmarks.reconstruction`."""

import statistics
import time
from collections import Counter
from random import Random

from scorekeeper.jazz.cards import Suit, Trump
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.hand import Hand, shuffled
from scorekeeper.jazz.tally import Piles
from scorekeeper.play.reconstruction import reconstruct_in_time

CASES = 300


def played_piles(seed: int) -> tuple[Piles, Trump]:
    table = Hand.dealt(0, seed).played_out_at_random(Random(-seed - 1)).table
    return table.piles, table.final_trump


def shuffled_piles(seed: int) -> tuple[Piles, Trump]:
    pack = tuple(shuffled(seed))
    first, second = sorted(Random(-seed - 1).choices(range(0, len(pack) + 1, 3), k=2))
    return (pack[:first], pack[first:second], pack[second:]), Suit.HEARTS


for make in (played_piles, shuffled_piles):
    outcomes, times = Counter[str](), []
    for piles, trump in map(make, range(CASES)):
        start = time.perf_counter()
        try:
            reconstruct_in_time(piles, trump, 0)
            outcomes["found"] += 1
        except RuleError as error:
            outcomes[error.code] += 1
        times.append(1000 * (time.perf_counter() - start))
    print(f"{make.__name__}: {dict(outcomes)}")
    print(f"  median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms")
