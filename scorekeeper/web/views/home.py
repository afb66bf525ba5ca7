"""More, a new match, the rules, and the language."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import matches
from ...app.players import as_known, recent_players
from ...jazz.errors import JazzError
from ...jazz.hand import draw_for_dealer
from ...jazz.rules import JAZZ
from ...store import matches as copied
from ...store import matches as stored_matches
from ...wording.errors import explain
from ...wording.language import LANGUAGES
from ..errors import status_of
from ..forms.matches import NewMatchForm
from ..host import db, host
from ..language import LANGUAGE_COOKIE
from ..responses import local_path
from .house_rules import rules_page
from .shared import see_ledger

MATCHES_ON_PAGE = 10
MOST_EARLIER_PLAYERS = 9


blueprint = Blueprint("home", __name__)


@blueprint.get("/more")
def more() -> str:
    return render_template(
        "more.html",
        uncopied=copied.count_uncopied(db()) if host().edition == "phone" else 0,
    )


@blueprint.get("/deleted")
def deleted() -> str:
    page = stored_matches.page(db(), MATCHES_ON_PAGE, request.args.get("after"), deleted=True)
    return render_template("deleted.html", page=page)


@blueprint.route("/matches/new", methods=["GET", "POST"])
def new_match() -> ResponseReturnValue:
    form, problem, status = NewMatchForm.sent(), None, 200
    if request.method == "POST":
        try:
            names, dealer = as_known(db(), form.checked().names), form.first_dealer
            rules = form.rules(len(names))
            key = form.request_key((names, dealer, rules))
            return see_ledger(matches.start(db(), names, dealer, key, rules).id)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    earlier = recent_players(db(), MOST_EARLIER_PLAYERS)
    page = render_template("new_match.html", form=form, earlier=earlier, problem=problem)
    return page, status


@blueprint.get("/matches/new/first-jack")
def first_jack() -> str:
    form = NewMatchForm.sent()
    place, turned = draw_for_dealer(None, len(form.taken_seats))
    seat = form.taken_seats[place]
    return render_template(
        "parts/first_jack.html", seat=seat, turned=turned, name=form.player.at(seat).strip()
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
