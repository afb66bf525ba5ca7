"""A game as one phone sees it."""

from typing import Any

from flask import render_template

from ...formats.ids import id_from_content
from ...jazz.cards import Card
from ...jazz.match import Status
from ...jazz.seats import Seat
from ...play.game import Game
from ...store import matches
from ...wording import play
from ...wording.language import current_language
from ...wording.words import seat_names
from ..felt import felt
from ..host import db, host
from ..responses import is_from_script
from ..sessions import browser_id


def render(
    game: Game, asking: Seat | None = None, *, message: str = "", hinted: Card | None = None
) -> str:
    phone, names, tag = browser_id(), seat_names(game.players), etag(game)
    shown = game.open_seats(phone, asking)
    match = matches.load(db(), game.id) if game.number else None
    is_stopped = bool(match and match.status is Status.ENDED) and not game.hand.table.is_over
    is_turn_here = game.is_turn_on(phone) and not is_stopped
    values: dict[str, Any] = {
        "felt": felt(game.hand, names, _near_seat(game, phone, shown), shown),
        "match": match,
        "is_stopped": is_stopped,
        "own_seats": game.seats_on(phone),
        "may_play": is_turn_here and game.hand.table.turn in shown,
        "may_ask": is_turn_here and game.hand.table.turn not in shown,
        "has_seats": host().edition == "server" and not game.is_face_up,
        "announcements": play.announcements(game.seat_changes, names),
    }
    template = "play/table.html" if is_from_script() else "play/page.html"
    return render_template(
        template, game=game, names=names, etag=tag, message=message, hinted=hinted, **values
    )


def etag(game: Game) -> str:
    """Made only of what is public: a hash of the deal could be matched by trying every deal."""
    seats = game.players, game.levels, game.unclaimed, game.seat_changes
    state = game.number, game.hand.table.plays, game.successor, game.seats_on(browser_id())
    version = matches.version(db(), game.id) if game.number else ""
    return id_from_content(repr((seats, state)), version, current_language())


def _near_seat(game: Game, phone: str, shown: tuple[Seat, ...]) -> Seat:
    if len(shown) == 1:
        return shown[0]
    if game.is_turn_on(phone):
        return game.hand.table.turn
    return (*game.seats_on(phone), *game.unclaimed, *game.people, 0)[0]
