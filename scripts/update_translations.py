"""Brings each catalogue in line with the source. A language code as argument starts a new one."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = ROOT / "scorekeeper" / "translations"


def source_messages() -> Catalog:
    messages = Catalog()
    for folder, pattern, method in (
        ("scorekeeper", "**.py", "python"),
        ("templates", "**.html", "jinja2"),
    ):
        options = {pattern: {"silent": "false"}}
        keywords = DEFAULT_KEYWORDS | {"gettext_noop": None}
        for _, _, message, _, context in extract_from_dir(
            ROOT / folder, [(pattern, method)], options, keywords
        ):
            messages.add(message, context=context)
    return messages


def update(language: str) -> None:
    path = CATALOGUES / f"{language}.po"
    catalogue = Catalog(
        locale=language, project="Jazz Scorekeeper", header_comment="#", fuzzy=False
    )
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)


if __name__ == "__main__":
    for each in {*sys.argv[1:], *(path.stem for path in CATALOGUES.glob("*.po"))}:
        update(each)
