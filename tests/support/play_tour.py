"""The addresses of the pages for playing on the screen."""

import re
from urllib.parse import urlencode

from scorekeeper.formats.notation import format_cards
from scorekeeper.jazz.cards import PACK
from scorekeeper.play import guide
from tests.cases import ORDINARY

from .api import PLAYERS


def post(server, path, **form):
    """As a new browser would. Gives the address that it is sent on to."""
    page = server.request("GET", "/play")
    form["csrf_token"] = re.search('name="csrf_token" value="(.+?)"', page.body.decode())[1]
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": page.headers["Set-Cookie"].partition(";")[0],
    }
    return server.request("POST", path, urlencode(form), headers).headers["Location"]


def start_game(server, players=PLAYERS, levels=("", "easy", "easy"), length="hand"):
    names = {f"player_{seat}": name for seat, name in enumerate(players)}
    chosen = {f"level_{seat}": level for seat, level in enumerate(levels)}
    return post(server, "/play", length=length, **names, **chosen)


def guided(position):
    hand = guide.hand_after([])
    for _ in range(position):
        hand = guide.step(hand, guide.card_wanted(hand) or hand.legal_cards[0])
    return f"/learn?{urlencode({'plays': format_cards(hand.table.plays)})}"


def pages(server, players):
    players = players[:3]
    record = {"plays": ORDINARY["plays"], "dealer": players[2]}
    hand = f"/matches/{server.new_match(record, players=players)}/hands/1"
    on_phones = start_game(server, players, ("", "", ""), "match")
    for _ in range(2):
        post(server, f"{on_phones}/seats/0/take-over")
    last = len(PACK) - 1
    return {
        "game": start_game(server, players, ("", "", "")),
        "free-play": post(server, f"{hand}/play-on", position=4),
        "free-play-over": post(server, f"{hand}/play-on", position=last, card=record["plays"][-1]),
        "replay-over": f"{hand}/replay/{len(PACK)}",
        "joining-a-game": on_phones,
        "seats": f"{on_phones}/seats",
        "guide": guided(0),
        "guide-trump": guided(6),
        "guide-middle": guided(12),
        "guide-over": guided(len(PACK)),
    }
