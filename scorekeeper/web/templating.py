"""What templates may call."""

import datetime
import re
import secrets
from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from flask_babel import format_date, format_decimal
from markupsafe import Markup, escape

from ..formats.notation import format_cards, format_seating
from ..jazz import cards, match, seats
from ..wording import errors, imports, verdicts, words
from .language import LANGUAGES, current_language
from .sessions import csrf_token

_RED_CARD = re.compile("[♥♦]\ufe0e\\w*")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: with Jinja's ChainMap, importing macros took a sixth of a page's time."""
        return {**self.globals, **(d or {})}


def decimal(number: float, places: int = 1) -> str:
    rounded = round(number, places)
    digits = str(format_decimal(abs(rounded), "0." + "0" * places))
    return ("+" if rounded > 0 else "−") + digits if rounded else digits


def long_date(date: datetime.date) -> str:
    return str(format_date(date, "d MMM y" if current_language() == "en" else "medium"))


def red_suits(sentence: str) -> Markup:
    return Markup(_RED_CARD.sub(r'<span class="suit-H">\g<0></span>', str(escape(sentence))))


def initials(names: seats.Trio[str]) -> list[str]:
    """A mark for each seat that does not rest on colour: initials if they differ, else numbers."""
    letters = [next(filter(str.isalnum, name), "?").upper() for name in names]
    return letters if len(set(letters)) == len(letters) else [str(seat + 1) for seat in seats.SEATS]


def install(app: Flask) -> None:
    """Call before anything else has used `app.jinja_env`."""
    app.jinja_environment = _Environment
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        signed=words.signed,
        decimal=decimal,
        long_date=long_date,
        isolated=words.isolated,
        card_label=words.card_label,
        card_name=words.card_name,
        rank_letter=words.rank_letter,
        suit_sign=words.suit_sign,
        suit_name=words.suit_name,
        trick_count=errors.trick_count,
        hand_count=imports.hand_count,
        notation=format_cards,
        seating=format_seating,
        initials=initials,
        red_suits=red_suits,
    )
    environment.globals.update(
        verdicts=verdicts,
        seat_names=words.seat_names,
        left_of=seats.left_of,
        cards=cards,
        SEATS=seats.SEATS,
        HANDS_IN_MATCH=match.HANDS_IN_MATCH,
        LANGUAGES=LANGUAGES,
        language=current_language,
        form_token=csrf_token,
        request_key=lambda: secrets.token_urlsafe(12),
    )
