"""A QR code in text, which scans whatever the terminal's colours and encoding."""

from itertools import zip_longest

import click
import segno

_BORDER = 2
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def terminal_qr(content: str, *, is_unicode: bool) -> str:
    """It sets its own black and white, and still has its shapes where colours are stripped."""
    rows = [list(map(bool, row)) for row in segno.make_qr(content).matrix_iter(border=_BORDER)]
    if not is_unicode:
        dark, light = (
            click.style("##", fg="black", bg="black"),
            click.style("  ", bg="bright_white"),
        )
        return "\n".join("".join(dark if each else light for each in row) for row in rows)
    lines = (
        "".join(map(_HALF_BLOCKS.__getitem__, zip_longest(top, bottom, fillvalue=False)))
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue=[False])
    )
    return "\n".join(click.style(line, fg="black", bg="bright_white") for line in lines)
