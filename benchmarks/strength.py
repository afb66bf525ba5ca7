"""One player's mean score a hand against two of another.

Each deal is played three times, with the measured player in each seat. Those three hands share
their luck, so the standard error is taken over deals.

With --work the clock plays no part, so the figure is the same on any machine, however busy.
"""

import argparse
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev

from scorekeeper.jazz.cards import PACK, Card
from scorekeeper.jazz.hand import Hand, View
from scorekeeper.jazz.seats import SEATS, Seat
from scorekeeper.play.bots import Level, choose

from .bot_baselines import flat_monte_carlo, random_card

Player = Callable[[View, int], Card]

BASELINES: dict[str, Player] = {"random": random_card, "flat": flat_monte_carlo}
# Lower seeds are for tuning.
FIRST_DEAL = 1_000_000


def player_named(name: str, seconds: float, work: int | None) -> Player:
    def at_level(view: View, seed: int) -> Card:
        playouts = work and work // (len(PACK) - len(view.table.plays))
        return choose(view, Level(name), seconds=seconds, iterations=playouts, seed=seed)

    return BASELINES.get(name, at_level)


def score(deal: int, seat: Seat, measured: Player, opponent: Player) -> int:
    hand, random = Hand.dealt(dealer=0, seed=deal), Random(f"{deal} {seat}")
    while not hand.table.is_over:
        player = measured if hand.table.turn == seat else opponent
        hand = hand.play(player(hand.view, random.getrandbits(32)))
    return hand.table.tally().verdict.scores[seat]


def main() -> None:
    names = [*BASELINES, *(level.value for level in Level)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measured", choices=names)
    parser.add_argument("opponent", choices=names)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL, help="the first deal's seed")
    parser.add_argument("--seconds", type=float, default=0.25)
    parser.add_argument("--work", type=int, help="cards played out a move, in place of --seconds")
    options = parser.parse_args()
    measured, opponent = (
        player_named(name, options.seconds, options.work)
        for name in (options.measured, options.opponent)
    )
    means: list[float] = []
    for deal in range(options.first_deal, options.first_deal + options.deals):
        means.append(fmean(score(deal, seat, measured, opponent) for seat in SEATS))
        if len(means) > 1 and (len(means) % 50 == 0 or len(means) == options.deals):
            print(
                f"{options.measured} against two {options.opponent}, {len(means)} deals: "
                f"{fmean(means):+.3f} ± {stdev(means) / sqrt(len(means)):.3f} a hand",
                flush=True,
            )


if __name__ == "__main__":
    main()
