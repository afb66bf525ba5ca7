"""Taking the review of a hand one step further."""

from collections.abc import Callable

from sqlite_utils import Database

from ..bots import Review
from ..jazz.hand import Hand
from ..store import ratings
from ..store.connection import writing

Think = Callable[[Callable[[Review], Review], Review], Review]


def review_further(db: Database, hand: Hand, think: Think) -> Review:
    before = ratings.load(db, hand)
    if before.is_finished:
        return before
    after = think(Review.taken_further, before)
    with writing(db):
        for rating in after.ratings:
            if rating not in before.ratings:
                ratings.save(db, hand, rating)
        return ratings.load(db, hand)
