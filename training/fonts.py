"""The typefaces that ranks are set in. Those for measuring are never trained on."""

import subprocess
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .chance import Array

FOR_TRAINING = (
    "B612",
    "C059",
    "Carlito",
    "Charis SIL",
    "DejaVu Sans",
    "DejaVu Serif",
    "Dosis",
    "FreeMono",
    "League Spartan",
    "Liberation Mono",
    "Liberation Serif",
    "Linux Libertine O",
    "Nimbus Sans",
    "Open Sans",
    "P052",
    "Play",
    "Roboto",
    "Roboto Slab",
    "URW Bookman",
    "URW Gothic",
)
FOR_MEASURING = ("Cabin", "Caladea", "Lato", "PT Sans", "PT Serif", "Quicksand")
WITH_PIPS = ("DejaVu Sans", "FreeSerif", "Liberation Sans", "Linux Libertine O", "Symbola")
BUILT_IN = ""
"""Pillow's own font, which is the same on every machine."""

_SIZE = 72


@cache
def files_of(family: str) -> list[str]:
    """The upright styles, from regular to bold."""
    pattern = f":family={family}:slant=0:weight=[80 200]"
    listed = subprocess.check_output(["fc-list", "--format=%{file}\n", pattern], text=True)
    if files := sorted({file for file in listed.splitlines() if file.endswith((".ttf", ".otf"))}):
        return files
    raise SystemExit(
        f"The font {family} is not installed. docs/architecture.md lists the packages."
    )


@cache
def set_in(file: str, text: str, bolder: int = 0) -> Array:
    """The ink, from 0 to 255, cut to its bounds."""
    font = ImageFont.truetype(file, _SIZE) if file else ImageFont.load_default(_SIZE)
    sheet = Image.new("L", (_SIZE * (len(text) + 2), _SIZE * 3))
    ImageDraw.Draw(sheet).text((_SIZE // 2, _SIZE // 2), text, 255, font, stroke_width=bolder)
    if not (bounds := sheet.getbbox()):
        raise SystemExit(f"{file} has no “{text}”.")
    return np.array(sheet.crop(bounds))
