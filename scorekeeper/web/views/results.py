"""A result to post: a picture and a few lines of text. Neither holds a link or the table code."""

from typing import NamedTuple

from flask import Blueprint, render_template, url_for
from flask_babel import gettext as _

from ...app import evenings, standings
from ...club.debts import payments
from ...store import players
from ...wording import house_rules, results, verdicts
from ...wording.words import isolated, long_date, signed
from ..host import db
from .periods import chosen_period
from .shared import load_match

MOST_LINES = 30

blueprint = Blueprint("results", __name__)


class Line(NamedTuple):
    place: int
    name: str
    total: int
    colour: int


@blueprint.get("/matches/<match_id>/result")
def of_match(match_id: str) -> str:
    match = load_match(match_id)
    colours = players.table_colours(db(), match.players)
    lines = sorted(map(Line, match.ranks, match.players, match.totals, colours))
    so_far = _("After hand %(number)s", number=len(match.hands))
    return _page(
        f"/matches/{match.id}",
        long_date(match.date),
        verdicts.result(match) if match.winners else so_far,
        lines,
        [results.turning_point(match), " · ".join(house_rules.in_force(match.rules))],
    )


@blueprint.get("/players/result")
def of_period() -> str:
    period = chosen_period()
    table = standings.totals(db(), period.dates)
    colours = players.own_colours(db(), [each.name for each in table[:MOST_LINES]])
    lines = [Line(e.place, e.name, e.total, c) for e, c in zip(table, colours, strict=False)]
    headline = results.leaders(table) if table else _("No hands have been scored here yet.")
    if period.dates.first != period.dates.last:
        return _page(
            url_for("standings.show", period=period.key or None), period.title, headline, lines, []
        )
    stake = evenings.stake(db())
    owed = payments({each.name: each.total for each in table}, stake.amount)
    notes = [results.payment(each, stake) for each in owed]
    return _page(f"/evenings/{period.key}", long_date(period.dates.first), headline, lines, notes)


def _page(back: str, when: str, headline: str, lines: list[Line], notes: list[str]) -> str:
    rows = [
        {"place": place, "name": isolated(name), "total": signed(total), "colour": colour}
        for place, name, total, colour in lines
    ]
    result = {"when": f"Jazz · {when}", "headline": headline, "rows": rows}
    notes = list(filter(None, notes))
    table = (f"{row['place']}. {row['name']} {row['total']}" for row in rows)
    text = "\n".join([f"Jazz · {when}", headline, *table, *notes])
    return render_template("result.html", back=back, result=result | {"notes": notes}, text=text)
