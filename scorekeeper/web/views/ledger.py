"""The ledger page, and the poll that keeps it current."""

from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, get_template_attribute, render_template, request
from flask_babel import gettext as _
from markupsafe import Markup
from werkzeug import Response

from ...jazz.match import Match
from ...jazz.seats import SEATS
from ...store import matches
from ...wording import verdicts
from ...wording.words import seat_names
from ..charts import Chart, line_chart
from ..forms.entry import tab_for
from ..host import db
from ..language import current_language

blueprint = Blueprint("ledger", __name__, url_prefix="/matches/<match_id>")


class _Drawn(NamedTuple):
    match: Match
    title: str
    ledger: Markup


@blueprint.get("")
def show(match_id: str) -> str:
    tag = etag(match_id)
    drawn = _drawn(match_id, tag)
    saved = request.args.get("saved", type=int)
    toast = _saved_message(drawn.match, saved) if saved else None
    return render_template("ledger/page.html", drawn=drawn, etag=tag, toast=toast)


@blueprint.get("/ledger")
def poll(match_id: str) -> Response:
    tag = etag(match_id)
    if request.if_none_match.contains_weak(tag):
        response = Response(status=304)
    else:
        page = render_template("ledger/update.html", drawn=_drawn(match_id, tag))
        response = Response(page, mimetype="text/html")
    response.set_etag(tag)
    return response


def etag(match_id: str) -> str:
    return f"{matches.version(db(), match_id)}-{current_language()}"


@lru_cache(maxsize=128)
def _drawn(match_id: str, tag: str) -> _Drawn:
    """Drawn once for each version and language. It holds nothing that is one phone's own."""
    match = matches.load(db(), match_id)
    chart = _running_totals(match) if match.winners else None
    title = get_template_attribute("parts/match.html", "progress")(match)
    ledger = render_template("ledger/ledger.html", match=match, chart=chart, tab_for=tab_for)
    return _Drawn(match, title, Markup(ledger))


def _running_totals(match: Match) -> Chart:
    series = [[0, *(row.totals[seat] for row in match.rows)] for seat in SEATS]
    return line_chart(series, {row.number: str(row.number) for row in match.rows})


def _saved_message(match: Match, number: int) -> str:
    if not match.has_hand(number):
        return _("Hand %(number)s has since been taken back.", number=number)
    headline = verdicts.headline(match.row(number).verdict, seat_names(match.players))
    return _("Hand %(number)s saved: %(verdict)s", number=number, verdict=headline)
