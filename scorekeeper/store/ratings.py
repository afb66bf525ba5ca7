"""Reviews, kept by record so that each is computed once."""

import json

from sqlite_utils import Database

from ..bots import Estimate, Rating
from ..formats.notation import format_cards, parse_card
from ..jazz.hand import Hand
from ..jazz.scoring import Condition
from ..jazz.seats import trio


def load(db: Database, hand: Hand) -> list[Rating]:
    """The ratings made so far, in the order of play."""
    query = "SELECT rating FROM ratings WHERE record = ? ORDER BY position"
    return [_from_json(text) for (text,) in db.execute(query, [_record(hand)])]


def save(db: Database, hand: Hand, rating: Rating) -> None:
    estimates = [each._asdict() | {"card": str(each.card)} for each in rating.estimates]
    text = json.dumps(rating._asdict() | {"played": str(rating.played), "estimates": estimates})
    row = {"record": _record(hand), "position": rating.position, "rating": text}
    db.table("ratings").insert(row, ignore=True)


def _record(hand: Hand) -> str:
    return f"{hand.dealer} {format_cards(hand.table.plays)}"


def _from_json(text: str) -> Rating:
    rating = json.loads(text)
    estimates = tuple(
        Estimate(
            card=parse_card(each["card"]),
            scores=trio(each["scores"]),
            error=each["error"],
            risk=each["risk"] and Condition(each["risk"]),
        )
        for each in rating["estimates"]
    )
    return Rating(**rating | {"played": parse_card(rating["played"]), "estimates": estimates})
