"""Cards played a second in random playouts, beside OpenSpiel's `oh_hell`.

Three-player Oh Hell with 36 cards and 12 tricks is a different game of the same size. Both sides
start from a dealt hand, play 36 random legal cards and score them. Dealing and bidding are not
timed. Needs `pip install open_spiel`.
"""

import argparse
from collections.abc import Callable
from random import Random
from statistics import median, quantiles
from time import perf_counter

import pyspiel

from scorekeeper.jazz.cards import PACK, RANKS, TRICKS_IN_HAND
from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.seats import SEATS
from scorekeeper.jazz.table import Table
from scorekeeper.play.bots.engine import Position, draw_rolls, pack_mask, play_out, split_by_suit

DEALS = 200


def jazz_playouts(random: Random) -> Callable[[], None]:
    position = Position.of(Table())
    deals = [
        [split_by_suit(pack_mask(cards)) for cards in Hand.dealt(0, seed).deal]
        for seed in range(DEALS)
    ]

    def run() -> None:
        for first, second, third in deals:
            hands = [first.copy(), second.copy(), third.copy()]
            play_out(position, hands, draw_rolls(position, random))

    return run


def oh_hell_playouts(random: Random) -> Callable[[], None]:
    # Oh Hell turns up a card for trump, so its pack needs more than the 36 that are played.
    rules = {"players": 3, "num_cards_per_suit": len(RANKS) + 1, "num_tricks_fixed": TRICKS_IN_HAND}
    game, starts = pyspiel.load_game("oh_hell", rules), []
    for _ in range(DEALS):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        for _bidder in SEATS:
            state.apply_action(random.choice(state.legal_actions()))
        starts.append(state)
    position = Position.of(Table())

    def run() -> None:
        for start in starts:
            state = start.clone()
            legal_actions, apply_action = state.legal_actions, state.apply_action
            for roll in draw_rolls(position, random):
                actions = legal_actions()
                apply_action(actions[roll % len(actions)])
            state.returns()
            assert state.is_terminal()

    return run


def cards_a_second(run: Callable[[], None], seconds: float) -> float:
    start, runs = perf_counter(), 0
    while (spent := perf_counter() - start) < seconds:
        run()
        runs += 1
    return runs * DEALS * len(PACK) / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each side in each round")
    options = parser.parse_args()
    jazz, oh_hell = jazz_playouts(Random(1)), oh_hell_playouts(Random(1))
    # The two take short turns, so that a busy machine slows both alike.
    rounds = [
        (cards_a_second(jazz, options.seconds), cards_a_second(oh_hell, options.seconds))
        for _ in range(options.rounds)
    ]
    low, middle, high = quantiles(ours / theirs for ours, theirs in rounds)
    print(f"Jazz     {median(ours for ours, _ in rounds):11,.0f} cards a second")
    print(f"oh_hell  {median(theirs for _, theirs in rounds):11,.0f} cards a second")
    print(f"ratio    {middle:.2f} (half of the rounds between {low:.2f} and {high:.2f})")


if __name__ == "__main__":
    main()
