"""Tonight, earlier evenings, and seating a round."""

import datetime
from itertools import groupby

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import accounts, evenings, importing, rounds, standings
from ...app.disputes import choices
from ...app.evenings import history
from ...club.accounts import Statement, stake_on
from ...club.periods import EVERYTHING, Period, Scope
from ...formats.dates import parse_date
from ...formats.ids import id_from_content
from ...jazz.errors import JazzError
from ...jazz.match import Match, MatchKind, Status
from ...jazz.names import name_key
from ...play import games
from ...store import facts, group, matches, results
from ...store.connection import read_transaction
from ...wording.errors import explain
from ...wording.language import current_language
from ...wording.results import in_order
from ..errors import status_of
from ..forms import ParsedField, RulesForm, parse_count
from ..host import db, host
from ..periods import evening, period_choices, selected
from ..responses import conditional, redirect_to
from ..scoring.ledger import next_tab


class RoundForm(RulesForm):
    newcomers = ParsedField(lambda text: [line for line in text.splitlines() if line.strip()])
    started = ParsedField(parse_count)

    @property
    def names(self) -> list[str]:
        return [*self.raw_values.getlist("here"), *self.newcomers.value]


MAX_ON_HOME = 20
MAX_LEFT_OPEN = 3
MAX_DISPUTES = 5

blueprint = Blueprint("evenings", __name__)


@blueprint.get("/")
def home() -> str:
    return _render("evening/page.html", None)


@blueprint.get("/evenings/<day>")
def show(day: str) -> str:
    return _render("evening/page.html", parse_date(day))


@blueprint.get("/tonight/board")
@blueprint.get("/evenings/<day>/board")
def poll(day: str | None = None) -> Response:
    date = parse_date(day) if day else None
    return conditional(_etag(date), lambda: _render("evening/update.html", date))


@blueprint.route("/tonight/round", methods=["GET", "POST"])
def new_round() -> ResponseReturnValue:
    form, problem, status = RoundForm.from_request(), "", 200
    if request.method == "POST":
        try:
            rounds.start_round(db(), form.validated().names, form.rules, form.started.value)
            return redirect_to("evenings.home")
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    party = rounds.party(db())
    return render_template("evening/round.html", party=party, form=form, problem=problem), status


def _etag(date: datetime.date | None) -> str:
    """With no date, of Home, which also shows what is left open or disputed from earlier."""
    day = date or evenings.tonight(db())
    drawn_from = [str(day), matches.versions_of_evening(db(), day), facts.state(db())]
    if not date:
        drawn_from += [
            matches.versions_of_unsettled(db()),
            *(e.id for e in games.single_hands_in_play(db())),
        ]
    return id_from_content(*drawn_from, current_language())


def _render(template: str, date: datetime.date | None) -> str:
    with read_transaction(db()):
        now = evenings.tonight(db())
        day, most = date or now, rounds.MAX_MATCHES_IN_EVENING if date else MAX_ON_HOME
        played = [
            match for kind in MatchKind for match in matches.of_evening(db(), day, most, kind)
        ]
        playing = sorted(
            (match for match in played if match.status is Status.OPEN),
            key=lambda match: (match.kind is MatchKind.DIGITAL, match.id),
        )
        stake = stake_on(accounts.stakes_in_force(db()), day)
        watched = [each.id for each in played if group.is_watched(db(), each.id)]
        own = [each.id for each in played if watched and each.id not in watched]
        book = accounts.book(db()) if day == now else None
        return render_template(
            template,
            period=evening(day),
            page=url_for("evenings.show", day=date) if date else "/",
            poll=url_for("evenings.poll", day=date),
            etag=_etag(date),
            is_tonight=day == now,
            standings=in_order(standings.totals(db(), Period.evening(day), without=own)),
            played=played,
            playing=playing,
            next_hand=_next_hand(played),
            stake=stake,
            won=accounts.winnings(db(), Period.evening(day), own).get(day, {}) if stake else {},
            book=book,
            statements=_statements(book, day, stake.unit) if book and stake else {},
            unsettled=matches.first_unsettled(db(), Scope(Period.evening(day), digital=False)),
            **({} if date else _of_home(day, played)),
        )


def _statements(book: accounts.Book, day: datetime.date, unit: str) -> dict[str, Statement]:
    found = (each for of_unit in book.statements(day) for each in of_unit)
    return {e.name: e for e in found if name_key(e.won.unit) == name_key(unit)}


def _next_hand(played: list[Match]) -> tuple[int, str] | None:
    """Only where there is one table: the last one still playing may not be this phone's."""
    tables = [e for e in played if e.kind is MatchKind.TABLE and not group.is_watched(db(), e.id)]
    if len(playing := [each for each in tables if each.status is Status.OPEN]) != 1:
        return None
    [match] = playing
    if any(set(each.players).isdisjoint(match.players) for each in tables):
        return None
    return match.next_number, f"/matches/{match.id}/hands/{match.next_number}/{next_tab(match)}"


def _of_home(day: datetime.date, played: list[Match]) -> dict[str, object]:
    still_open = matches.in_progress(db(), len(played) + MAX_LEFT_OPEN)
    disputed = matches.disputed(db(), MAX_DISPUTES)
    twins = [(each, importing.same_table(db(), each)) for each in played]
    return {
        "is_home": True,
        "left_open": [each for each in still_open if each not in played][:MAX_LEFT_OPEN],
        "match_count": sum(
            count for _, count in matches.count_by_date(db(), Scope(Period.evening(day)), None, 1)
        ),
        "games": games.single_hands_in_play(db()),
        "disputed": [(each, choices(db(), each)) for each in disputed],
        "twins": [(one, other) for one, other in twins if other and one.id < other.id],
        "last": [] if played else evenings.history(db(), EVERYTHING, None, 1),
        "is_new": not results.anyone_has_played(db()),
        "uncopied": matches.count_uncopied(db()) if host().edition == "phone" else 0,
    }


EVENINGS_ON_PAGE = 20


@blueprint.get("/history")
def show_history() -> str:
    chosen, before = selected(), request.args.get("before")
    found = history(
        db(), chosen.scope, parse_date(before) if before else None, EVENINGS_ON_PAGE + 1
    )
    shown = found[:EVENINGS_ON_PAGE]
    return render_template(
        "evening/history.html",
        chosen=chosen,
        months=[list(same) for _, same in groupby(shown, lambda each: each.date.replace(day=1))],
        older=shown[-1].date if found != shown else None,
        periods=period_choices(chosen.period),
        everyone=results.everyone_as_shown(db()),
        has_deleted=matches.has_deleted(db()),
    )
