"""The reader's language: its catalogue of messages, and how it writes dates and numbers."""

import datetime
import io
from contextvars import ContextVar
from decimal import Decimal
from functools import cache
from pathlib import Path

from babel import dates, numbers
from babel.support import NullTranslations, Translations

CATALOGUES = Path(__file__).parent.parent / "translations"
LANGUAGES = {"en": "English", "nb": "Norsk"}

request_language: ContextVar[str | None] = ContextVar("language", default=None)
"""None on the command line, which is in English and writes dates as 2026-12-25."""


def current_language() -> str:
    return request_language.get() or "en"


def compiled_catalogue(language: str) -> bytes:
    """Compiled in memory, so that no .mo goes stale. A phone is given the .mo, and no .po."""
    source = CATALOGUES / f"{language}.po"
    if not source.exists():
        return source.with_suffix(".mo").read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    return compiled.getvalue()


def translations() -> NullTranslations:
    return _translations(current_language())


@cache
def _translations(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    return Translations(io.BytesIO(compiled_catalogue(language)))


def gettext(message: str, /, **values: object) -> str:
    translated = translations().gettext(message)
    return translated % values if values else translated


def ngettext(one: str, many: str, num: int, /, **values: object) -> str:
    return translations().ngettext(one, many, num) % {"num": num, **values}


def pgettext(context: str, message: str) -> str:
    return str(translations().pgettext(context, message))


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue. It is translated where it is used."""
    return message


def format_date(date: datetime.date, pattern: str) -> str:
    return dates.format_date(date, pattern, current_language())


def format_decimal(number: float | Decimal, pattern: str, *, grouped: bool = True) -> str:
    return numbers.format_decimal(number, pattern, current_language(), group_separator=grouped)


def thousands_sign() -> str:
    return numbers.get_group_symbol(current_language())
