"""The ways out: a result to post, a hand-over for another phone, and exports."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, render_template, request
from sqlite_utils import Database
from werkzeug import Response

from ...app import accounts, exporting
from ...app.evenings import tonight
from ...app.sending import code_for, facts_for, mark_copied, state_of
from ...club.accounts import stake_on
from ...club.periods import Scope
from ...formats.handover import link_to
from ...jazz.match import Match, Status
from ...sheets import csv_export, titles
from ...store import matches, players
from ...store.connection import connect
from ...wording import money, results, rules, verdicts
from ...wording.language import current_language, ngettext
from ...wording.language import gettext as _
from ...wording.words import alphabetical, bidi_isolate, long_date, match_count, signed
from ..host import db, host
from ..periods import Selection, period_choices, selected
from ..responses import MAX_QR_BYTES, download, qr_svg, redirect_to, site_address

MAX_LINES = 30
_NO_PLACE = "–"

blueprint = Blueprint("sharing", __name__)


class Line(NamedTuple):
    place: int | None
    name: str
    total: int
    colour: int


@blueprint.get("/players/share")
@blueprint.get("/matches/<match_id>/share")
def share(match_id: str | None = None) -> str:
    return render_template("sharing/ways.html", chosen=selected(match_id))


@blueprint.get("/players/result")
@blueprint.get("/matches/<match_id>/result")
def result(match_id: str | None = None) -> str:
    chosen = selected(match_id)
    return _of_match(chosen, chosen.match) if chosen.match else _of_period(chosen)


def _of_match(chosen: Selection, match: Match) -> str:
    colours = players.table_colours(db(), match.players)
    lines = sorted(
        map(Line, match.ranks, match.players, match.totals, colours),
        key=lambda line: (line.place is None, line.place, alphabetical(line.name)),
    )
    return _result_page(
        chosen,
        long_date(match.date),
        _headline(match),
        lines,
        results.match_not_final(match),
        [
            results.turning_point(match),
            _("A friendly match") * match.friendly,
            " · ".join(rules.in_force(match.rules)),
        ],
    )


def _headline(match: Match) -> str:
    if match.status is not Status.OPEN:
        return verdicts.result(match)
    if not match.hands:
        return _("No hands have been scored here yet.")
    return _("After hand %(number)s", number=len(match.hands))


def _of_period(chosen: Selection) -> str:
    table = results.in_order(exporting.standings_in(db(), chosen.scope, chosen.counts_digital))
    colours = players.own_colours(db(), [each.name for each in table[:MAX_LINES]])
    lines = [
        Line(e.place or None, e.name, e.total, c) for e, c in zip(table, colours, strict=False)
    ]
    if not table:
        headline = _("No hands have been scored here yet.")
    elif chosen.player:
        wins = ngettext("%(num)d win", "%(num)d wins", table[0].wins)
        headline = f"{match_count(table[0].matches)}, {wins}"
    else:
        headline = results.leaders(table)
    dates = chosen.period.dates
    when = long_date(dates.first) if dates.is_evening else chosen.period.title
    notes = [_("On-screen matches are included.")] * chosen.counts_digital + _of_money(chosen)
    return _result_page(chosen, when, headline, lines, results.standings_not_final(table), notes)


def _of_money(chosen: Selection) -> list[str]:
    """An earlier evening has its stake. What is still to pay belongs with tonight alone."""
    if not (dates := chosen.period.dates).is_evening:
        return []
    book = accounts.book(db())
    if dates.first != tonight(db()):
        stake = stake_on(book.stakes, dates.first)
        return [money.stake(stake)] if stake else []
    owed = [each for each in book.to_pay if chosen.player in ("", each.payer, each.receiver)]
    return [_("Still to pay"), *map(money.to_pay, money.by_payer(owed))] if owed else []


def _result_page(
    chosen: Selection, when: str, headline: str, lines: list[Line], caution: str, notes: list[str]
) -> str:
    rows = [
        {
            "place": place or _NO_PLACE,
            "name": bidi_isolate(name),
            "total": signed(total),
            "colour": colour,
        }
        for place, name, total, colour in lines
    ]
    when, notes = f"Jazz · {when}", list(filter(None, notes))
    table = (
        f"{f'{place}.' if place else _NO_PLACE} {bidi_isolate(name)} {signed(total)}"
        for place, name, total, _colour in lines
    )
    text = "\n".join(filter(None, [when, headline, caution, *table, *notes]))
    result = {"when": when, "headline": headline, "caution": caution, "rows": rows, "notes": notes}
    return render_template("sharing/result.html", chosen=chosen, result=result, text=text)


# Chat apps cut a longer one, or stop linking it.
MAX_LINK_LENGTH = 1000
_MIN_BYTES_OF_MATCH = 20


@blueprint.get("/send")
@blueprint.get("/matches/<match_id>/send")
def send(match_id: str | None = None) -> str:
    chosen, link = selected(match_id), None
    when_sent = address_when_sent(chosen)
    deleted = [False] if chosen.match else list(matches.ids_in(db(), chosen.scope).values())
    has_facts = not chosen.match and bool(facts_for(db(), chosen.scope))
    if (deleted or has_facts) and len(deleted) <= MAX_LINK_LENGTH // _MIN_BYTES_OF_MATCH:
        link = link_to(site_address(), code_for(db(), _to_send(chosen)))
    return render_template(
        "sharing/send.html",
        chosen=chosen,
        periods=period_choices(chosen.period),
        when_sent=when_sent,
        count=len(deleted),
        deleted=sum(deleted),
        has_facts=has_facts,
        link=link if link and len(link) <= MAX_LINK_LENGTH else None,
        qr=qr_svg(link) if link and len(link) <= MAX_QR_BYTES else None,
    )


@blueprint.get("/send.txt")
@blueprint.get("/matches/<match_id>/send.txt")
def send_file(match_id: str | None = None) -> Response:
    """Plain text, since share sheets take few other types."""
    chosen = selected(match_id)
    when_sent = address_when_sent(chosen)
    code = code_for(db(), _to_send(chosen))
    return download(f"{code}\n".encode(), chosen.file_name(".txt"), "text/plain", when_sent)


@blueprint.post("/sent")
@blueprint.post("/matches/<match_id>/sent")
def mark_sent(match_id: str | None = None) -> Response:
    mark_copied(db(), _to_send(selected(match_id)), request.args.get("state", ""))
    return Response(status=204)


def address_when_sent(chosen: Selection) -> str | None:
    """Where the page posts once the copy has really left, since a share sheet can be cancelled.

    A computer makes its own backups, and reminds nobody.
    """
    if host().edition != "phone":
        return None
    return chosen.url("sharing.mark_sent", state=state_of(db(), _to_send(chosen)))


def _to_send(chosen: Selection) -> str | Scope:
    return chosen.match.id if chosen.match else chosen.scope


_CSV, _WORKBOOK = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@blueprint.get("/export")
@blueprint.get("/matches/<match_id>/export")
def export_form(match_id: str | None = None) -> str:
    chosen = selected(match_id)
    return render_template(
        "sharing/export.html", chosen=chosen, periods=period_choices(chosen.period)
    )


@blueprint.get("/export.csv")
@blueprint.get("/matches/<match_id>/export.csv")
def export_csv(match_id: str | None = None) -> Response:
    chosen, rows = selected(match_id), request.args.get("results", "")
    if rows == "standings":
        return redirect_to("standings.export_csv", **chosen.query, delimiter=_delimiter())
    if request.args.get("sheet", "") not in ("", "0"):
        write, ending = partial(exporting.as_score_sheet, language=current_language()), "-sheet"
    else:
        results = rows not in ("", "0")
        write, ending = partial(exporting.as_csv, results=results), "-results" * results
    pieces = _streamed(
        host().path, partial(write, chosen=_to_export(chosen), delimiter=_delimiter())
    )
    return download(pieces, chosen.file_name(f"{ending}.csv"), _CSV)


@blueprint.get("/export.xlsx")
@blueprint.get("/matches/<match_id>/export.xlsx")
def export_workbook(match_id: str | None = None) -> Response:
    chosen = selected(match_id)
    pieces = exporting.as_workbook(
        db(), _to_export(chosen), count_digital=chosen.counts_digital, language=current_language()
    )
    return download(b"".join(pieces), chosen.file_name(".xlsx"), _WORKBOOK)


@blueprint.get("/template.csv")
def template() -> Response:
    header, example = titles.template(current_language())
    return download(csv_export.encoded([header, example], _delimiter()), "jazz-template.csv", _CSV)


def _to_export(chosen: Selection) -> Match | Scope | None:
    return chosen.match or (chosen.scope if chosen.query else None)


def _streamed(path: Path, write: Callable[[Database], Iterator[bytes]]) -> Iterator[bytes]:
    # A connection of its own: the download outlasts the request.
    with closing(connect(path)) as own:
        yield from write(own)


def _delimiter() -> str:
    return csv_export.parse_delimiter(request.args.get("delimiter", ","))
