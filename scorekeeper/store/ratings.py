"""Reviews, kept so that each is computed once. Those of another version are never read."""

import json

from sqlite_utils import Database

from ..bots import Estimate, Mark, Rating, Review
from ..bots.endings import Fate
from ..bots.reasons import Contrast
from ..bots.review import VERSION
from ..formats.notation import format_cards
from ..jazz.cards import Card, Suit
from ..jazz.hand import Hand
from ..jazz.seats import trio

# Two phones may review one hand at once, and the slower must not undo the other's work.
_SAVE = """
INSERT INTO ratings (record, position, rating) VALUES (:record, :position, :rating)
ON CONFLICT (record, position) DO UPDATE SET rating = :rating WHERE :is_final
"""


def load(db: Database, hand: Hand) -> Review:
    query = "SELECT rating FROM ratings WHERE record = ? ORDER BY position"
    return Review(hand, tuple(_from_json(text) for (text,) in db.execute(query, [_key(hand)])))


def save(db: Database, hand: Hand, rating: Rating) -> None:
    row = {"record": _key(hand), "position": rating.position, "is_final": rating.is_final}
    db.execute(_SAVE, row | {"rating": json.dumps(rating._asdict())})


def _key(hand: Hand) -> str:
    rules = json.dumps(hand.table.rules.counting.differences)
    return f"v{VERSION} {rules} {hand.dealer} {format_cards(hand.table.plays)}"


def _from_json(text: str) -> Rating:
    stored = Rating(**json.loads(text))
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
