"""The one way out, and a result to post. A result holds no link and no table code."""

from typing import NamedTuple

from flask import Blueprint, render_template

from ...app import accounts, exporting
from ...app.evenings import tonight
from ...club.accounts import stake_on
from ...jazz.match import Match, Status
from ...store import players
from ...wording import money, results, rules, verdicts
from ...wording.language import gettext as _
from ...wording.language import ngettext
from ...wording.words import alphabetical, isolated, long_date, match_count, signed
from ..host import db
from .selection import Selection, selected

MOST_LINES = 30
_NO_PLACE = "–"

blueprint = Blueprint("results", __name__)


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
def show(match_id: str | None = None) -> str:
    chosen = selected(match_id)
    return _of_match(chosen, chosen.match) if chosen.match else _of_period(chosen)


def _of_match(chosen: Selection, match: Match) -> str:
    colours = players.table_colours(db(), match.players)
    lines = sorted(
        map(Line, match.ranks, match.players, match.totals, colours),
        key=lambda line: (line.place is None, line.place, alphabetical(line.name)),
    )
    return _page(
        chosen,
        long_date(match.date),
        _headline(match),
        lines,
        results.match_not_final(match),
        [results.turning_point(match), " · ".join(rules.in_force(match.rules))],
    )


def _headline(match: Match) -> str:
    if match.status is not Status.OPEN:
        return verdicts.result(match)
    if not match.hands:
        return _("No hands have been scored here yet.")
    return _("After hand %(number)s", number=len(match.hands))


def _of_period(chosen: Selection) -> str:
    table = results.in_order(exporting.standings_in(db(), chosen.scope, chosen.counts_digital))
    colours = players.own_colours(db(), [each.name for each in table[:MOST_LINES]])
    lines = [Line(e.place, e.name, e.total, c) for e, c in zip(table, colours, strict=False)]
    if not table:
        headline = _("No hands have been scored here yet.")
    elif chosen.player:
        wins = ngettext("%(num)d win", "%(num)d wins", table[0].wins)
        headline = f"{match_count(table[0].matches)}, {wins}"
    else:
        headline = results.leaders(table)
    dates = chosen.period.dates
    when = long_date(dates.first) if dates.first == dates.last else chosen.period.title
    notes = [_("On-screen matches are included.")] * chosen.counts_digital + _of_money(chosen)
    return _page(chosen, when, headline, lines, results.standings_not_final(table), notes)


def _of_money(chosen: Selection) -> list[str]:
    """An earlier evening has its stake. What is still to pay is of today."""
    book, dates = accounts.book(db()), chosen.period.dates
    if dates.first == dates.last != tonight(db()):
        stake = stake_on(book.stakes, dates.first)
        return [money.a_point(stake)] if stake else []
    owed = [each for each in book.to_pay if chosen.player in ("", each.payer, each.receiver)]
    return [_("Still to pay"), *map(money.to_pay, money.by_payer(owed))] if owed else []


def _page(
    chosen: Selection, when: str, headline: str, lines: list[Line], caution: str, notes: list[str]
) -> str:
    rows = [
        {
            "place": place or _NO_PLACE,
            "name": isolated(name),
            "total": signed(total),
            "colour": colour,
        }
        for place, name, total, colour in lines
    ]
    when, notes = f"Jazz · {when}", list(filter(None, notes))
    table = (
        f"{f'{place}.' if place else _NO_PLACE} {isolated(name)} {signed(total)}"
        for place, name, total, _colour in lines
    )
    text = "\n".join(filter(None, [when, headline, caution, *table, *notes]))
    result = {"when": when, "headline": headline, "caution": caution, "rows": rows, "notes": notes}
    return render_template("sharing/result.html", chosen=chosen, result=result, text=text)
