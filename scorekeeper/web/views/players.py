"""The group's standings, and a page for each player."""

from flask import Blueprint, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from ...app.players import merge as merge_players
from ...store import players
from ...store.connection import reading
from ...store.players import Outing, Selection
from ...wording.words import isolated, long_date
from ..charts import Chart, line_chart
from ..forms.players import MergeForm
from ..host import db
from ..sessions import notify
from .shared import see

MOST_POINTS_IN_FORM_CHART = 30

blueprint = Blueprint("players", __name__, url_prefix="/players")


@blueprint.get("")
def standings() -> str:
    selection = _selection()
    table = players.standings(db(), selection)
    return render_template(
        "players/standings.html", standings=table, selection=selection, years=players.years(db())
    )


# The name is in the query: in a path, one such as ".." or "a/b" would not survive.
@blueprint.get("/player")
def player() -> str:
    selection = _selection()
    with reading(db()):
        name = players.latest_spelling(db(), request.args.get("name", ""))
        outings = players.outings(db(), name, selection)
        return render_template(
            "players/player.html",
            name=name,
            standing=players.standing(db(), name, selection),
            rivalries=players.rivalries(db(), name, selection),
            chart=_form_chart(outings) if outings else None,
            selection=selection,
            years=players.years(db()),
        )


@blueprint.get("/merge")
def merge_form() -> str:
    form = MergeForm.sent()
    name = players.latest_spelling(db(), form.text("name"))
    into = players.latest_spelling(db(), form.text("into")) if form.text("into") else None
    return render_template(
        "players/merge.html", name=name, into=into, others=players.never_met(db(), name)
    )


@blueprint.post("/merge")
def merge() -> Response:
    form = MergeForm.sent()
    name, into = (players.latest_spelling(db(), form.text(each)) for each in ("name", "into"))
    merge_players(db(), name, into)
    notify(
        _("%(name)s is now %(other)s in every match.", name=isolated(name), other=isolated(into))
    )
    return see(".player", name=into)


def _selection() -> Selection:
    year = request.args.get("year", type=int)
    return Selection(year if year and 0 < year <= 9999 else None, bool(request.args.get("digital")))


def _form_chart(outings: list[Outing]) -> Chart:
    """The average score a hand: by match, or by runs of matches when there are many."""
    size = -(-len(outings) // MOST_POINTS_IN_FORM_CHART)
    runs = [outings[start : start + size] for start in range(0, len(outings), size)]
    form = [sum(each.total for each in run) / sum(each.hands for each in run) for run in runs]
    return line_chart(
        [form], {0: long_date(outings[0].date), len(runs) - 1: long_date(outings[-1].date)}
    )
