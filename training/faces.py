"""The face of a card, in the style of a pack."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from . import fonts, pips, strokes
from .chance import Array, Chance, Colour

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
HEIGHT = 264
"""Three pixels to the millimetre."""

# English, Norwegian, Swedish, German and French packs, by how often each is drawn.
_LETTERINGS = {
    ("J", "Q", "K", "A"): 10,
    ("Kn", "D", "K", "E"): 3,
    ("Kn", "D", "K", "A"): 1,
    ("B", "D", "K", "A"): 3,
    ("V", "D", "R", "1"): 3,
}
_FOUR_COLOUR_SHARE = 0.2
# Poker, Skat and bridge packs colour the suits in different ways. Hearts are red in all.
_FOUR_COLOURS = (
    {"D": "blue", "C": "green"},
    {"S": "green", "D": "yellow"},
    {"S": "blue", "D": "yellow", "C": "green"},
    {"D": "yellow", "C": "blue"},
)
_INK_RANGES = {
    "blue": ((0, 30, 130), (90, 120, 225)),
    "green": ((0, 95, 10), (75, 165, 95)),
    "yellow": ((190, 105, 0), (245, 185, 50)),
}
_WIDTHS = {"10": 1.3, "Kn": 1.55, "1": 0.6, "J": 0.85, "Q": 1.1, "K": 1.1, "A": 1.1}
_PAINTS = ((200, 30, 35), (30, 60, 150), (235, 195, 40), (20, 20, 20), (20, 20, 20), (245,) * 3)
# How many pips stand in each side column, and where those in the middle stand.
_LAYOUTS = {
    "A": (0, [0.5]),
    "2": (0, [0, 1]),
    "3": (0, [0, 0.5, 1]),
    "4": (2, []),
    "5": (2, [0.5]),
    "6": (3, []),
    "7": (3, [0.25]),
    "8": (3, [0.25, 0.75]),
    "9": (4, [0.5]),
    "10": (4, [0.17, 0.83]),
}


@dataclass(frozen=True)
class Style:
    font: str | None
    """None for ranks drawn with a pen, where the pen knows them."""
    spare_font: str
    bolder: int
    letters: dict[str, str]
    pips: dict[str, Array]
    width: int
    rank_size: tuple[float, float]
    pip_size: tuple[float, float]
    margin: tuple[float, float]
    gap: float
    has_four_indices: bool
    paper: Colour
    inks: dict[str, Colour]

    @property
    def index_width(self) -> float:
        widest = max(_WIDTHS.get(sign, 1) for sign in ("10", *self.letters.values()))
        return max(self.rank_size[0] * widest, self.pip_size[0])


def any_style(chance: Chance, font: str | None = None) -> Style:
    """With a font named, nothing is taken from the fonts for training."""
    height = chance.uniform(32, 50) if chance.happens(0.18) else chance.uniform(16, 30)
    pip_height = height * chance.uniform(0.5, 0.95)
    [lettering] = chance.choices(list(_LETTERINGS), list(_LETTERINGS.values()))
    spare = font
    if spare is None:
        spare = chance.choice(fonts.files_of(chance.choice(fonts.FOR_TRAINING)))
    pip = pips.any_pip if font is None else pips.drawn_pip
    white = chance.uniform(228, 255)
    return Style(
        font=None if font is None and chance.happens(0.45) else spare,
        spare_font=spare,
        bolder=chance.choice([0, 0, 0, 1, 1, 2]),
        letters=dict(zip("JQKA", lettering, strict=True)),
        pips={suit: pip(suit, chance) for suit in pips.SUITS},
        width=chance.randint(168, 192),
        rank_size=(height * chance.uniform(0.38, 0.78), height),
        pip_size=(pip_height * chance.uniform(0.68, 1.02), pip_height),
        margin=(chance.uniform(3, 10), chance.uniform(7, 16)),
        gap=height * chance.uniform(0.05, 0.42),
        has_four_indices=chance.happens(0.3),
        paper=(white, white * chance.uniform(0.97, 1), white * chance.uniform(0.9, 1)),
        inks=_inks(chance),
    )


def _inks(chance: Chance) -> dict[str, Colour]:
    dark, green = chance.uniform(5, 55), chance.uniform(5, 75)
    red = chance.uniform(130, 240), green, green + chance.uniform(-5, 20)
    black = dark, dark, dark + chance.uniform(0, 10)
    inks = {"S": black, "H": red, "D": red, "C": black}
    if chance.happens(_FOUR_COLOUR_SHARE):
        for suit, name in chance.choice(_FOUR_COLOURS).items():
            r, g, b = map(chance.uniform, *_INK_RANGES[name])
            inks[suit] = r, g, b
    return inks


class Corner(NamedTuple):
    """Where an index lies on its card: the middles and sizes of its rank and its pip."""

    rank_at: tuple[float, float]
    rank_size: tuple[float, float]
    pip_at: tuple[float, float]
    pip_size: tuple[float, float]


class Face(NamedTuple):
    rank: str
    suit: str
    pixels: Array
    corners: list[Corner]
    large_pips: list[tuple[float, float]]


def face(rank: str, suit: str, style: Style, chance: Chance) -> Face:
    pixels = np.empty((HEIGHT, style.width, 3), np.uint8)
    cv2.rectangle(pixels, (0, 0), (style.width, HEIGHT), style.paper, -1)
    ink, pip = style.inks[suit], style.pips[suit]
    inset = round(style.margin[0] + style.index_width + chance.uniform(0, 6))
    size = min(chance.uniform(32, 48), (style.width - 2 * inset) * 0.5)
    if rank in _LAYOUTS:
        large = _pip_places(rank, style.width, inset + size * 0.42, chance.uniform(36, 54))
    else:
        large = _paint_court(pixels, inset, size, style, chance)
    for at in large:
        _stamp(pixels, pip, at, (size * 0.85, size), ink)
    sign = style.letters.get(rank, rank)
    glyph, corners = _glyph(sign, style, chance), _corners(sign, style)
    for corner in corners:
        _stamp(pixels, glyph, corner.rank_at, corner.rank_size, ink)
        _stamp(pixels, pip, corner.pip_at, corner.pip_size, ink)
    return Face(rank, suit, pixels, corners, large)


def _glyph(sign: str, style: Style, chance: Chance) -> Array:
    if style.font is None and strokes.can_draw(sign):
        return strokes.drawn(sign, chance)
    return fonts.set_in(style.spare_font, sign, style.bolder)


def _corners(sign: str, style: Style) -> list[Corner]:
    width, height = style.rank_size
    x, rank_y = style.margin[0] + style.index_width / 2, style.margin[1] + height / 2
    pip_y = rank_y + height / 2 + style.gap + style.pip_size[1] / 2
    far, size = style.width - x, (width * _WIDTHS.get(sign, 1), height)
    tops, bottoms = ([x, far], [far, x]) if style.has_four_indices else ([x], [far])
    return [
        *(Corner((at, rank_y), size, (at, pip_y), style.pip_size) for at in tops),
        *(
            Corner((at, HEIGHT - rank_y), size, (at, HEIGHT - pip_y), style.pip_size)
            for at in bottoms
        ),
    ]


def _pip_places(rank: str, width: int, side: float, top: float) -> list[tuple[float, float]]:
    rows, middle = _LAYOUTS[rank]
    shares = [(x, row / (rows - 1)) for row in range(rows) for x in (side, width - side)]
    shares += [(width / 2, share) for share in middle]
    return [(x, top + share * (HEIGHT - 2 * top)) for x, share in shares]


def _paint_court(
    pixels: Array, inset: int, pip: float, style: Style, chance: Chance
) -> list[tuple[float, float]]:
    """A busy pattern in a frame. Gives the places of the two pips in it."""
    top = chance.randint(14, 34)
    picture = pixels[top : HEIGHT // 2, inset : style.width - inset]
    height, width = picture.shape[:2]
    count = chance.randint(40, 110)
    middles = chance.arrays.uniform((0, height * 0.15), (width, height * 1.2), (count, 1, 2))
    spreads = chance.arrays.uniform(2, 18, (count, 1, 1))
    for shape in (middles + chance.arrays.normal(0, 1, (count, 4, 2)) * spreads).astype(np.int32):
        paint, pen = chance.choice(_PAINTS), chance.choice([1, 1, 2, 3])
        if (kind := chance.random()) < 0.35:
            cv2.fillPoly(picture, [shape], paint)
        elif kind < 0.6:
            cv2.polylines(picture, [shape], False, paint, pen, cv2.LINE_AA)
        else:
            axes = chance.randint(2, 12), chance.randint(2, 12)
            turn, sweep = chance.uniform(0, 360), chance.uniform(150, 600)
            fill = chance.choice([pen, pen, -1])
            cv2.ellipse(picture, shape[0].tolist(), axes, turn, 0, sweep, paint, fill, cv2.LINE_AA)
    x = pip * 0.45 + 3 if chance.happens(0.8) else width - pip * 0.45 - 3
    cv2.ellipse(picture, ((x, pip / 2 + 4), (pip * 1.2, pip * 1.4), 0), style.paper, -1)
    pixels[HEIGHT // 2 :] = cv2.flip(pixels[: HEIGHT // 2], -1)
    if chance.happens(0.85):
        frame = chance.choice(_PAINTS[1::2][:2])
        cv2.rectangle(pixels, (inset, top), (style.width - inset, HEIGHT - top), frame, 1)
    x, y = inset + x, top + pip / 2 + 4
    return [(x, y), (style.width - x, HEIGHT - y)]


def _stamp(
    pixels: Array, shape: Array, at: tuple[float, float], size: tuple[float, float], ink: Colour
) -> None:
    """What lies on the card's lower half stands on its head."""
    width, height = round(size[0]), round(size[1])
    cover = cv2.resize(shape, (width, height), interpolation=cv2.INTER_AREA)
    share = (cv2.flip(cover, -1) if at[1] > HEIGHT / 2 + 1 else cover)[..., None] / np.float32(255)
    left, top = round(at[0] - width / 2), round(at[1] - height / 2)
    under = pixels[top : top + height, left : left + width]
    under[:] = under + (np.array(ink, np.float32) - under) * share
