"""A page for each player, who is a member, renaming a player, and merging two spellings."""

import datetime

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import players as actions
from ...app import standings
from ...club import ratings
from ...club.periods import Period, Scope
from ...club.standings import records
from ...jazz.errors import JazzError
from ...jazz.names import name_key
from ...store import facts, matches, results
from ...store.connection import read_transaction
from ...wording.errors import explain
from ...wording.language import gettext as _
from ...wording.words import bidi_isolate, long_date
from ..charts import Chart, line_chart
from ..errors import status_of
from ..forms import Form, ParsedField
from ..host import db
from ..periods import chosen_period, counts_digital, period_choices
from ..responses import redirect_to
from ..sessions import notify


class MergeForm(Form):
    name = ParsedField(str)
    into = ParsedField(str)


MAX_POINTS_IN_CHART = 60
MATCHES_ON_PAGE = 10

blueprint = Blueprint("players", __name__, url_prefix="/players")


# The name is in the query: in a path, one such as ".." or "a/b" would not survive.
@blueprint.get("/player")
def player() -> str:
    period, digital = chosen_period(), counts_digital()
    skipped = max(request.args.get("skip", 0, type=int), 0)
    with read_transaction(db()):
        name = actions.shown_name(db(), request.args.get("name", ""))
        table = standings.totals(db(), period.dates, digital=digital)
        outings = results.outings(db(), name, period.dates, digital=digital)
        rated = _ratings(name, period.dates)
        listed = outings[::-1][skipped:][:MATCHES_ON_PAGE]
        return render_template(
            "players/player.html",
            name=name,
            standing=next((each for each in table if each.name == name), None),
            rated=[rating for _date, rating in rated],
            chart=_rating_chart(rated) if len(rated) > 1 else None,
            records=records(outings),
            rivalries=results.rivalries(db(), name, period.dates, digital=digital),
            matches=[matches.load(db(), each.match_id) for each in listed],
            older=skipped + len(listed) if skipped + len(listed) < len(outings) else None,
            spellings={
                e: actions.was_merged(db(), e) for e in facts.spellings(db()).others_of(name)
            },
            is_member=bool(actions.members_among(db(), [name])),
            unsettled=matches.first_unsettled(db(), Scope(period.dates, name, digital)),
            period=period,
            periods=period_choices(period),
            digital=digital,
        )


@blueprint.post("/member")
def set_member() -> Response:
    name, is_member = request.args.get("name", ""), "member" in request.values
    actions.set_member(db(), name, is_member=is_member)
    shown = bidi_isolate(name)
    notify(
        _("%(name)s is a member.", name=shown)
        if is_member
        else _("%(name)s is not a member.", name=shown),
        url_for("players.set_member", name=name, member=None if is_member else "on"),
    )
    return redirect_to("players.player", name=name)


@blueprint.get("/merge")
def merge_form() -> ResponseReturnValue:
    form = MergeForm.from_request()
    name = actions.shown_name(db(), form.name.value)
    into = actions.shown_name(db(), form.into.value) if form.into.value else None
    if name_key(name) != name_key(form.name.value):  # It has been merged already.
        return redirect_to("players.player", name=name)
    others = results.never_met(db(), name)
    played = {each.name: each.matches for each in standings.totals(db(), Period(), digital=True)}
    return render_template("players/merge.html", name=name, into=into, others=others, played=played)


@blueprint.post("/merge")
def merge() -> Response:
    form = MergeForm.from_request()
    name, into = form.name.value, actions.shown_name(db(), form.into.value)
    actions.merge(db(), name, into)
    return _say_renamed(name, into, url_for("players.unmerge", name=name))


@blueprint.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    form, problem, status = MergeForm(request.values), "", 200
    name = form.name.value
    if request.method == "POST":
        try:
            was_theirs = name_key(facts.spellings(db()).player(form.into.value)) == name_key(name)
            new = actions.rename(db(), name, form.into.value)
            # A name that was new must be free for someone else again afterwards.
            back = url_for("players.rename", name=new, into=name)
            return _say_renamed(
                name, new, back if was_theirs else url_for("players.unmerge", name=name)
            )
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    name = actions.shown_name(db(), name)
    return render_template("players/rename.html", name=name, form=form, problem=problem), status


def _say_renamed(name: str, new: str, undo: str) -> Response:
    if name != new:
        said = _(
            "%(name)s is now %(other)s in every match.",
            name=bidi_isolate(name),
            other=bidi_isolate(new),
        )
        notify(said, undo)
    return redirect_to("players.player", name=new)


@blueprint.post("/part")
def unmerge() -> Response:
    name = request.args.get("name", "")
    actions.unmerge(db(), name)
    return (
        redirect_to("players.player", name=name)
        if results.has_played(db(), name)
        else redirect_to("standings.show")
    )


def _ratings(name: str, period: Period) -> list[tuple[datetime.date, ratings.Rating]]:
    steps = ratings.over_time(standings.rating_steps(db()), name_key(name))
    dated = ((datetime.date.fromisoformat(date), rating) for date, rating in steps)
    return [
        (date, rating) for date, rating in dated if date in period and not rating.is_provisional
    ]


def _rating_chart(rated: list[tuple[datetime.date, ratings.Rating]]) -> Chart:
    every = -(-len(rated) // MAX_POINTS_IN_CHART)
    shown = rated[::-every][::-1]
    labels = {0: long_date(shown[0][0]), len(shown) - 1: long_date(shown[-1][0])}
    return line_chart([[rating.value for _date, rating in shown]], labels, ratings.UNRATED.value)
