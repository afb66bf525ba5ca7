"""Learn the playout policy's weights by self-play, and print `play/bots/weights.py`.

All three seats play by the policy. After each hand, the cards of a player who did better than
usual become more likely, and those of one who did worse less so (REINFORCE).
"""

import argparse
from collections import defaultdict
from math import exp, log
from random import Random
from typing import NamedTuple

from scorekeeper.jazz.cards import PACK
from scorekeeper.jazz.seats import SEATS, Seat, Trio
from scorekeeper.jazz.table import Table
from scorekeeper.play.bots.engine import (
    ROLLS,
    Cards,
    Holding,
    Position,
    draw_rolls,
    pack_mask,
    play_out,
    split_by_suit,
)
from scorekeeper.play.bots.policy import BLOCK_SIZE, ROW_SIZE, TABLE_SIZE, Traits, traits_of

FIRST_STEP = 0.04
# A small reward for an unlikely card keeps the policy from settling too soon.
VARIETY_REWARD = 0.02
BASELINE_STEP = 0.002

HEADER = '''"""The playout policy's weights, in tenths of a natural logarithm.

Printed by `benchmarks/bot_training.py`. `traits` explains the blocks, rows and columns.
"""
'''


class Decision(NamedTuple):
    seat: Seat
    cards_held: int
    traits: list[Traits]
    chances: list[float]
    chosen: int


class Learner:
    def __init__(self) -> None:
        self.weights = [0.0] * TABLE_SIZE
        self._usual_score: defaultdict[tuple[int, int], float] = defaultdict(float)
        self._decisions: list[Decision] = []

    def choose(
        self,
        roll: int,
        cards: Cards,
        seat: Seat,
        hands: list[Holding],
        piles: list[int],
        *trick: int,
    ) -> int:
        if len(cards) == 1:
            return cards[0]
        traits, weights = traits_of(cards, seat, hands, piles, *trick), self.weights
        odds = [exp(weights[a] + weights[b] + weights[c]) for a, b, c in traits]
        total = sum(odds)
        chances = [each / total for each in odds]
        chosen, rest = 0, (roll + 0.5) / ROLLS
        while (rest := rest - chances[chosen]) > 0:
            chosen += 1
        cards_held = sum(map(int.bit_count, hands[seat]))
        self._decisions.append(Decision(seat, cards_held, traits, chances, chosen))
        return cards[chosen]

    def learn(self, scores: Trio[int], step: float) -> None:
        weights = self.weights
        for seat, cards_held, traits, chances, chosen in self._decisions:
            stance_and_trick = traits[0][0] // BLOCK_SIZE, cards_held
            reward = scores[seat] - VARIETY_REWARD * log(chances[chosen])
            surprise = reward - self._usual_score[stance_and_trick]
            self._usual_score[stance_and_trick] += BASELINE_STEP * surprise
            for index, (a, b, c) in enumerate(traits):
                change = step * surprise * ((index == chosen) - chances[index])
                weights[a] += change
                weights[b] += change
                weights[c] += change
        self._decisions.clear()


def train(hands: int, seed: int) -> list[float]:
    random, learner, start = Random(seed), Learner(), Position.of(Table())
    choosers = [learner.choose for _ in SEATS]
    for done in range(hands):
        pack = random.sample(PACK, len(PACK))
        deal = [split_by_suit(pack_mask(pack[seat :: len(SEATS)])) for seat in SEATS]
        verdict = play_out(start, deal, draw_rolls(start, random), choosers).verdict
        learner.learn(verdict.scores, FIRST_STEP * (1 - done / hands))
    return learner.weights


def as_module(weights: list[float]) -> str:
    lines = [HEADER, 'WEIGHTS = """']
    for start in range(0, TABLE_SIZE, ROW_SIZE):
        if start and start % BLOCK_SIZE == 0:
            lines.append("")
        lines.append(" ".join(f"{round(10 * each):3}" for each in weights[start:][:ROW_SIZE]))
    return "\n".join([*lines, '"""'])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(as_module(train(options.hands, options.seed)))


if __name__ == "__main__":
    main()
