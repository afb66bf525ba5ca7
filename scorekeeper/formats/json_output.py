"""Entries, results and matches as the JSON of the API and the command line."""

import json
from typing import Any

from ..jazz.entries import Captured, Entry, Plays
from ..jazz.match import Match, Row
from ..jazz.tally import UNKNOWN_TRICKS, Tally


def entry_to_json(entry: Entry) -> dict[str, Any]:
    """What the entry states, its dealer aside."""
    if isinstance(entry, Plays):
        return {"plays": [str(card) for card in entry.cards]}
    body: dict[str, Any]
    if isinstance(entry, Captured):
        body = {"captured": [[str(card) for card in pile] for pile in entry.piles]}
    else:
        body = {"points": list(entry.points)}
    if entry.tricks != UNKNOWN_TRICKS:
        body["tricks"] = list(entry.tricks)
    if entry.trump is not None:
        body["trump"] = str(entry.trump)
    return body


def entry_to_text(entry: Entry) -> str:
    return json.dumps(entry_to_json(entry), separators=(",", ":"))


def tally_to_json(tally: Tally) -> dict[str, Any]:
    return {
        "trump": tally.trump,
        "points": list(tally.points),
        "tricks": list(tally.tricks),
        "condition": tally.verdict.condition,
        "scores": list(tally.verdict.scores),
    }


def match_to_json(match: Match) -> dict[str, Any]:
    return {
        "id": match.id,
        "kind": match.kind,
        "date": match.date.isoformat(),
        "players": list(match.players),
        "first_dealer": match.players[match.first_dealer],
        "status": match.status,
        "totals": list(match.totals),
        "winners": [match.players[seat] for seat in match.winners],
        "hands": [_row_to_json(match, row) for row in match.rows],
    }


def _row_to_json(match: Match, row: Row) -> dict[str, Any]:
    dealer = match.players[row.dealer]
    return {
        "number": row.number,
        "revision": row.revision,
        "dealer": dealer,
        **tally_to_json(row.tally),
        "totals": list(row.totals),
        "entry": entry_to_json(row.entry) | ({"dealer": dealer} if row.out_of_turn else {}),
    }
