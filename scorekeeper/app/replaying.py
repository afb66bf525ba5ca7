"""Finding a way that three piles could have been played."""

import time

from ..jazz.cards import Trump
from ..jazz.hand import Hand
from ..jazz.reconstruction import reconstruct
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import Seat
from ..jazz.tally import Piles

RECONSTRUCTION_SECONDS = 2


def reconstruct_in_time(
    piles: Piles, trump: Trump, dealer: Seat, rules: Rules = JAZZ, last_taker: Seat | None = None
) -> Hand:
    deadline = time.monotonic() + RECONSTRUCTION_SECONDS
    return reconstruct(piles, trump, dealer, lambda: time.monotonic() > deadline, rules, last_taker)
