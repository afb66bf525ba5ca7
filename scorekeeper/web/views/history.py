"""History: a row an evening."""

from itertools import groupby

from flask import Blueprint, render_template, request

from ...app.evenings import history
from ...formats.dates import parse_date
from ...store import matches, results
from ..host import db
from .periods import period_choices
from .selection import selected

EVENINGS_ON_PAGE = 20

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def show() -> str:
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
