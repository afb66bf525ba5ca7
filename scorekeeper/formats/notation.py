"""Cards, trump and whole numbers as people type them."""

import re
from collections.abc import Iterable
from typing import Any

from ..jazz.cards import NO_TRUMP, PACK, Card, Suit, Trump
from ..jazz.errors import MalformedError, RuleError
from ..jazz.rules import JAZZ, RULE_NAMES, SWISS, Rules
from ..jazz.seats import Lineup
from ..sync.fields import lineup_from_text

MAX_CARDS_IN_LIST = 100
MAX_DIGITS = 9

SUIT_SIGNS = dict(zip(Suit, "♠♥♦♣", strict=True))

_SPELLINGS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDC" * 2, "\ufe0e\ufe0f")
_CARDS = {str(card): card for card in PACK} | {
    f"T{card.suit}": card for card in PACK if card.rank == "10"
}
_TRUMPS: dict[str, Trump] = {suit.value: suit for suit in Suit} | {"NONE": NO_TRUMP}
_SEPARATORS = re.compile(r"[\s,;]+")
_NUMBER = re.compile(rf"([+-]?[0-9]{{1,{MAX_DIGITS}}})(?:[.,]([0-9]*))?")
_MINUS_SIGNS = str.maketrans("−–‑‒", "----")


def excerpt(value: object) -> str:
    """Enough of a refused value to recognise it, safe to print."""
    text = "".join(letter if letter.isprintable() else "\ufffd" for letter in str(value)[:41])
    return text if len(text) <= 40 else text[:40] + "…"


def parse_card(text: object) -> Card:
    if isinstance(text, Card):
        return text
    if isinstance(text, str) and (card := _CARDS.get(text) or _CARDS.get(_plainly(text))):
        return card
    raise MalformedError("unknown_card", text=excerpt(text))


def split_cards(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def parse_cards(cards: str | Iterable[object]) -> tuple[Card, ...]:
    """A list of cards, or one string of them."""
    words = split_cards(cards) if isinstance(cards, str) else list(cards)
    if len(words) > MAX_CARDS_IN_LIST:
        raise MalformedError("card_list_too_long", count=len(words), limit=MAX_CARDS_IN_LIST)
    return tuple(parse_card(word) for word in words)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def parse_trump(text: object) -> Trump | None:
    """None when no suit is given."""
    if text is None or text == "":
        return None
    if isinstance(text, str) and (trump := _TRUMPS.get(_plainly(text))):
        return trump
    raise MalformedError("unknown_trump", text=excerpt(text))


def parse_whole_number(text: str) -> int:
    """Takes `60`, `60.0`, `60,0` and a typographic minus."""
    found = _NUMBER.fullmatch(text.strip().translate(_MINUS_SIGNS))
    if not found:
        raise MalformedError("not_a_number", text=excerpt(text))
    if (found[2] or "").strip("0"):
        raise RuleError("fraction", text=excerpt(text))
    return int(found[1])


def parse_optional_number(text: str) -> int | None:
    """An empty field or a dash is unknown."""
    return None if text.strip().translate(_MINUS_SIGNS) in ("", "-") else parse_whole_number(text)


def parse_lineup(text: str) -> Lineup:
    try:
        return lineup_from_text(text)
    except ValueError:
        raise MalformedError("bad_form") from None


def format_rules(rules: Rules) -> str:
    """Only what differs from plain Jazz."""
    return ",".join(f"{rule}={str(value).lower()}" for rule, value in rules.differences.items())


def parse_rules(text: str) -> Rules:
    """Takes `last_trick=5,eights=8`, and `swiss` alone or among those."""
    chosen: dict[str, Any] = {}
    for setting in split_cards(re.sub(" ?= ?", "=", text.lower())):
        rule, _, value = setting.partition("=")
        if setting == "swiss":
            chosen = SWISS.differences | chosen
        elif rule not in RULE_NAMES:
            raise MalformedError("unknown_rule", text=excerpt(rule), rules=", ".join(RULE_NAMES))
        elif value.isdecimal():
            chosen[rule] = parse_whole_number(value)
        else:
            chosen[rule] = {"true": True, "false": False}.get(value)
    return Rules(**chosen) if chosen else JAZZ


def _plainly(text: str) -> str:
    return text.strip().translate(_SPELLINGS).upper()
