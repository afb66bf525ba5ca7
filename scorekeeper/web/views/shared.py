"""What several views need."""

from typing import Any

from flask import g, redirect, request, url_for
from werkzeug import Response

from ...jazz.match import Match
from ...store import matches
from ..host import db

HAND = "/matches/<match_id>/hands/<count:number>"
GAME = "/games/<game_id>"


def load_match(match_id: str) -> Match:
    """Also notes the players, so that a refusal can name them."""
    match = matches.load(db(), match_id)
    g.players = match.players
    return match


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_ledger(match_id: str) -> Response:
    return see("ledger.show", match_id=match_id)


def site_address() -> str:
    """Where a link to this copy of the app begins. What follows its # is sent to no host."""
    return request.headers.get("X-Site-Url") or f"{request.host_url}receive"


def saved_url(match: Match, number: int, seen: int = 0) -> str:
    """The ledger, saying that a hand was saved. Undo is offered if it changed after `seen`."""
    revision = match.row(number).revision if match.has_hand(number) else 0
    undo = revision if revision > seen else None
    return url_for("ledger.show", match_id=match.id, saved=number, undo=undo)
