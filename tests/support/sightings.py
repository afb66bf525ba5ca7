"""What a reader would see of piles in straight rows, with the faults that a test plants."""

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
