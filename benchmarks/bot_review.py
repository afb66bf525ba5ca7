"""How long the review of a hand takes, how many plays it marks, and whether the marks hold up."""

import argparse
from statistics import fmean
from time import perf_counter

from scorekeeper.bots import Level, Rating, choose, rate
from scorekeeper.jazz.cards import PACK
from scorekeeper.jazz.hand import Hand

from .strength import FIRST_DEAL


def played_by(level: Level, deal: int) -> Hand:
    hand = Hand.dealt(dealer=0, seed=deal)
    while not hand.table.is_over:
        hand = hand.play(choose(hand.view, level, seed=deal + len(hand.table.plays)))
    return hand


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", type=Level, help="who plays the hands")
    parser.add_argument("--hands", type=int, default=15)
    options = parser.parse_args()
    times: list[float] = []
    marks: list[tuple[Rating, Rating]] = []
    for deal in range(FIRST_DEAL, FIRST_DEAL + options.hands):
        hand, start = played_by(options.level, deal), perf_counter()
        ratings = [rate(hand, position, seed=position) for position in range(len(PACK))]
        times.append(perf_counter() - start)
        marks += [
            (rating, rate(hand, rating.position, seed=deal))
            for rating in ratings
            if rating.is_mistake
        ]
    print(f"a review takes {fmean(times):.1f} s on average and {max(times):.1f} s at most")
    print(f"{len(marks)} plays marked in {options.hands} hands")
    print(f"{sum(again.is_mistake for _, again in marks)} marked again with another seed")


if __name__ == "__main__":
    main()
