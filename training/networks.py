"""The two networks. Each is a plain chain of convolutions, which is all that the browser runs."""

import torch
from torch import nn

from .faces import RANKS
from .pips import SUITS

CROP = (24, 40)
"""The width and height of what the reader sees."""
INDEX_IN_CROP = 17
"""The pixels from rank to pip there."""

# The reader's outputs.
RANK = slice(0, len(RANKS))
SUIT = slice(RANK.stop, RANK.stop + len(SUITS))
IS_INDEX = SUIT.stop
CORRECTION = slice(IS_INDEX + 1, IS_INDEX + 5)


def _layer(
    inputs: int, outputs: int, stride: int = 1, kernel: tuple[int, int] = (3, 3), padding: int = 1
) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def finder() -> nn.Sequential:
    """Each eighth pixel answers for 2 × 2 spots: is an index here, which way, and how large?"""
    answers = nn.Conv2d(48, 16, 1)
    assert answers.bias is not None
    with torch.no_grad():
        answers.bias[:4] = -4  # Indices are rare.
    return nn.Sequential(
        *_layer(3, 16, 2),
        *_layer(16, 32, 2),
        *_layer(32, 48, 2),
        *_layer(48, 48),
        *_layer(48, 48),
        answers,
    )


def reader() -> nn.Sequential:
    """For an upright crop: the rank, the suit, whether it is an index, and how to crop better."""
    return nn.Sequential(
        *_layer(3, 16),
        *_layer(16, 32, 2),
        *_layer(32, 32),
        *_layer(32, 64, 2),
        *_layer(64, 64),
        *_layer(64, 96, 2),
        *_layer(96, 160, kernel=(CROP[1] // 8, CROP[0] // 8), padding=0),
        nn.Conv2d(160, 24, 1),  # The browser works out eight outputs at a time.
    )
