"""Which language a phone reads, and the catalogues."""

import io
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache
from pathlib import Path

from babel import Locale
from babel.support import NullTranslations, Translations
from flask import Flask, request
from flask_babel import Babel, Domain
from markupsafe import Markup
from werkzeug import Request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

CATALOGUES = Path(__file__).parent.parent / "translations"
LANGUAGES = {"en": "English", "nb": "Norsk"}
LANGUAGE_COOKIE = "jazz_language"

_READ_AS = {"no": "nb", "nn": "nb"}
_LOCALES = {language: Locale.parse(language) for language in LANGUAGES}
_language = ContextVar("language", default="en")


def language_of(asking: Request) -> str:
    chosen = asking.cookies.get(LANGUAGE_COOKIE, "")
    return chosen if chosen in LANGUAGES else _preferred(asking.headers.get("Accept-Language", ""))


@lru_cache(maxsize=64)
def _preferred(header: str) -> str:
    """`best_match` would miss `no` and `nn`, and prefer `en` to `nb-NO`."""
    for tag, quality in sorted(parse_accept_header(header, LanguageAccept), key=lambda t: -t[1]):
        primary = tag.lower().replace("_", "-").partition("-")[0]
        if quality and (language := _READ_AS.get(primary, primary)) in LANGUAGES:
            return language
    return "en"


def catalogue(language: str) -> bytes:
    """Compiled in memory, so that no .mo goes stale. Only a phone is given one, and no .po."""
    source = CATALOGUES / f"{language}.po"
    if not source.exists():
        return source.with_suffix(".mo").read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    return compiled.getvalue()


@cache
def _translations(language: str) -> NullTranslations:
    return NullTranslations() if language == "en" else Translations(io.BytesIO(catalogue(language)))


class _SourceDomain(Domain):
    def get_translations(self) -> NullTranslations:
        return _translations(current_language())


class _Babel(Babel):
    @cached_property
    def domain_instance(self) -> Domain:
        return _SourceDomain()  # type: ignore[no-untyped-call]


def current_language() -> str:
    return _language.get()


def _in_page(message: str, /, **values: object) -> Markup:
    return Markup(_translations(current_language()).gettext(message)) % values


def install(app: Flask) -> None:
    @app.before_request
    def choose_language() -> None:
        _language.set(language_of(request))

    _Babel(app, locale_selector=lambda: _LOCALES[current_language()])  # type: ignore[no-untyped-call]
    # Straight to the catalogue: a page has a hundred messages, and Flask's proxies are slow.
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: _translations(current_language()).gettext(message),
        lambda one, many, count: _translations(current_language()).ngettext(one, many, count),
        newstyle=True,
    )
    app.jinja_env.globals["_"] = _in_page  # Jinja's own takes three calls to get there.
