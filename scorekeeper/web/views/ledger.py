"""The ledger page, and the poll that keeps it current."""

from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, get_template_attribute, render_template, request
from flask_babel import gettext as _
from markupsafe import Markup
from werkzeug import Response

from ...formats.ids import id_from_content
from ...jazz.match import HANDS_IN_MATCH, Kind, Match, Status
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
    ledger = render_template(
        "ledger/ledger.html",
        match=match,
        chart=chart,
        tab_for=tab_for,
        ahead=_forms_ahead(match),
        forms_version=_forms_version(match),
    )
    return _Drawn(match, title, Markup(ledger))


def _forms_ahead(match: Match) -> list[dict[str, object]]:
    if match.kind is not Kind.TABLE or match.status is not Status.OPEN:
        return []
    return [
        {
            "number": number,
            "url": f"/matches/{match.id}/hands/{number}/points",
            "label": _("Score hand %(number)s", number=number),
        }
        for number in range(match.next_number, HANDS_IN_MATCH + 1)
    ]


def _forms_version(match: Match) -> str:
    """Changes with all that the form of a coming hand is drawn from, but not with a plain save."""
    changes = match.last_revision - len(match.hands)
    drawn_from = match.players, match.seating, match.dealer_of(HANDS_IN_MATCH), changes
    return id_from_content(repr(drawn_from), current_language())


def _running_totals(match: Match) -> Chart:
    series = [[0, *(row.totals[seat] for row in match.rows)] for seat in SEATS]
    return line_chart(series, {row.number: str(row.number) for row in match.rows})


def _saved_message(match: Match, number: int) -> str:
    if not match.has_hand(number):
        return _("Hand %(number)s has since been taken back.", number=number)
    headline = verdicts.headline(match.row(number).verdict, seat_names(match.players))
    return _("Hand %(number)s saved: %(verdict)s", number=number, verdict=headline)
