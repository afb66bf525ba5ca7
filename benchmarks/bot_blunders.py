"""How many blunders the review marks, when they are planted in endgames that are solved exactly.

The solver shares no code with the search. For every deal that fits what the player knows, it plays
out every line on the reference engine with the cards open. Each player takes what is best for
themselves, and equally good cards equally often. A card's worth is its mean over those deals.
"""

import argparse
from collections.abc import Iterator
from itertools import combinations, count
from random import Random
from statistics import fmean

from scorekeeper.bots import Level, Mark, rate
from scorekeeper.jazz.cards import CARDS_IN_TRICK, PACK, Card
from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.seats import SEATS, Trio, left_of, right_of, trio, with_seat
from scorekeeper.jazz.table import Table, playable

from .bot_review import played_by
from .strength import FIRST_DEAL

Holdings = Trio[frozenset[Card]]
Solved = dict[object, Trio[float]]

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


def scores_after(card: Card, table: Table, holdings: Holdings, solved: Solved) -> Trio[float]:
    holdings = with_seat(holdings, table.turn, holdings[table.turn] - {card})
    table = table.play(card)
    if table.open_trick or not table.trump:
        return best_scores(table, holdings, solved)
    key = holdings, table.turn, table.points, tuple(map(bool, table.tricks_taken))
    if (key, table.trump) not in solved:
        solved[key, table.trump] = best_scores(table, holdings, solved)
    return solved[key, table.trump]


def best_scores(table: Table, holdings: Holdings, solved: Solved) -> Trio[float]:
    if table.is_over:
        return table.tally().verdict.scores
    seat = table.turn
    lines = [scores_after(c, table, holdings, solved) for c in playable(holdings[seat], table.led)]
    most = max(line[seat] for line in lines)
    best = [line for line in lines if line[seat] > most - ROUNDING]
    return trio(fmean(line[each] for line in best) for each in SEATS)


def exact_costs(hand: Hand) -> dict[Card, float]:
    deals, table = list(deals_that_fit(hand)), hand.table
    solved: Solved = {}
    worth = {
        card: fmean(scores_after(card, table, deal, solved)[table.turn] for deal in deals)
        for card in hand.legal_cards
    }
    return {card: max(worth.values()) - each for card, each in worth.items()}


def is_marked(hand: Hand, card: Card) -> bool:
    return rate(hand.play(card), len(hand.table.plays)).mark == Mark.MISTAKE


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
        if len(hand.legal_cards) == 1:
            continue
        costs = exact_costs(hand)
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
