"""Whether a review's marks hold up with another seed, and how soon its first finding comes.

Times are processor time, so other work on the machine counts for little.
"""

import argparse
from statistics import fmean, median
from time import process_time

from scorekeeper.jazz.hand import Hand
from scorekeeper.play.bots import Level, Mark, Review, choose, rate

from .strength import FIRST_DEAL

PLAYOUTS_A_MOVE = 1000


def played_by(level: Level, deal: int) -> Hand:
    hand = Hand.dealt(dealer=0, seed=deal)
    while not hand.table.is_over:
        seed = deal + len(hand.table.plays)
        hand = hand.play(choose(hand.view, level, iterations=PLAYOUTS_A_MOVE, seed=seed))
    return hand


def timed_review(hand: Hand) -> tuple[Review, list[float], float | None]:
    """The review, the time of each step, and the time until there was a finding."""
    review, steps, first_finding = Review(hand), [], None
    while not review.is_finished:
        start = process_time()
        review = review.taken_further()
        steps.append(process_time() - start)
        if first_finding is None and review.findings:
            first_finding = sum(steps)
    return review, steps, first_finding


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", type=Level, help="who plays the hands")
    parser.add_argument("--mistakes", type=int, default=100, help="go on until so many are marked")
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL, help="the first deal's seed")
    options = parser.parse_args()
    times: list[list[float]] = []
    shares: list[float] = []
    findings: list[int] = []
    again: dict[Mark, list[bool]] = {mark: [] for mark in Mark}
    while len(again[Mark.MISTAKE]) < options.mistakes:
        deal = options.first_deal + len(times)
        review, steps, first_finding = timed_review(played_by(options.level, deal))
        times.append(steps)
        findings.append(len(review.findings))
        if first_finding is not None:
            shares.append(first_finding / sum(steps))
        for rating in review.ratings:
            if rating.mark:
                second = rate(review.hand, rating.position, seed=deal + 1)
                again[rating.mark].append(second.mark == rating.mark)
    totals = [sum(steps) for steps in times]
    print(f"{len(times)} reviews: {fmean(totals):.1f} s on average, {max(totals):.1f} s at most")
    print(f"longest step: {max(map(max, times)):.1f} s")
    print(f"hands with 0, 1, 2 and 3 findings: {[findings.count(count) for count in range(4)]}")
    print(f"first finding after {fmean(shares):.0%} of the time (median {median(shares):.0%})")
    for mark, repeated in again.items():
        print(f"{mark}: {sum(repeated)} of {len(repeated)} marked again with another seed")


if __name__ == "__main__":
    main()
