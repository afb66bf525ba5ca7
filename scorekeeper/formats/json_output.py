"""Entries, results and matches as the JSON of the API and the command line."""

from typing import Any

from ..jazz.match import Match, Row
from ..jazz.rules import RULE_NAMES
from ..jazz.tally import Outcome
from .entries import Spread, entry_to_json


def tally_to_json(tally: Outcome, spread: Spread = tuple) -> dict[str, Any]:
    return {
        "trump": tally.trump,
        "points": list(spread(tally.points)),
        "tricks": list(spread(tally.tricks)),
        "condition": tally.verdict.condition,
        "scores": [score or 0 for score in spread(tally.verdict.scores)],
    }


def match_to_json(match: Match) -> dict[str, Any]:
    return {
        "id": match.id,
        "kind": match.kind,
        "date": match.date.isoformat(),
        "players": list(match.players),
        "first_dealer": match.players[match.first_dealer],
        "rules": {rule: getattr(match.rules, rule) for rule in RULE_NAMES},
        "status": match.status,
        "totals": list(match.totals),
        "winners": [match.players[seat] for seat in match.winners],
        "disputes": match.disputed_hands,
        "hands": [_row_to_json(match, row) for row in match.rows],
    }


def _row_to_json(match: Match, row: Row) -> dict[str, Any]:
    dealer, entry = match.players[row.dealer], entry_to_json(row.entry, row.round_the_table)
    if row.out_of_turn:
        entry["dealer"] = dealer
    if (last := match.last_trick_taker(row)) is not None:
        entry["last_trick"] = match.players[last]
    return {
        "number": row.number,
        "revision": row.revision,
        "dealer": dealer,
        **tally_to_json(row.tally, row.round_the_table),
        "totals": list(row.totals),
        "entry": entry,
    }
