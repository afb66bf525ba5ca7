"""Which language a request is answered in."""

from flask import Flask, request

from ..wording.language import LANGUAGES, request_language, translations

LANGUAGE_COOKIE = "jazz_language"

_READ_AS = {"no": "nb", "nn": "nb"}


def install(app: Flask) -> None:
    app.before_request(_choose_language)
    app.teardown_request(_forget_language)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: translations().gettext(message),
        lambda one, many, count: translations().ngettext(one, many, count),
        newstyle=True,
    )


def _choose_language() -> None:
    """`best_match` would miss `no` and `nn`, and prefer `en` to `nb-NO`."""
    accepted = sorted(request.accept_languages, key=lambda each: -each[1])
    tags = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in accepted if quality)
    wanted = [request.cookies.get(LANGUAGE_COOKIE), *(_READ_AS.get(tag, tag) for tag in tags)]
    request_language.set(next((each for each in wanted if each in LANGUAGES), "en"))


def _forget_language(_error: BaseException | None) -> None:
    request_language.set(None)
