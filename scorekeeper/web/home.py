"""More, the rules, the language and the manifest."""

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response

from ..jazz.rules import JAZZ
from ..store import matches as copied
from ..wording.language import LANGUAGES
from .host import db, host
from .language import LANGUAGE_COOKIE
from .responses import local_path
from .scoring.matches import rules_page

blueprint = Blueprint("home", __name__)


@blueprint.get("/more")
def more() -> str:
    return render_template(
        "more.html",
        uncopied=copied.count_uncopied(db()) if host().edition == "phone" else 0,
    )


@blueprint.get("/rules")
def rules() -> str:
    return rules_page(JAZZ, local_path(request.args.get("next")))


@blueprint.get("/language/<language>")
def set_language(language: str) -> Response:
    if language not in LANGUAGES:
        abort(404)
    response = redirect(local_path(request.args.get("next")), 303)
    host().set_cookie(response, LANGUAGE_COOKIE, language, secret=False)
    return response


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(render_template("manifest.json"), mimetype="application/manifest+json")
