"""Naming seasons."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import standings
from ...app.facts import remove as remove_fact
from ...club.periods import Period
from ...formats.facts import FactKind, field_of
from ...jazz.errors import JazzError
from ...store import facts
from ...wording.errors import explain
from ..errors import status_of
from ..forms.players import SeasonForm
from ..host import db
from .facts import notify_change
from .periods import named_season
from .shared import see

blueprint = Blueprint("seasons", __name__, url_prefix="/seasons")


@blueprint.route("", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    form, problem, status = SeasonForm.sent(), "", 200
    if request.method == "POST":
        try:
            dates = Period(form.checked().first.value, form.last.value)
            season = standings.save_season(db(), form.season.value, dates, form.replacing.value)
            return see("standings.show", period=named_season(season).key)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    known = facts.seasons(db())
    return render_template(
        "players/seasons.html", form=form, seasons=known, problem=problem
    ), status


@blueprint.post("/remove")
def remove() -> Response:
    field = field_of(FactKind.SEASON, SeasonForm.sent().season.value)
    notify_change(remove_fact(db(), field), url_for(".edit"))
    return see(".edit")
