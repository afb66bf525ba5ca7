"""The browser's code for seeing cards, apart from the form."""

import io
import json
from dataclasses import replace

import pytest
from PIL import Image

from harness.card_reader import open_card_reader
from harness.drawn import PLAIN_STYLE, jpeg_of
from harness.server import ROOT
from tests.cases import HERE

ANSWER = """async ([name, width, height]) => {
  const { networkFrom } = await import("/js/photo/network.js");
  const network = networkFrom(await (await fetch(`/photo/${name}.bin`)).arrayBuffer());
  const values = Float32Array.from({ length: width * height * 3 }, (_, at) => Math.sin(at));
  return [...network({ width, height, values }).values];
}"""
PILE = ["AS", "KH", "QD", "JC", "10H", "9S", "8D", "7C", "6H"]


@pytest.fixture(scope="module")
def eyes(playwright):
    with open_card_reader(playwright) as opened:
        yield opened


def cards_in(picture):
    return set(map(str, picture.sure_cards))


@pytest.mark.parametrize("name", ["finder", "reader"])
def test_the_browser_gives_the_answers_that_pytorch_gave(eyes, name):
    sample = json.loads((HERE / f"{name}-answer.json").read_text())
    answer = eyes.page.evaluate(ANSWER, [name, sample["width"], sample["height"]])
    # The browser rounds to 1/128 after each layer.
    assert answer == pytest.approx(sample["answer"], abs=0.1)


def test_the_weights_are_under_a_megabyte():
    sizes = [file.stat().st_size for file in (ROOT / "static/photo").glob("*.bin")]
    assert (len(sizes), sum(sizes) < 1_000_000) == (2, True)


@pytest.mark.parametrize("letters", ["J Q K A", "Kn D K E", "B D K A", "V D R 1"])
@pytest.mark.parametrize(("height", "has_four_indices"), [(20, True), (44, False)])
def test_each_packs_letters_are_read_small_and_jumbo(eyes, letters, height, has_four_indices):
    style = replace(
        PLAIN_STYLE,
        letters=dict(zip("JQKA", letters.split(), strict=True)),
        rank_size=(height * 0.6, height),
        pip_size=(height * 0.62, height * 0.7),
        has_four_indices=has_four_indices,
    )
    assert cards_in(eyes.see(jpeg_of([PILE], style=style))) == set(PILE)


def test_a_large_photograph_is_turned_as_the_camera_was_held(eyes):
    upright = Image.open(io.BytesIO(jpeg_of([PILE])))
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6  # To be turned a quarter clockwise.
    upright.resize((4000, 3000)).rotate(90, expand=True).save(file, "JPEG", exif=exif)
    picture = eyes.see(file.getvalue())
    assert (picture.width, picture.height, cards_in(picture)) == (1920, 1440, set(PILE))
