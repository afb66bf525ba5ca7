"""Hands played at random, their piles as a table would leave them, and drawn pictures of those."""

import math
from dataclasses import replace
from random import Random

from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.rules import JAZZ
from training import fonts
from training.camera import as_jpeg
from training.chance import Chance
from training.faces import any_style
from training.pips import drawn_pip
from training.tables import photograph

BLACK, RED = (30, 30, 35), (200, 40, 45)
PLAIN_STYLE = replace(
    any_style(Chance(1), fonts.BUILT_IN),
    letters={rank: rank for rank in "JQKA"},
    pips={suit: drawn_pip(suit, Chance(4)) for suit in "SHDC"},
    rank_size=(15, 25),
    pip_size=(17, 19),
    has_four_indices=False,
    inks={"S": BLACK, "H": RED, "D": RED, "C": BLACK},
)


def played(seed, dealer=0, rules=JAZZ):
    return Hand.dealt(dealer, seed, rules).played_out_at_random(Random(seed)).table


def stacked(table, tricks_way=1, cards_way=1):
    """Each player's pile from the bottom up, in notation."""
    piles = [], [], []
    for trick in table.tricks[::tricks_way]:
        piles[trick.winner].extend(map(str, trick.cards[::cards_way]))
    return piles


def jpeg_of(piles, seed=1, change=lambda picture: picture, **options):
    """The first pile lies at the top, the second to the right and the third to the left."""
    directions = [-math.pi / 2, math.pi / 6, 5 * math.pi / 6]
    table = photograph(
        piles, Chance(seed), **{"directions": directions, "style": PLAIN_STYLE} | options
    )
    return as_jpeg(change(table))


def jpeg_with_a_stray_trick(piles):
    """Four heaps, about equally far apart. The first pile is the two at the top."""
    heaps = piles[0][3:], piles[0][:3], piles[1], piles[2]
    directions = [at * math.pi / 4 for at in (-3, -1, 1, 3)]
    return jpeg_of(heaps, directions=directions, spreads=["fan"] * 4)


def show_picture(phone, data, button="Photograph the"):
    """Taps the button on a phone with no live camera, and answers its camera app."""
    phone.page.evaluate("delete Navigator.prototype.mediaDevices")
    with phone.page.expect_file_chooser() as camera:
        phone.tap(phone.page.locator("#entry").get_by_role("button", name=button))
    camera.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": data})
    phone.page.wait_for_selector("#entry:not(.reading, .stale)", timeout=120_000)
