import re

import pytest
from babel.messages.pofile import read_po

from scorekeeper.wording.language import CATALOGUES, LANGUAGES
from scripts.update_translations import source_messages
from tests.cases import ORDINARY
from tests.support.user import User


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]", text))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_every_message_is_translated_with_the_same_placeholders(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        catalogue = read_po(file)
    source = [message for message in source_messages() if message.id]
    assert len(catalogue) == len(source) > 400
    for message in source:
        translated = catalogue.get(message.id, message.context)
        assert translated, message.id
        assert not translated.fuzzy
        for text in forms(translated.string):
            assert text, message.id
            assert placeholders(text) == placeholders(forms(message.id)[0]), message.id
            assert not set('"<>') & set(text), "Translations stand unescaped in pages."


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("nb-NO,en;q=0.8", "nb"),
        ("nn", "nb"),
        ("no,en;q=0.5", "nb"),
        ("en;q=0.4,de,nb;q=0.6", "nb"),
        ("en-GB,nb;q=0.9", "en"),
        ("nb;q=0", "en"),
        ("de", "en"),
        ("", "en"),
    ],
)
def test_the_language_follows_the_phone(app, header, language):
    assert f'<html lang="{language}">' in User(app, **{"Accept-Language": header}).open("/").html


def test_two_phones_at_one_table_read_their_own_language(app, user):
    match = user.new_match({"plays": ORDINARY["plays"], "dealer": "Åse"})
    other = User(app)
    assert "Regler" in other.follow(other.open("/more"), "Norsk").text
    assert "Kari havnet i midten" in other.open(f"/matches/{match}/hands/1").text
    assert "Kari is in the middle" in user.open(f"/matches/{match}/hands/1").text
    assert "K D E Kn" in other.open(f"/matches/{match}/hands/1/replay").text
    assert re.search(r"\d+\. \w+\.? \d{4}", other.open(f"/matches/{match}/share").text)
    assert other.match(match) == user.match(match)
    export = f"/matches/{match}/export.csv"
    assert other.request("GET", export).data == user.request("GET", export).data
