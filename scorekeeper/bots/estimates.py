"""What each legal card is worth to the player to move."""

from collections import Counter
from itertools import cycle
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from ..jazz.cards import PACK, Card, in_pack_order
from ..jazz.errors import RuleError
from ..jazz.hand import Hand, View
from ..jazz.scoring import Condition, Verdict
from ..jazz.seats import SEATS, Trio, left_of, right_of, trio
from .budget import rounds


class Estimate(NamedTuple):
    card: Card
    scores: Trio[float]
    error: float
    risk: Condition | None


def estimate(
    view: View, *, seconds: float = 0.25, iterations: int | None = None, seed: int | None = None
) -> tuple[Estimate, ...]:
    random, seat = Random(seed), view.table.turn

    def ending(card: Card) -> Verdict:
        return _guess(view, random).play(card).played_out_at_random(random).table.tally().verdict

    budget = rounds(seconds, iterations)
    seen = {card: [ending(card)] for card in in_pack_order(view.legal_cards)}
    for _, card in zip(budget, cycle(seen)):
        seen[card].append(ending(card))
    found = []
    for card, verdicts in seen.items():
        scores = trio(fmean(verdict.scores[each] for verdict in verdicts) for each in SEATS)
        error = pstdev(verdict.scores[seat] for verdict in verdicts) / len(verdicts) ** 0.5
        losses = Counter(each.condition for each in verdicts if each.scores[seat] < 0)
        risk = losses.most_common(1)[0][0] if 2 * losses.total() > len(verdicts) else None
        found.append(Estimate(card, scores, error, risk))
    return tuple(sorted(found, key=lambda each: -each.scores[seat]))


def _guess(view: View, random: Random) -> Hand:
    table = view.table
    left, right = left_of(table.turn), right_of(table.turn)
    unseen = [card for card in PACK if card not in view.holding and card not in table.plays]
    random.shuffle(unseen)
    unseen.sort(key=lambda c: bool(table.void(left, c.suit)) - bool(table.void(right, c.suit)))
    size = len(PACK) // len(SEATS) - len(table.played_by(left))
    held = {table.turn: view.holding, left: tuple(unseen[:size]), right: tuple(unseen[size:])}
    if any(table.void(seat, card.suit) for seat in SEATS for card in held[seat]):
        raise RuleError("no_such_deal")
    return Hand(trio(in_pack_order(held[seat] + table.played_by(seat)) for seat in SEATS), table)
