"""How many blunders the review marks, when they are planted in endgames that are solved exactly.

The solver shares no code with the search. For every deal that fits what the player knows, it plays
out every line by the rules in `jazz`, with the cards open. Each player takes what is best for
themselves, and equally good cards equally often. A card's worth is its mean over those deals.
"""

import argparse
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, count
from random import Random
from statistics import fmean
from typing import NamedTuple

from scorekeeper.jazz.cards import CARDS_IN_TRICK, PACK, Card, Suit, points_of
from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.scoring import judge
from scorekeeper.jazz.seats import SEATS, Seat, Trio, left_of, right_of, trio, with_seat
from scorekeeper.jazz.table import playable, winning_card
from scorekeeper.play.bots import Level, Mark, sift

from .bot_review import played_by
from .strength import FIRST_DEAL

Holdings = Trio[frozenset[Card]]

# From the lead to the ninth trick to the last choice of the hand.
POSITIONS = range(len(PACK) - 4 * CARDS_IN_TRICK, len(PACK) - CARDS_IN_TRICK)
LEAST_COSTS = (0.5, 1.0)
ROUNDING = 1e-9


def deals_that_fit(hand: Hand) -> Iterator[Holdings]:
    table, holdings = hand.table, trio(frozenset(hand.holding(seat)) for seat in SEATS)
    left, right = left_of(table.turn), right_of(table.turn)
    hidden = holdings[left] | holdings[right]
    for cards in map(frozenset, combinations(sorted(hidden), len(holdings[left]))):
        deal = with_seat(with_seat(holdings, left, cards), right, hidden - cards)
        if not any(table.void(seat, card.suit) for seat in SEATS for card in deal[seat]):
            yield deal


class Endgame(NamedTuple):
    """The cards lie open, and trump is set."""

    holdings: Holdings
    trump: Suit
    turn: Seat
    trick: tuple[Card, ...]
    points: Trio[int]
    took_trick: Trio[bool]

    def after(self, card: Card) -> "Endgame":
        holdings, trump, turn, trick, points, took_trick = self
        holdings = with_seat(holdings, turn, holdings[turn] - {card})
        turn, trick = left_of(turn), (*trick, card)
        if len(trick) == CARDS_IN_TRICK:
            turn = left_of(turn, trick.index(winning_card(trick, trump)))
            points = with_seat(points, turn, points[turn] + points_of(trick, trump))
            trick, took_trick = (), with_seat(took_trick, turn, True)
        return Endgame(holdings, trump, turn, trick, points, took_trick)


@lru_cache(maxsize=100_000)
def solved(game: Endgame) -> Trio[float]:
    cards = playable(game.holdings[game.turn], game.trick[0].suit if game.trick else None)
    if not cards:
        return judge(game.points, game.took_trick).scores
    lines = [solved(game.after(card)) for card in cards]
    most = max(line[game.turn] for line in lines)
    best = [line for line in lines if line[game.turn] > most - ROUNDING]
    return best[0] if len(best) == 1 else trio(map(fmean, zip(*best, strict=True)))


def exact_costs(hand: Hand, trump: Suit) -> dict[Card, float]:
    table, took_trick = hand.table, trio(map(bool, hand.table.tricks_taken))
    games = [
        Endgame(deal, trump, table.turn, table.open_trick, table.points, took_trick)
        for deal in deals_that_fit(hand)
    ]
    worth = {
        card: fmean(solved(game.after(card))[table.turn] for game in games)
        for card in hand.legal_cards
    }
    return {card: max(worth.values()) - each for card, each in worth.items()}


def is_marked(hand: Hand, card: Card) -> bool:
    return sift(hand.play(card), len(hand.table.plays)).mark == Mark.MISTAKE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blunders", type=int, default=100, help="how many of the dearest kind")
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL, help="the first deal's seed")
    options = parser.parse_args()
    marked: dict[float, list[bool]] = {least: [] for least in LEAST_COSTS}
    false_alarms: list[bool] = []
    for deal in count(options.first_deal):
        random = Random(deal)
        hand = played_by(Level.MEDIUM, deal).rewound(random.choice(POSITIONS))
        if len(hand.legal_cards) == 1 or not hand.table.trump:
            continue
        costs = exact_costs(hand, hand.table.trump)
        false_alarms.append(is_marked(hand, min(costs, key=costs.__getitem__)))
        for least in LEAST_COSTS:
            if blunders := [card for card, cost in costs.items() if cost > least - ROUNDING]:
                marked[least].append(is_marked(hand, random.choice(blunders)))
        if len(marked[max(LEAST_COSTS)]) == options.blunders:
            break
    for least, marks in marked.items():
        print(f"blunders that cost {least} or more: {sum(marks)} of {len(marks)} marked")
    print(f"best cards: {sum(false_alarms)} of {len(false_alarms)} marked")


if __name__ == "__main__":
    main()
