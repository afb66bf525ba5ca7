"""Sample data, and the address of every kind of page."""

import json
from urllib.parse import quote, urlencode

from tests.cases import ORDINARY

from . import import_tour, play_tour
from .api import PLAYERS

SIX_HANDS = [
    {"points": [60, 52, 40], "trump": "H"},
    {"points": [104, 21, 27]},
    {"plays": ORDINARY["plays"]},
    {"points": [46, 46, 60], "trump": "S"},
    {"points": [88, 0, 64], "tricks": [None, 0, None]},
    {"captured": ORDINARY["captured"], "trump": ORDINARY["trump"]},
]


SWISS = {"hundred_loses": True, "last_trick": 5, "eights": 8}
AT_FIVE = [
    {"points": [None, 100, 27, 30, None]},
    {"scores": [None, None, 2, -1, -1]},
    {"points": [50, None, None, 55, 52], "trump": "D"},
]


def every_page(server, players=PLAYERS):
    finished = f"/matches/{server.new_match(*SIX_HANDS * 2, players=players)}"
    match = f"/matches/{server.new_match(*SIX_HANDS, players=players)}"
    five = f"/matches/{server.new_match(*AT_FIVE, players=[*players, 'Per', 'Siri'], rules=SWISS)}"
    read_play = {"plays": ORDINARY["plays"], "from_piles": True}
    read = f"/matches/{server.new_match(read_play, players=players)}"
    today = server.match(match.rpartition("/")[2])["date"]
    earlier = server.new_match(
        *SIX_HANDS[:2], players=players, rules={"hands": 2}, date="2026-01-08"
    )
    server.set_stake("2026-01-01", "12.50")
    server.pay(players[1], players[0], "10")
    part = urlencode({"payer": players[1], "receiver": players[0], "unit": "kr"})
    offer = urlencode({"entry": json.dumps({"points": [60, 40, 52]}), "seating": "012"})
    return {
        "home": "/",
        "evenings": "/history",
        "more": "/more",
        "accounts": "/accounts",
        "part-payment": f"/accounts/pay?{part}",
        "rename": f"/players/rename?name={quote(players[0])}",
        "old-evening": "/evenings/2026-01-08",
        "ways-out": f"/matches/{earlier}/share",
        "join": "/join",
        "share": "/share",
        "rules": "/rules",
        "deleted": "/deleted",
        "new-match": "/matches/new",
        "ledger": match,
        "finished": finished,
        "five": five,
        "five-points": f"{five}/hands/4/points",
        "five-cards": f"{five}/hands/4/cards",
        "five-rules": f"{five}/rules",
        "house-rules": f"{match}/house-rules",
        "new-rules": f"{match}/house-rules?hands=9&hundred_loses=on",
        "scores": f"{match}/hands/7/scores",
        "point-cards": f"{match}/hands/7/cards",
        "photo": f"{match}/hands/7/photo",
        "five-photo": f"{five}/hands/4/photo",
        "hand": f"{match}/hands/6",
        "read-hand": f"{read}/hands/1",
        "read-replay": f"{read}/hands/1/replay/4",
        "bare-hand": f"{five}/hands/2",
        "backup": "/backup",
        "options": f"{match}/options",
        "history": f"{match}/history",
        "points": f"{match}/hands/7/points",
        "cards": f"{match}/hands/6/cards?replaces=6",
        "record": f"{match}/hands/7/record",
        "check": f"{match}/hands/1/check",
        "compare": f"{match}/hands/1/compare?{offer}",
        "replay": f"{match}/hands/3/replay/15",
        "one-way": f"{match}/hands/6/replay/4",
        "no-replay": f"{match}/hands/1/replay",
        "review": f"{match}/hands/3/review",
        "new-game": "/play",
        **play_tour.pages(server, players),
        "standings": "/players",
        "player": f"/players/player?name={quote(players[0])}",
        "merge": f"/players/merge?name={quote(players[0])}",
        "seasons": "/seasons",
        "evening": f"/evenings/{today}",
        "evening-options": f"/evenings/{today}/options",
        "round": "/tonight/round",
        "result": f"{finished}/result",
        "season-result": "/players/result",
        "send": f"{match}/send",
        "send-all": "/send",
        "receive": "/receive",
        "export": "/export",
        "import": "/receive",
        **import_tour.pages(server, players),
    }
