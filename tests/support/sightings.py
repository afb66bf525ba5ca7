"""What a reader would see of piles, with the faults that a test plants."""

from dataclasses import replace

from harness.drawn import PLAIN_STYLE
from training.chance import Chance
from training.faces import face
from training.laying import indices_of
from training.scenes import READABLE
from training.tables import laid_out

CARD_WIDTH, STEP, INDEX = 210, 45, 30
ROWS = [(200, 150), (700, 600), (100, 1050)]


def row(pile, x, y, odds=None, hidden=(), step=STEP):
    """`odds` gives a card another reading, such as `9H.600 8H.380`."""
    shown = [card for card in pile if card not in hidden]
    reading = {card: f"{card}.990" for card in shown} | (odds or {})
    lines = [f"{x + at * step} {y} 0 {INDEX} {reading[card]}" for at, card in enumerate(shown)]
    # The top card shows its far corner too.
    far = x + (len(shown) - 1) * step + 165
    return lines + [f"{far} {y + CARD_WIDTH} 0 {-INDEX} {reading[card]}" for card in shown[-1:]]


def picture(*lines, light=220, sharpness=80):
    return "_".join([f"1920 1440 {light} {sharpness}", *lines])


def seen(piles, places=ROWS, extra=(), **faults):
    rows = (row(pile, *place, **faults) for pile, place in zip(piles, places, strict=False))
    return picture(*(line for each in rows for line in each), *extra)


def of_a_drawn_table(piles, seed, **options):
    """The indices that show on a table of `training/`, with a reader's errors of place and size."""
    chance = Chance(seed)
    style = replace(PLAIN_STYLE, has_four_indices=chance.happens(0.5))
    blank = face("6", "S", style, chance)
    faces = [[blank._replace(rank=card[:-1], suit=card[-1]) for card in pile] for pile in piles]
    lines = []
    for index in indices_of(laid_out(faces, chance, style, (1920, 1440), **options), 1920, 1440):
        if index.seen > READABLE:
            at = complex(*index.middle) + complex(chance.gauss(0, 1), chance.gauss(0, 1))
            down = complex(*index.down) * complex(chance.gauss(1, 0.04), chance.gauss(0, 0.04))
            numbers = " ".join(str(round(n)) for n in (at.real, at.imag, down.real, down.imag))
            lines.append(f"{numbers} {index.rank}{index.suit}.990")
    return picture(*lines)
