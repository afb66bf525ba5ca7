"""The ledger page, the poll that keeps it current, and settling its disputes."""

from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, get_template_attribute, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from ...app import disputes, importing, standings
from ...app.disputes import choices
from ...app.evenings import tonight
from ...app.hands import last_entered
from ...formats.ids import id_from_content
from ...jazz import edits
from ...jazz.match import Match, MatchKind, Status
from ...store import group, matches, players
from ...wording import verdicts
from ...wording.changes import field_title
from ...wording.language import current_language
from ...wording.language import gettext as _
from ...wording.words import seat_names
from ..charts import Chart, line_chart
from ..forms import Form, ParsedField
from ..host import db, host
from ..periods import evening, season_at
from ..responses import conditional, redirect_to
from ..routes import redirect_to_ledger
from ..sessions import notify
from .tabs import tab_after

MAX_FORMS_AHEAD = 12
MAX_LABELS = 15

blueprint = Blueprint("ledger", __name__, url_prefix="/matches/<match_id>")


class _Rendered(NamedTuple):
    match: Match
    title: str
    ledger: Markup


@blueprint.get("")
def show(match_id: str) -> str:
    tag, twins = _state(match_id)
    drawn = _rendered(match_id, tag)
    saved = request.args.get("saved", type=int)
    notice = _saved_message(drawn.match, saved) if saved else None
    revision = request.args.get("undo", type=int)
    undo = f"{request.path}/hands/{saved}/undo/{revision}" if saved and revision else None
    is_tonight = drawn.match.status is Status.OPEN or drawn.match.date == tonight(db())
    return render_template(
        "ledger/page.html",
        drawn=drawn,
        twins=twins,
        etag=tag,
        notice=notice,
        undo=undo,
        is_tonight=is_tonight,
    )


@blueprint.get("/ledger")
def poll(match_id: str) -> Response:
    tag, twins = _state(match_id)
    return conditional(
        tag,
        lambda: render_template("ledger/update.html", drawn=_rendered(match_id, tag), twins=twins),
    )


def _state(match_id: str) -> tuple[str, list[tuple[Match, Match]]]:
    """A tag that differs whenever the page would, and the match with one that it may be."""
    tag = f"{matches.version(db(), match_id)}-{current_language()}"
    tag += "-uncopied" * _is_uncopied(match_id)
    if not group.holds(db(), match_id):
        return tag, []
    match = _loaded(match_id, tag)
    # A group's colours follow its matches, which may still be arriving.
    tag += "".join(map(str, players.table_colours(db(), match.players)))
    if group.is_watched(db()):
        return f"{tag}-watched", []
    twin = importing.same_table(db(), match)
    return (f"{tag}-{twin.id}", [(match, twin)]) if twin else (tag, [])


def _is_uncopied(match_id: str) -> bool:
    """A computer makes its own backups."""
    return host().edition == "phone" and bool(matches.count_uncopied(db(), match_id))


def _rendered(match_id: str, tag: str) -> _Rendered:
    """Only an open match is cached: a finished one also shows figures from other matches."""
    match = _loaded(match_id, tag)
    return _cached_render(match_id, tag) if match.status is Status.OPEN else _render(match)


@lru_cache(maxsize=128)
def _loaded(match_id: str, _tag: str) -> Match:
    return matches.load(db(), match_id)


@lru_cache(maxsize=128)
def _cached_render(match_id: str, tag: str) -> _Rendered:
    return _render(_loaded(match_id, tag))


def _render(match: Match) -> _Rendered:
    """The same for every phone, so that it can be cached."""
    ledger = render_template(
        "ledger/ledger.html",
        match=match,
        way=next_tab(match),
        ahead=_forms_ahead(match),
        forms_version=_forms_version(match),
        disputes=choices(db(), match),
        is_uncopied=_is_uncopied(match.id),
        **(_finish(match) if match.winners else {}),
    )
    title = get_template_attribute("parts/match.html", "progress")(match)
    return _Rendered(match, title, Markup(ledger))


def _finish(match: Match) -> dict[str, object]:
    counts = match.kind is MatchKind.TABLE and not match.friendly
    periods = [evening(match.date), season_at(match.date)] if counts else []
    effects = [(period, standings.effect_of(db(), match, period.dates)) for period in periods]
    return {
        "chart": _running_totals(match),
        "longer": edits.rules_with_one_more_round(match) if match.kind is MatchKind.TABLE else None,
        "effects": [(period, by_seat) for period, by_seat in effects if by_seat],
    }


def next_tab(match: Match) -> str:
    """The tab that this table last used."""
    last = last_entered(db(), match) if match.status is Status.OPEN else None
    return tab_after(last) if last else "points"


def _forms_ahead(match: Match) -> list[dict[str, object]]:
    if (
        match.kind is not MatchKind.TABLE
        or match.status is not Status.OPEN
        or group.is_watched(db(), match.id)
    ):
        return []
    return [
        {
            "number": number,
            "url": f"/matches/{match.id}/hands/{number}/points",
            "label": _("Score hand %(number)s", number=number),
        }
        for number in range(match.next_number, match.rules.hands + 1)[:MAX_FORMS_AHEAD]
    ]


def _forms_version(match: Match) -> str:
    """Tells phones when their kept forms are out of date. An ordinary save does not change it."""
    changes = match.last_revision - len(match.hands)
    drawn_from = (
        match.players,
        match.lineup,
        match.dealer_of(match.rules.hands),
        match.rules,
        changes,
    )
    return id_from_content(repr(drawn_from), current_language())


def _running_totals(match: Match) -> Chart:
    series = [[0, *(row.totals[seat] for row in match.rows)] for seat in match.seats]
    every = -(-len(match.rows) // MAX_LABELS)
    return line_chart(
        series, {row.number: str(row.number) for row in match.rows[every - 1 :: every]}
    )


def _saved_message(match: Match, number: int) -> str:
    if not match.has_hand(number):
        return _("Hand %(number)s has since been deleted.", number=number)
    row = match.row(number)
    headline = verdicts.headline(
        row.verdict, seat_names(row.of_those_playing(match.players)), match.rules
    )
    return _("Hand %(number)s saved: %(verdict)s", number=number, verdict=headline)


class SettleForm(Form):
    choice = ParsedField(lambda text: text.partition("=")[::2])
    """A field, and the value that it is to have."""


@blueprint.post("/settle")
def settle(match_id: str) -> Response:
    field, value = SettleForm.from_request().choice.value
    match, written = disputes.settle(db(), match_id, field, value)
    if written:
        said = _("Settled: %(what)s.", what=field_title(field))
        notify(said, url_for("ledger.unsettle", match_id=match_id, versions=" ".join(written)))
    else:
        notify(_("That had been settled or changed already."))
    return _redirect_after_settling(match)


@blueprint.post("/unsettle")
def unsettle(match_id: str) -> Response:
    match = disputes.unsettle(db(), match_id, request.args.get("versions", "").split())
    if match.disputes:
        notify(_("The match is in dispute again."))
    else:
        notify(_("It has been changed since, so nothing was undone."))
    return _redirect_after_settling(match)


def _redirect_after_settling(match: Match) -> Response:
    return redirect_to("evenings.home") if match.deleted else redirect_to_ledger(match.id)


@blueprint.post("/join/<twin_id>")
def join(match_id: str, twin_id: str) -> Response:
    match = importing.join(db(), match_id, twin_id)
    notify(_("The two are now one match."))
    return redirect_to_ledger(match.id)
