"""Taking the review of a hand one step further, and keeping what it has found."""

import json
from collections.abc import Callable

from sqlite_utils import Database

from ..formats.notation import format_cards
from ..jazz.cards import Card, Suit
from ..jazz.hand import Hand
from ..jazz.seats import trio
from ..store import games
from ..store.connection import write_transaction
from .bots import Estimate, Mark, PlayRating, Review
from .bots.advice import Contrast
from .bots.engine import Fate
from .bots.review import VERSION

Think = Callable[[Callable[[Review], Review], Review], Review]


def stored_review(db: Database, hand: Hand) -> Review:
    return Review(hand, tuple(map(_from_json, games.load_review(db, _key(hand)))))


def review_further(db: Database, hand: Hand, think: Think, *, rates_all: bool = False) -> Review:
    before = stored_review(db, hand)
    if before.has_rated_all if rates_all else before.is_finished:
        return before
    after = think(Review.rated_further if before.is_finished else Review.taken_further, before)
    with write_transaction(db):
        for rating in after.ratings:
            if rating not in before.ratings:
                text = json.dumps(rating._asdict())
                games.save_review(db, _key(hand), rating.position, text, is_final=rating.is_final)
        return stored_review(db, hand)


def _key(hand: Hand) -> str:
    """With the version, so that what an older review found is never read."""
    rules = json.dumps(hand.table.rules.counting.differences)
    return f"v{VERSION} {rules} {hand.dealer} {format_cards(hand.table.plays)}"


def _from_json(text: str) -> PlayRating:
    stored = PlayRating(**json.loads(text))
    return stored._replace(
        played=_card(stored.played),
        estimates=tuple(
            Estimate(_card(card), trio(scores), error) for card, scores, error in stored.estimates
        ),
        rival=stored.rival and _card(stored.rival),
        mark=stored.mark and Mark(stored.mark),
        contrast=stored.contrast and _contrast(Contrast(*stored.contrast)),
    )


def _contrast(stored: Contrast) -> Contrast:
    return stored._replace(
        fate=stored.fate and Fate(stored.fate),
        better=_card(stored.better),
        worse=_card(stored.worse),
    )


def _card(stored: tuple[str, str]) -> Card:
    rank, suit = stored
    return Card(rank, Suit(suit))
