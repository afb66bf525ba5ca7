"""Games on the screen, as a user without scripts plays them."""

import re

from scorekeeper.jazz.seats import SEATS
from scorekeeper.play import games
from scorekeeper.wording.words import card_label, card_name

NAMES = {"player_0": "Kari", "player_1": "Ola", "player_2": "Åse"}


def start(user, levels, length="hand", **typed):
    chosen = {f"level_{seat}": level for seat, level in enumerate(levels)}
    return user.press(user.open("/play"), "Deal", length=length, **NAMES, **chosen, **typed)


def game_on(app, page):
    return games.load(app.extensions["host"].db, page.url.split("/")[4])


def play_to_the_end(app, user, page):
    while not (game := game_on(app, page)).hand.table.is_over:
        if game.level_to_move:
            page = user.press(page, "Next")
            continue
        if "Show my cards" in page.text:
            page = user.press(page, "Show my cards")
        page = user.press(page, card_name(game.hand.legal_cards[0]))
    return page


def holds(text, card):
    """In any of the ways in which the app writes or draws a card."""
    words = card_name(card), card_label(card), f"suit-{card.suit} rank-{card.rank}"
    # A random token may hold a card's letters, but never as a word of its own.
    return any(each in text for each in words) or re.search(rf"[\s\",]{card}[\s\",]", text)


def seats_in(text, hand):
    """The seats of which `text` holds an unplayed card."""
    return {seat for seat in SEATS for card in hand.holding(seat) if holds(text, card)}
