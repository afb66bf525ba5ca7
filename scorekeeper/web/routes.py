"""The addresses of a match and a game, which several blueprints share."""

from flask import g, url_for
from werkzeug import Response

from ..jazz.match import Match
from ..store import matches
from .host import db
from .responses import redirect_to

HAND = "/matches/<match_id>/hands/<count:number>"
GAME = "/games/<game_id>"


def load_match(match_id: str) -> Match:
    """Also notes the players, so that a refusal can name them."""
    match = matches.load(db(), match_id)
    g.players = match.players
    return match


def redirect_to_ledger(match_id: str) -> Response:
    return redirect_to("ledger.show", match_id=match_id)


def saved_url(match: Match, number: int, seen: int = 0) -> str:
    """The ledger, saying that a hand was saved. Undo is offered if it changed after `seen`."""
    revision = match.row(number).revision if match.has_hand(number) else 0
    undo = revision if revision > seen else None
    return url_for("ledger.show", match_id=match.id, saved=number, undo=undo)
