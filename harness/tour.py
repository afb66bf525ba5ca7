"""Sample data, and the address of every kind of page."""

import json
import re
from urllib.parse import quote, urlencode

from scorekeeper.formats.notation import format_cards
from scorekeeper.jazz.cards import PACK
from scorekeeper.play import guide

from .api import PLAYERS
from .server import Server

_PLAYS = """KC 10C AC KS JS 9S 7C 9C 8C KH 6H 9H QH QC AH 9D QD JD
    JC 6C 6D 7D KD AD 10S QS 6S 10D 7H 8D 8H 10H 7S AS 8S JH"""
_PILES = [
    "7S 8S AS 6H 8H 9H 10H JH KH 7C 8C 9C",
    "QH AH 7D KD AD QC",
    "6S 9S 10S JS QS KS 7H 6D 8D 9D 10D JD QD 6C 10C JC KC AC",
]
SAMPLE_HAND = {"plays": _PLAYS.split(), "captured": [e.split() for e in _PILES], "trump": "C"}

GUESSES = """date,{names}
9.3.2024 23:55,60,52,40
10.3.2024 00:05,50,40,30
Takk for i kveld
"""
QUESTIONS = """date,{names}
1/2/2024,92,60,0
"""


def upload(server, sheet):
    page = server.request("GET", "/receive")
    token = re.search('name="csrf_token" value="(.+?)"', page.body.decode())[1]
    parts = {'"csrf_token"': token, '"file"; filename="sheet.csv"': sheet}
    body = "".join(
        f"--part\r\nContent-Disposition: form-data; name={name}\r\n\r\n{content}\r\n"
        for name, content in parts.items()
    )
    headers = {
        "Content-Type": "multipart/form-data; boundary=part",
        "Cookie": page.headers["Set-Cookie"].partition(";")[0],
    }
    # The phone's bridge takes text, which http.client would send as Latin-1.
    sent = f"{body}--part--\r\n"
    answer = server.request(
        "POST", "/receive", sent.encode() if isinstance(server, Server) else sent, headers
    )
    return answer.headers["Location"]


def import_pages(server, players):
    names = ",".join(players[:3])
    return {
        "import-guesses": upload(server, GUESSES.format(names=names)),
        "import-questions": upload(server, QUESTIONS.format(names=names)),
    }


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


def play_pages(server, players):
    players = players[:3]
    record = {"plays": SAMPLE_HAND["plays"], "dealer": players[2]}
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


SIX_HANDS = [
    {"points": [60, 52, 40], "trump": "H"},
    {"points": [104, 21, 27]},
    {"plays": SAMPLE_HAND["plays"]},
    {"points": [46, 46, 60], "trump": "S"},
    {"points": [88, 0, 64], "tricks": [None, 0, None]},
    {"captured": SAMPLE_HAND["captured"], "trump": SAMPLE_HAND["trump"]},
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
    read_play = {"plays": SAMPLE_HAND["plays"], "from_piles": True}
    read = f"/matches/{server.new_match(read_play, players=players)}"
    today = server.match(match.rpartition("/")[2])["date"]
    earlier = server.new_match(
        *SIX_HANDS[:2], players=players, rules={"hands": 2}, date="2026-01-08"
    )
    changed = server.new_match(*SIX_HANDS[:2], players=players, friendly=True)
    server.set_playing(changed, [players[0], "Pål", players[2]])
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
        "players": f"{match}/players",
        "five-players": f"{five}/players",
        "date": f"{match}/date",
        "who-played": f"/matches/{changed}/hands/3/compare?{offer}",
        "substitute": f"/matches/{changed}",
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
        **play_pages(server, players),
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
        **import_pages(server, players),
    }
