"""A result to post: a picture and a few lines of text. Neither holds a link or the table code."""

from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask_babel import gettext as _

from ...app import evenings, standings
from ...club.debts import payments
from ...jazz.match import Match, Status
from ...store import players
from ...wording import house_rules, results, verdicts
from ...wording.alphabet import alphabetical
from ...wording.words import isolated, long_date, signed
from ..host import db
from .periods import chosen_period
from .shared import load_match

MOST_LINES = 30
_NO_PLACE = "–"

blueprint = Blueprint("results", __name__)


class Line(NamedTuple):
    place: int | None
    name: str
    total: int
    colour: int


@blueprint.get("/matches/<match_id>/result")
def of_match(match_id: str) -> str:
    match = load_match(match_id)
    colours = players.table_colours(db(), match.players)
    lines = sorted(
        map(Line, match.ranks, match.players, match.totals, colours),
        key=lambda line: (line.place is None, line.place, alphabetical(line.name)),
    )
    return _page(
        f"/matches/{match.id}",
        long_date(match.date),
        _headline(match),
        lines,
        results.match_not_final(match),
        [results.turning_point(match), " · ".join(house_rules.in_force(match.rules))],
    )


def _headline(match: Match) -> str:
    if match.status is not Status.OPEN:
        return verdicts.result(match)
    if not match.hands:
        return _("No hands have been scored here yet.")
    return _("After hand %(number)s", number=len(match.hands))


@blueprint.get("/players/result")
def of_period() -> str:
    period, digital = chosen_period(), request.args.get("digital") or None
    table = results.in_order(standings.totals(db(), period.dates, digital=bool(digital)))
    colours = players.own_colours(db(), [each.name for each in table[:MOST_LINES]])
    lines = [Line(e.place, e.name, e.total, c) for e, c in zip(table, colours, strict=False)]
    headline = results.leaders(table) if table else _("No hands have been scored here yet.")
    back = url_for("standings.show", period=period.key or None, digital=digital)
    when, notes = period.title, [_("On-screen matches are included.")] if digital else []
    if period.dates.first == period.dates.last:
        when = long_date(period.dates.first)
        if not digital:  # Those are not played for the stake.
            stake, back = evenings.stake(db()), f"/evenings/{period.key}"
            owed = payments({each.name: each.total for each in table}, stake.amount)
            notes = [results.payment(each, stake) for each in results.by_payer(owed)]
    return _page(back, when, headline, lines, results.standings_not_final(table), notes)


def _page(
    back: str, when: str, headline: str, lines: list[Line], caution: str, notes: list[str]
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
    return render_template("result.html", back=back, result=result, text=text)
