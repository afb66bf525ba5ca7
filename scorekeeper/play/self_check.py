"""Holding the scoring to the engine: a played hand must score the same however it is entered."""

from random import Random

from ..jazz.entries import Captured, Entry, Plays, Totals, tally_of
from ..jazz.errors import JazzError, RuleError
from ..jazz.hand import Hand
from ..jazz.rules import JAZZ, Rules
from ..jazz.scoring import Condition
from ..jazz.seats import SEATS, trio


def check_random_hand(random: Random, rules: Rules = JAZZ) -> Condition:
    """Play a hand and enter it in every way. Raises `entries_disagree` on any difference."""
    dealer = random.choice(SEATS)
    table = Hand.dealt(dealer, random.getrandbits(64), rules).played_out_at_random(random).table
    trump, points = table.final_trump, table.points
    tricks_asked = trio(None if points[seat] else table.tricks_taken[seat] for seat in SEATS)
    counting = trio(
        tuple(card for card in pile if card.points(trump, rules)) for pile in table.piles
    )
    entries: list[Entry] = [
        Plays(table.plays),
        Captured(table.piles, trump, last_trick=table.leader),
        Captured(counting, trump, tricks_asked, last_trick=table.leader),
        Totals(points, tricks_asked, trump),
    ]
    try:
        outcomes = {
            (tally.points, tally.verdict)
            for tally in (tally_of(each, dealer, rules) for each in entries)
        }
    except JazzError:
        outcomes = set()
    if len(outcomes) == 1:
        [(counted, verdict)] = outcomes
        if counted == points and sum(verdict.scores) == 0 and verdict.condition:
            return verdict.condition
    raise RuleError("entries_disagree", cards=table.plays)
