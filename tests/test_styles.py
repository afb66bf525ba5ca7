"""What can be told from the stylesheets' text."""

import re

from harness.server import ROOT

STYLES = {file.name: file.read_text("utf-8") for file in (ROOT / "static/css").glob("*.css")}
SOURCES = "\n".join(
    file.read_text("utf-8")
    for pattern in ("templates/**/*.html", "static/**/*.js", "scorekeeper/**/*.py")
    for file in ROOT.glob(pattern)
)
# These end in a value, such as a seat's number or a card's suit.
MADE_UP = re.compile(r"(colour|seat|size|suit|rank)-\w{1,2}")


def test_every_stylesheet_class_and_id_is_used():
    words = set(re.findall(r"[\w-]+", SOURCES))
    for name, text in STYLES.items():
        selectors = " ".join(re.findall(r"([^{};]+)\{", re.sub(r"(?s)/\*.*?\*/", "", text)))
        named = {name.removesuffix(".css"), *re.findall(r"[.#]([a-z][\w-]*)", selectors)}
        assert {each for each in named - words if not MADE_UP.fullmatch(each)} == set(), name


def test_every_variable_is_both_set_and_read():
    text = "\n".join(STYLES.values())
    read = set(re.findall(r"var\((--[\w-]+)", text))
    assert read == set(re.findall(r"(--[\w-]+):", text))


def test_what_safari_knows_only_by_a_prefix_has_it():
    text = "\n".join(STYLES.values())
    plain = re.findall(r"(.*)\n *(user-select: .*)", text)
    assert plain
    assert [before.strip() for before, _ in plain] == [f"-webkit-{line}" for _, line in plain]
